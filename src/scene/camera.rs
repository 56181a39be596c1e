use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::{Mat4, Vec2, Vec3};

use super::Bearing;
use crate::mesh::Bounds;

/// Across the picture's shorter side at zoom 1. A long lens, as in portraits.
const FIELD_OF_VIEW_DEGREES: f32 = 30.0;
/// How much room a framed model gets around it.
const MARGIN: f32 = 1.15;

/// An orbit around a model. It is relative to the model's bounds, so any model comes up framed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it looks from.
    pub from: Bearing,
    /// Magnifies like a lens, so the camera never ends up inside the model.
    pub zoom: f32,
    pub orthographic: bool,
    /// The point that it looks at, from the model's centre, in the model's radii.
    pub target: Vec3,
}

impl Default for Camera {
    fn default() -> Self {
        Self { from: Bearing::default(), zoom: 1.0, orthographic: false, target: Vec3::ZERO }
    }
}

impl Camera {
    pub fn position(&self, bounds: Bounds) -> Vec3 {
        bounds.center + (self.target + self.from.direction() * distance()) * bounds.radius
    }

    pub fn view(&self, bounds: Bounds) -> Mat4 {
        Mat4::from_mat3(self.from.rotation().transpose()) * Mat4::from_translation(-self.position(bounds))
    }

    /// To clip space with depth from 0 to 1, for a picture of this size.
    pub fn projection(&self, bounds: Bounds, size: Vec2) -> Mat4 {
        let depth = distance() + self.target.dot(self.from.direction());
        // Generous behind the model, where an outline's depth offset puts its hull.
        let (near, far) = ((depth - 3.0).max(0.05) * bounds.radius, (depth.abs() + 50.0) * bounds.radius);
        let half = self.half_extent(size);
        if self.orthographic {
            let Vec2 { x, y } = half * bounds.radius;
            orthographic(-x, x, -y, y, near, far)
        } else {
            perspective(2.0 * (half.y / distance()).atan(), size.x / size.y, near, far)
        }
    }

    /// Turns so that the model follows a drag of this many degrees to the right and down.
    pub fn orbit(&mut self, degrees: Vec2) {
        self.from.yaw = (self.from.yaw - degrees.x) % 360.0;
        self.from.pitch = (self.from.pitch + degrees.y).clamp(-90.0, 90.0);
    }

    /// Moves so that the model follows a drag to the right and down, in a picture of this size.
    pub fn pan(&mut self, drag: Vec2, size: Vec2) {
        let moved = drag / size * 2.0 * self.half_extent(size);
        self.target += self.from.rotation() * Vec3::new(-moved.x, moved.y, 0.0);
    }

    /// Half of what the picture spans at the target, in the model's radii.
    fn half_extent(&self, size: Vec2) -> Vec2 {
        let half_angle = FIELD_OF_VIEW_DEGREES.to_radians() / 2.0;
        size / size.min_element() * distance() * half_angle.tan() / self.zoom
    }
}

/// From the target, in the model's radii.
fn distance() -> f32 {
    MARGIN / (FIELD_OF_VIEW_DEGREES.to_radians() / 2.0).sin()
}
