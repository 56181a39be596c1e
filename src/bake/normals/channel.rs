//! Where a smoothed normal is stored, and how.

use std::fmt;
use std::str::FromStr;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec3};
use gltf::json::mesh::Semantic;

use crate::value::Attribute;

/// Sets are numbered from 1. The first UV set is not on offer, since textures lie in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Uv(u8),
    Color(u8),
}

impl Channel {
    pub fn all() -> impl Iterator<Item = Self> {
        (2..=Attribute::UV_SETS).map(Self::Uv).chain((1..=Attribute::COLOR_SETS).map(Self::Color))
    }

    pub(super) fn semantic(self) -> Semantic {
        match self {
            Self::Uv(set) => Semantic::TexCoords(u32::from(set) - 1),
            Self::Color(set) => Semantic::Colors(u32::from(set) - 1),
        }
    }

    /// The sets that glTF needs before this one.
    pub(super) fn earlier(self) -> impl Iterator<Item = Self> {
        let (set, of_kind): (u8, fn(u8) -> Self) = match self {
            Self::Uv(set) => (set, Self::Uv),
            Self::Color(set) => (set, Self::Color),
        };
        (1..set).map(of_kind)
    }

    pub(super) fn attribute(self) -> Attribute {
        match self {
            Self::Uv(set) => Attribute::Uv(set),
            Self::Color(set) => Attribute::Color(set),
        }
    }

    /// `smooth` in the frame of this unit normal and this tangent.
    pub(super) fn encode(self, smooth: Vec3, normal: Vec3, tangent: Vec4, alpha: f32) -> Vec4 {
        let along = tangent.truncate().reject_from_normalized(normal).normalize();
        let local = vec3(smooth.dot(along), smooth.dot(normal.cross(along) * tangent.w), smooth.dot(normal));
        match self {
            Self::Uv(_) => octahedral(local).extend(0.0).extend(0.0),
            Self::Color(_) => (local * 0.5 + 0.5).extend(alpha).clamp(Vec4::ZERO, Vec4::ONE),
        }
    }
}

fn octahedral(direction: Vec3) -> Vec2 {
    let on_octahedron = direction / direction.abs().element_sum();
    let signs = Vec2::select(on_octahedron.xy().cmpge(Vec2::ZERO), Vec2::ONE, Vec2::NEG_ONE);
    if direction.z < 0.0 { (1.0 - on_octahedron.yx().abs()) * signs } else { on_octahedron.xy() }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uv(set) => write!(f, "uv{set}"),
            Self::Color(set) => write!(f, "color{set}"),
        }
    }
}

impl FromStr for Channel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::all().find(|channel| text.eq_ignore_ascii_case(&channel.to_string()));
        known.ok_or_else(|| {
            format!("write uv2 to uv{}, or color1 to color{}", Attribute::UV_SETS, Attribute::COLOR_SETS)
        })
    }
}
