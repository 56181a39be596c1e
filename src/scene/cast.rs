use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::{Actor, Ray, Scene};
use crate::document::Name;
use crate::mesh::{Bounds, Extent, shapes};
use crate::model::{Material, Model, Part};
use crate::puppet::Card;

/// The name of the ground among the models.
pub const GROUND: Name = Name::new_static("");

static GROUND_MODEL: LazyLock<Arc<Model>> =
    LazyLock::new(|| Arc::new(Model::from_mesh("ground", shapes::disc(), Material::default())));

/// An actor where the scene puts it.
#[derive(Clone, Copy)]
pub struct OnStage<'a> {
    pub name: &'a Name,
    pub actor: &'a Actor,
    pub matrix: Affine3A,
}

impl OnStage<'_> {
    pub fn corners(&self) -> [Vec3; 8] {
        self.actor.extent.corners().map(|corner| self.matrix.transform_point3(corner))
    }
}

/// A scene's loaded models, by their names in it. A model that is not loaded yet is left out of the picture.
#[derive(Clone)]
pub struct Cast {
    actors: IndexMap<Name, Actor>,
    /// The sphere that holds the models that are shown.
    pub bounds: Bounds,
    /// The height of their lowest point.
    pub floor: f32,
    /// What those two were worked out from.
    framed: Option<Vec<(Name, Affine3A, Option<Name>)>>,
}

impl Default for Cast {
    fn default() -> Self {
        let actors = [(GROUND, Actor::new(GROUND_MODEL.clone()))].into();
        Self { actors, bounds: Bounds { center: Vec3::ZERO, radius: 1.0 }, floor: 0.0, framed: None }
    }
}

impl Cast {
    pub fn insert(&mut self, name: Name, model: Arc<Model>) {
        self.actors.insert(name, Actor::new(model));
        self.framed = None;
    }

