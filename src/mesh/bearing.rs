use glam::{Mat3, Vec3};
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::fields::finite;

/// A direction in degrees, in a right-handed, Y-up world. `0, 0` is +Z, yaw 90 is +X, and pitch 90 is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "(f32, f32)")]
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

impl From<Bearing> for (f32, f32) {
    fn from(bearing: Bearing) -> Self {
        (bearing.yaw, bearing.pitch)
    }
}

impl<'de> Deserialize<'de> for Bearing {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        finite(from).map(|[yaw, pitch]: [f32; 2]| Self { yaw, pitch })
    }
}
