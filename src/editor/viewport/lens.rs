use egui::{Pos2, Rect, vec2};
use glam::{Mat4, Vec2, Vec3};

use super::to_glam;
use crate::mesh::Bounds;
use crate::scene::{Camera, Cast, Ray, Scene};

/// Between the world and the screen.
pub struct Lens {
    pub rect: Rect,
    pub camera: Camera,
    pub bounds: Bounds,
    matrix: Mat4,
}

impl Lens {
    pub fn new(rect: Rect, scene: &Scene, cast: &Cast) -> Self {
        let (camera, bounds) = (scene.camera, cast.bounds);
        let matrix = camera.projection(bounds, cast.reach(scene), to_glam(rect.size()).max(Vec2::ONE))
            * camera.view(bounds);
        Self { rect, camera, bounds, matrix }
    }

    /// `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.matrix * point.extend(1.0);
        (clip.w > 0.0).then(|| self.rect.lerp_inside(vec2(clip.x, -clip.y) / clip.w / 2.0 + vec2(0.5, 0.5)))
    }

    pub fn ray(&self, pointer: Pos2) -> Ray {
        self.camera.ray(self.bounds, to_glam(pointer - self.rect.min), to_glam(self.rect.size()))
    }

    /// The length in the world that one point of the screen spans there.
    pub fn point_size_at(&self, point: Vec3) -> Option<f32> {
        let beside = point + self.camera.from.rotation().x_axis * self.bounds.radius;
        Some(self.bounds.radius / self.project(point)?.distance(self.project(beside)?))
    }
}
