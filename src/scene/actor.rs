use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;

use crate::document::Name;
use crate::mesh::{Extent, Vertex};
use crate::model::{Model, Pose, Posture};
use crate::puppet::{Card, Stance};

/// A clip is framed by this many of its moments, and at most this many vertices of each.
const FRAMED_MOMENTS: usize = 24;
const FRAMED_VERTICES: usize = 4_000;

/// A model in its current pose.
#[derive(Clone)]
pub struct Actor {
    pub model: Arc<Model>,
    pub posture: Posture,
    /// Of the posed vertices, in the model's space.
    pub extent: Extent,
    /// No other posture of any actor has the same.
    pub version: u64,
    /// `None` while the model's own vertices will do.
    deformed: Option<Vec<Vertex>>,
    posed_by: (Pose, f32),
    /// What a puppet's mesh was made for.
    pub card: Option<(Card, Stance)>,
    /// Points that hold the model all through a clip.
    swept: Option<(Name, Vec<Vec3>)>,
}

fn next_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Actor {
    pub fn new(model: Arc<Model>) -> Self {
        let posture = model.rig.posture(&Pose::default(), 0.0);
        let (extent, posed_by) = (model.extent, Default::default());
        let mut actor =
            Self { model, posture, extent, version: 0, deformed: None, posed_by, card: None, swept: None };
        actor.deform();
        actor
    }

    pub fn vertices(&self) -> &[Vertex] {
        self.deformed.as_deref().unwrap_or(&self.model.mesh.vertices)
    }

    pub fn is_deformed(&self) -> bool {
        self.deformed.is_some()
    }

    /// A puppet takes its pose when it turns to the camera.
    pub(super) fn is_in(&self, pose: &Pose, seconds: f32) -> bool {
        let (held, since) = &self.posed_by;
        self.model.puppet.is_some() || (held == pose && (pose.clip.is_none() || *since == seconds))
    }

    pub(super) fn pose(&mut self, pose: &Pose, seconds: f32) {
        self.posed_by = (pose.clone(), seconds);
        self.posture = self.model.rig.posture(pose, seconds);
        self.deform();
    }

    /// Turns a puppet to the camera.
    pub(super) fn face(&mut self, card: Card, stance: &Stance) {
        if self.card.as_ref().is_none_or(|(old, held)| (*old, held) != (card, stance))
            && let Some(model) = self.model.turned(card, stance)
        {
            self.extent = Extent::of(model.mesh.vertices.iter().map(|vertex| vertex.position));
            (self.model, self.card, self.version) =
                (Arc::new(model), Some((card, stance.clone())), next_version());
        }
    }

    fn deform(&mut self) {
        let by = &self.posture.deformation;
        self.deformed = (!by.is_at_rest(self.model.bounds.radius)).then(|| self.model.mesh.deformed(by));
        let posed = |vertices: &Vec<Vertex>| Extent::of(vertices.iter().map(|vertex| vertex.position));
        self.extent = self.deformed.as_ref().map_or(self.model.extent, posed);
        self.version = next_version();
    }

    /// What the camera frames: the rest pose, or all of a clip, so that the picture holds still while it plays.
    pub(super) fn framed_points(&mut self, clip: Option<&Name>) -> Vec<Vec3> {
        let Model { mesh, rig, bounds, extent, .. } = &*self.model;
        if self.model.puppet.is_some() {
            let sphere = Vec3::AXES
                .into_iter()
                .flat_map(|axis| [axis, -axis])
                .map(|way| bounds.center + way * bounds.radius);
            return sphere.map(|point| point.with_y(point.y.max(extent.low.y))).collect();
        }
        let points = |pose: &Pose, seconds: f32, step: usize| -> Vec<Vec3> {
            let by = rig.posture(pose, seconds).deformation;
            if by.is_at_rest(self.model.bounds.radius) {
                return mesh.vertices.iter().step_by(step).map(|vertex| vertex.position).collect();
            }
            mesh.deformed_in_steps(&by, step).iter().map(|vertex| vertex.position).collect()
        };
        let Some(clip) = clip.and_then(|name| rig.clip(name)) else {
            return points(&Pose::default(), 0.0, 1);
        };
        self.swept.take_if(|(name, _)| *name != clip.name);
        let sweep = || {
            let pose = Pose { clip: Some(clip.name.clone()), ..Pose::default() };
            let moments =
                (0..=FRAMED_MOMENTS).map(|moment| clip.duration * (moment as f32 / FRAMED_MOMENTS as f32));
            let step = mesh.vertices.len().div_ceil(FRAMED_VERTICES).max(1);
            (clip.name.clone(), moments.flat_map(|seconds| points(&pose, seconds, step)).collect())
        };
        self.swept.get_or_insert_with(sweep).1.clone()
    }
}
