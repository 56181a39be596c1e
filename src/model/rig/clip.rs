use std::sync::Arc;

use glam::{Affine3A, Quat, Vec4};

use super::Rig;
use super::borrow::Lender;
use crate::document::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    Morph(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Hermite. Each key has three values: the slope before it, itself, and the slope after it.
    Cubic,
}

#[derive(Clone, Debug)]
pub struct Track {
    pub target: Target,
    /// At least one, in rising order.
    pub times: Arc<[f32]>,
    pub values: Arc<[Vec4]>,
    pub interpolation: Interpolation,
}

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: Name,
    /// In seconds.
    pub duration: f32,
    pub(in crate::model) tracks: Arc<[Track]>,
    /// The rig that the tracks refer to, if that is another file's.
    pub(super) lender: Option<Arc<Lender>>,
}

impl Track {
    fn at(&self, seconds: f32) -> Vec4 {
        let after = self.times.partition_point(|&time| time <= seconds);
        let (before, after) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (seconds - self.times[before]) / span } else { 0.0 };
        let values = &self.values;
        match (self.interpolation, self.target) {
            (Interpolation::Step, _) => values[before],
            (Interpolation::Linear, Target::Rotation(_)) => {
                unit(values[before]).slerp(unit(values[after]), t).into()
            }
            (Interpolation::Linear, _) => values[before].lerp(values[after], t),
            (Interpolation::Cubic, _) => {
                let slopes = values[3 * before + 2] * (1.0 - t) - values[3 * after] * t;
                values[3 * before + 1].lerp(values[3 * after + 1], t * t * (3.0 - 2.0 * t))
                    + slopes * span * t * (1.0 - t)
            }
        }
    }
}

fn unit(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

impl Clip {
    pub(in crate::model) fn new(name: &str, tracks: Vec<Track>) -> Self {
        let duration = tracks.iter().filter_map(|track| track.times.last().copied()).fold(0.0, f32::max);
        Self { name: name.into(), duration, tracks: tracks.into(), lender: None }
    }

    /// Whether it comes from another file.
    pub fn is_borrowed(&self) -> bool {
        self.lender.is_some()
    }

    /// Whether it scales a node through zero, which turns its triangles round.
    pub(in crate::model) fn mirrors(&self, rig: &Rig) -> bool {
        self.tracks.iter().any(|track| {
            let Target::Scale(node) = track.target else { return false };
            let at_rest = rig.nodes[node].rest.scale.element_product();
            let step = track.times.len().div_ceil(64);
            track
                .times
                .iter()
                .step_by(step)
                .any(|&time| track.at(time).truncate().element_product() * at_rest < -1e-6)
        })
    }

    /// Where in the clip a time falls. It loops, but its last moment can be shown.
    pub fn local_time(&self, seconds: f32) -> f32 {
        if (0.0..=self.duration).contains(&seconds) || self.duration <= 0.0 {
            seconds
        } else {
            seconds.rem_euclid(self.duration)
        }
    }

    /// Each node's matrix. Also sets the weights of the morphs that it moves.
    pub(super) fn play(&self, rig: &Rig, seconds: f32, morph_weights: &mut [f32]) -> Vec<Affine3A> {
        let own = self.lender.as_ref().map_or(rig, |lender| &lender.rig);
        let mut transforms: Vec<_> = own.nodes.iter().map(|node| node.rest).collect();
        let seconds = self.local_time(seconds);
        for track in self.tracks.iter() {
            let value = track.at(seconds);
            match (track.target, &self.lender) {
                (Target::Translation(node), _) => transforms[node].translation = value.truncate(),
                (Target::Rotation(node), _) => transforms[node].rotation = unit(value),
                (Target::Scale(node), _) => transforms[node].scale = value.truncate(),
                (Target::Morph(morph), None) => morph_weights[morph] = value.x,
                (Target::Morph(morph), Some(lender)) => {
                    lender.morphs[morph].iter().for_each(|&ours| morph_weights[ours] = value.x);
                }
            }
        }
        match &self.lender {
            Some(lender) => lender.carry_over(rig, &transforms),
            None => rig.matrices(transforms.into_iter()),
        }
    }
}