    pub fn remove(&mut self, name: &str) {
        self.actors.shift_remove(name);
    }

    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        self.actors.get(name).map(|actor| &actor.model)
    }

    /// Each with its mesh as it was last turned.
    pub fn puppets(&self) -> impl Iterator<Item = (&Name, &Actor)> {
        self.actors.iter().filter(|(_, actor)| actor.model.puppet.is_some())
    }

    pub fn material(&self, model: &str, name: &str) -> Option<&Material> {
        self.model(model)?.material(name)
    }

    /// Those of the scene's loaded models, hidden or not, each with its model's name.
    pub fn parts<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = (&'a Name, &'a Part)> {
        let models = scene.models.keys().filter_map(|name| Some((name, self.model(name)?)));
        models.flat_map(|(name, model)| model.parts.iter().map(move |part| (name, part)))
    }

    /// Poses and frames the models. It costs nothing for those that have not changed.
    pub fn update(&mut self, scene: &Scene) {
        let behind = self.actors.iter_mut().filter_map(|(name, actor)| {
            let pose = &scene.models.get(name).filter(|placed| !placed.hidden)?.pose;
            (!actor.is_in(pose, scene.seconds)).then_some((actor, pose))
        });
        Vec::from_iter(behind).into_par_iter().for_each(|(actor, pose)| actor.pose(pose, scene.seconds));
        let shown =
            scene.models.iter().filter(|(name, placed)| !placed.hidden && self.actors.contains_key(*name));
        let shown = Vec::from_iter(
            shown.map(|(name, placed)| (name.clone(), placed.matrix(), placed.pose.clip.clone())),
        );
        if self.framed.as_ref() != Some(&shown) {
            self.frame(&shown);
            self.framed = Some(shown);
        }
        let (camera, turn) = (scene.camera.from.rotation(), self.turn(scene));
        let eye = (!scene.camera.orthographic).then(|| scene.camera.position(self.bounds));
        for (name, placed) in scene.models.iter().filter(|(_, placed)| !placed.hidden) {
            if let Some(actor) = self.actors.get_mut(name).filter(|actor| actor.model.puppet.is_some()) {
                let back = (turn * placed.matrix()).inverse();
                // Right-handed even under a mirror, which then mirrors the picture.
                let toward = back.transform_vector3(camera.z_axis).normalize();
                let right = back.transform_vector3(camera.y_axis).cross(toward).normalize();
                let axes = glam::Mat3::from_cols(right, toward.cross(right), toward);
                actor
                    .face(Card { axes, eye: eye.map(|eye| back.transform_point3(eye)) }, &placed.pose.puppet);
            }
        }
    }

    fn frame(&mut self, shown: &[(Name, Affine3A, Option<Name>)]) {
        if let [(name, matrix, None)] = shown
            && *matrix == Affine3A::IDENTITY
        {
            let model = &self.actors[name].model;
            (self.bounds, self.floor) = (model.bounds, model.extent.low.y);
        } else if !shown.is_empty() {
            let (mut points, mut floor) = (Vec::new(), f32::MAX);
            for (name, matrix, clip) in shown {
                let (actor, start) = (&mut self.actors[name], points.len());
                points.extend(
                    actor
                        .framed_points(clip.as_ref())
                        .into_iter()
                        .map(|point| matrix.transform_point3(point)),
                );
                // A clip may dip below where the model stands.
                let standing = actor.model.extent.corners().map(|corner| matrix.transform_point3(corner));
                let lowest = if clip.is_some() { &standing } else { &points[start..] };
                floor = floor.min(Extent::of(lowest.iter().copied()).low.y);
            }
            (self.bounds, self.floor) = (Bounds::around(points.par_iter().copied()).0, floor);
        }
    }

    /// How far from the models' centre anything is drawn.
    pub fn reach(&self, scene: &Scene) -> f32 {
        let ground = scene.ground.map_or(0.0, |ground| {
            ground.radius * self.bounds.radius
                + (ground.height.unwrap_or(self.floor) - self.bounds.center.y).abs()
        });
        ground.max(3.0 * self.bounds.radius)
    }

    /// The turn of a spin or a turntable.
    pub fn turn(&self, scene: &Scene) -> Affine3A {
        let pivot = scene.camera.focus.unwrap_or(self.bounds).center;
        let rotation = Quat::from_rotation_y(-scene.turn_degrees.to_radians());
        Affine3A::from_rotation_translation(rotation, pivot - rotation * pivot)
    }

    /// All that is shown, the ground too.
    pub fn on_stage<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = OnStage<'a>> {
        let models = scene.models.iter().filter(|(_, placed)| !placed.hidden);
        let ground = scene.ground.map(|ground| {
            let center = self.bounds.center.with_y(ground.height.unwrap_or(self.floor));
            Affine3A::from_translation(center)
                * Affine3A::from_scale(Vec3::splat(ground.radius * self.bounds.radius))
        });
        let placed = models
            .map(|(name, placed)| (name.as_str(), placed.matrix()))
            .chain(ground.map(|matrix| ("", matrix)));
        placed.filter_map(move |(name, matrix)| {
            let (name, actor) = self.actors.get_key_value(name)?;
            Some(OnStage { name, actor, matrix: self.turn(scene) * matrix })
        })
    }

    /// The model and the material that a line of sight meets first.
    pub fn pick<'a>(&'a self, scene: &'a Scene, ray: Ray) -> Option<(&'a Name, &'a Name)> {
        let hits = self.on_stage(scene).flat_map(|OnStage { name, actor, matrix }| {
            let back = matrix.inverse();
            let ray = Ray {
                origin: back.transform_point3(ray.origin),
                direction: back.transform_vector3(ray.direction),
            };
            let finishes = scene.models.get(name).map(|placed| &placed.materials);
            let is_hidden = move |material: &Name| {
                finishes.and_then(|all| all.get(material)).is_some_and(|finish| finish.hidden)
            };
            actor.model.parts.iter().filter(move |part| !is_hidden(&part.material.name)).filter_map(
                move |part| {
                    let triangles = actor.model.mesh.triangles(&part.indices, actor.vertices());
                    let nearest = triangles
                        .filter_map(|triangle| distance_along(ray, triangle))
                        .min_by(f32::total_cmp)?;
                    Some((nearest, name, &part.material.name))
                },
            )
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, model, material)| (model, material))
    }
}

fn distance_along(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let distance = normal.dot(a - ray.origin) / normal.dot(ray.direction);
    let point = ray.origin + ray.direction * distance;
    let is_inside =
        [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
    (is_inside && distance.is_finite()).then_some(distance)
}
