use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::{Mat4, Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::fields::{finite, is_default, within};
pub use crate::mesh::Bearing;
use crate::mesh::Bounds;

/// How much room a framed model gets around it.
const MARGIN: f32 = 1.15;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

/// An orbit around a sphere. Its methods take the sphere that holds all models, so any scene comes up framed.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// Where it looks from.
    pub from: Bearing,
    /// Magnifies like a lens, so the camera never ends up inside the model.
    #[serde(deserialize_with = "zoom")]
    pub zoom: f32,
    pub orthographic: bool,
    /// The degrees across the picture's shorter side at zoom 1. A wider lens stands nearer.
    #[serde(deserialize_with = "field_of_view")]
    pub field_of_view: f32,
    /// The point that it looks at, from the sphere's centre, in its radii.
    #[serde(deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub target: Vec3,
    /// A sphere to orbit in place of the models', so that the camera stays when they move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<Bounds>,
}

fn zoom<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "a zoom from 0.001 to 1000", |zoom| Camera::ZOOMS.contains(&zoom))
}

fn field_of_view<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "an angle from 5 to 120", |degrees| Camera::FIELDS_OF_VIEW.contains(&degrees))
}

impl Default for Camera {
    fn default() -> Self {
        // A long lens, as in portraits.
        Self {
            from: Bearing::default(),
            zoom: 1.0,
            orthographic: false,
            field_of_view: 30.0,
            target: Vec3::ZERO,
            focus: None,
        }
    }
}

impl Camera {
    pub const ZOOMS: std::ops::RangeInclusive<f32> = 1e-3..=1e3;
    pub const FIELDS_OF_VIEW: std::ops::RangeInclusive<f32> = 5.0..=120.0;

    pub fn position(&self, models: Bounds) -> Vec3 {
        let focus = self.focus.unwrap_or(models);
        focus.center + (self.target + self.from.direction() * self.distance()) * focus.radius
    }

    pub fn view(&self, models: Bounds) -> Mat4 {
        Mat4::from_mat3(self.from.rotation().transpose()) * Mat4::from_translation(-self.position(models))
    }

    /// To clip space with depth from 0 to 1, for a picture of this size. All that is drawn lies within `reach`
    /// of the models' centre.
    pub fn projection(&self, models: Bounds, reach: f32, size: Vec2) -> Mat4 {
        let radius = self.focus.unwrap_or(models).radius;
        let depth = (self.position(models) - models.center).dot(self.from.direction());
        // Generous behind the models, where an outline's depth offset puts its hull.
        let (near, far) = (depth - reach, depth.abs() + reach + 47.0 * models.radius);
        let half = self.half_extent(size);
        if self.orthographic {
            let Vec2 { x, y } = half * radius;
            orthographic(-x, x, -y, y, near, far)
        } else {
            let near = near.max(0.05 * radius.min(models.radius));
            perspective(2.0 * (half.y / self.distance()).atan(), size.x / size.y, near, far)
        }
    }

    /// The line of sight through a point of the picture, from its top left.
    pub fn ray(&self, models: Bounds, point: Vec2, size: Vec2) -> Ray {
        let radius = self.focus.unwrap_or(models).radius;
        let across = (point / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0) * self.half_extent(size);
        let (position, rotation) = (self.position(models), self.from.rotation());
        if self.orthographic {
            Ray { origin: position + rotation * across.extend(0.0) * radius, direction: -rotation.z_axis }
        } else {
            Ray { origin: position, direction: (rotation * across.extend(-self.distance())).normalize() }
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

    /// Fits a sphere whole, or else all the models.
    pub fn frame(&mut self, focus: Option<Bounds>) {
        (self.focus, self.target, self.zoom) = (focus, Vec3::ZERO, 1.0);
    }

    /// Half of what the picture spans at the target, in radii.
    pub fn half_extent(&self, size: Vec2) -> Vec2 {
        size / size.min_element() * self.distance() * (self.field_of_view.to_radians() / 2.0).tan()
            / self.zoom
    }

    /// From the target, in radii.
    fn distance(&self) -> f32 {
        MARGIN / (self.field_of_view.to_radians() / 2.0).sin()
    }
}
