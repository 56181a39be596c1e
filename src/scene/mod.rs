//! How a model is seen: camera, lights, background and time.

mod camera;

use glam::{Mat3, Vec3};

pub use camera::Camera;

use crate::value::Color;

/// As the shaders' `MAX_LIGHTS`.
pub const MOST_LIGHTS: usize = 8;

/// A direction in degrees, in a right-handed, Y-up world. `0, 0` is +Z, yaw 90 is +X, and pitch 90 is up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bearing {
    pub yaw: f32,
    pub pitch: f32,
}

impl Bearing {
    pub fn of(direction: Vec3) -> Self {
        let pitch = direction.y.atan2(direction.x.hypot(direction.z));
        Self { yaw: direction.x.atan2(direction.z).to_degrees(), pitch: pitch.to_degrees() }
    }

    /// The rotation that takes +Z to this direction and keeps +X level, even straight up or down.
    pub fn rotation(self) -> Mat3 {
        Mat3::from_rotation_y(self.yaw.to_radians()) * Mat3::from_rotation_x(-self.pitch.to_radians())
    }

    pub fn direction(self) -> Vec3 {
        self.rotation().z_axis
    }
}

/// A directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it comes from.
    pub from: Bearing,
    pub color: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    /// The first is the key light. At most [`MOST_LIGHTS`] are used.
    pub lights: Vec<Light>,
    pub background: Color,
    pub seconds: f32,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            lights: vec![Light { from: Bearing { yaw: -40.0, pitch: 35.0 }, color: Color::WHITE }],
            background: Color::Hex([0xdf, 0xe3, 0xee, 0xff]),
            seconds: 0.0,
        }
    }
}
