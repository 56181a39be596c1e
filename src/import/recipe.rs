//! A material in the terms of glTF and MToon 1.0, whichever version it was written in. Colours are linear.

use glam::{UVec2, Vec2, Vec3};

use crate::document::Source;
use crate::look::Cull;
use crate::value::{Filter, Wrap};

/// Unity's render queues, by which MToon defines the order of blended surfaces.
const LAST_OPAQUE_QUEUE: i32 = 2_500;
const TRANSPARENT_QUEUE: i32 = 3_000;

pub struct Recipe {
    /// What the file calls this kind of material.
    pub kind: &'static str,
    pub base: Paint,
    pub opacity: f32,
    pub coverage: Coverage,
    pub cull: Cull,
    pub is_painted: bool,
    /// `None` is unlit.
    pub lit: Option<Lit>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    Opaque,
    Cut(f32),
    Blend { writes_depth: bool, queue: i32 },
}

impl Coverage {
    /// `offset` counts from the queue that is usual for its kind.
    pub fn blend(writes_depth: bool, offset: i32) -> Self {
        let usual = if writes_depth { LAST_OPAQUE_QUEUE + 1 } else { TRANSPARENT_QUEUE };
        Self::Blend { writes_depth, queue: usual + offset }
    }

    /// What is opaque stays at 0, with the rest of a scene.
    pub fn order(self) -> i32 {
        match self {
            Self::Blend { queue, .. } => (queue - LAST_OPAQUE_QUEUE).max(1),
            _ => 0,
        }
    }
}

pub struct Lit {
    pub normal: Option<Scaled>,
    pub emission: Paint,
    pub emission_strength: f32,
    pub shading: Shading,
}

pub enum Shading {
    Physical(Box<Physical>),
    Toon(Box<Toon>),
}

pub struct Physical {
    pub metallic: f32,
    pub roughness: f32,
    /// Roughness in green, and metal in blue.
    pub map: Option<Image>,
    pub occlusion: Option<Scaled>,
}

pub struct Toon {
    pub shade: Paint,
    pub toony: f32,
    pub shift: f32,
    pub shift_map: Option<Scaled>,
    pub even_ambient: f32,
    pub receives_shadows: bool,
    pub rim: Rim,
    pub outline: Option<Outline>,
    pub animation: Animation,
}

pub struct Rim {
    pub color: Vec3,
    pub power: f32,
    pub lift: f32,
    pub lighting_mix: f32,
    pub matcap: Paint,
    pub mask: Option<Image>,
}

pub struct Outline {
    /// In shares of the picture's height if so, and else in metres.
    pub is_on_screen: bool,
    pub width: f32,
    pub mask: Option<Mask>,
    pub color: Vec3,
    pub lighting_mix: f32,
}

pub struct Animation {
    pub scroll: Vec2,
    /// Radians a second.
    pub spin: f32,
    pub mask: Option<Mask>,
}

/// A colour, times an image if there is one.
pub struct Paint {
    pub color: Vec3,
    pub image: Option<Image>,
}

/// An image and how strongly it acts.
pub struct Scaled {
    pub image: Image,
    pub scale: f32,
}

pub struct Mask {
    pub image: Image,
    /// As the `lightmap_channel` node calls it.
    pub channel: &'static str,
}

#[derive(Clone, PartialEq)]
pub struct Image {
    pub source: Source,
    pub size: UVec2,
    pub wrap: [Wrap; 2],
    pub filter: Filter,
    /// From 1.
    pub uv_set: u8,
    pub transform: Transform,
}

/// `KHR_texture_transform`: scaled, turned by radians, then moved.
#[derive(Clone, Copy, PartialEq)]
pub struct Transform {
    pub scale: Vec2,
    pub rotation: f32,
    pub offset: Vec2,
}

impl Transform {
    pub const NONE: Self = Self { scale: Vec2::ONE, rotation: 0.0, offset: Vec2::ZERO };
}
