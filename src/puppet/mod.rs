//! 2.5D puppets: flat drawings from a few sides, which turn and pose as if they were solid.
//!
//! A [`Puppet`] is the document. A [`Figure`] is made from it once, and then gives the outlines and the mesh for
//! any view. Drawings have x to the right and y up, around the point that the puppet turns about.

mod blend;
mod bones;
mod check;
mod edit;
mod figure;
mod file;
mod line;
mod outline;
mod points;
mod region;
mod relief;
mod shape;
mod split;
pub mod svg;
mod views;

use std::path::PathBuf;

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use bones::{PosedBone, Stance, local_angles, local_rotation};
pub use edit::moved_in_view;
pub use figure::{Figure, Layer, Paint};
pub use file::{BUILTINS, EXTENSION, is_puppet};
pub use points::Anchor;
pub use relief::Card;
pub use shape::Shape;
pub use views::{Key, Views};

use crate::document::Name;
use crate::document::fields::{finite, is_default, positive, unique, within};
use crate::mesh::Bearing;
use crate::value::Color;

/// The format version that this build reads and writes.
pub const VERSION: u32 = 1;
pub const MOST_STROKES: usize = 20_000;
pub const MOST_VIEWS: usize = 64;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Puppet {
    #[serde(default)]
    version: u32,
    /// The length in a scene of one unit of the drawings.
    #[serde(default = "Puppet::usual_scale", deserialize_with = "positive")]
    pub scale: f32,
    #[serde(deserialize_with = "unique")]
    pub views: IndexMap<Name, View>,
    /// Where depths are the same, a later one is drawn over an earlier one.
    #[serde(deserialize_with = "unique")]
    pub strokes: IndexMap<Name, Stroke>,
    #[serde(default, deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub bones: IndexMap<Name, Bone>,
    #[serde(default, deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub poses: IndexMap<Name, Pose>,
}

/// A key view.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    pub from: Bearing,
    /// The SVG file that it was read from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawing: Option<PathBuf>,
    /// Of each stroke as that file had it, so that only those that change there are read again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checksums: IndexMap<Name, u32>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stroke {
    #[serde(skip_serializing_if = "is_default")]
    pub fill: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<Color>,
    #[serde(deserialize_with = "width")]
    pub width: f32,
    /// 1 shades it as a ball, and 0 as a flat card.
    #[serde(deserialize_with = "share")]
    pub bulge: f32,
    /// Whether its fill is drawn as it is, like its line, and not through a look.
    #[serde(skip_serializing_if = "is_default")]
    pub unlit: bool,
    /// In place of the scene's.
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<PathBuf>,
    #[serde(deserialize_with = "place")]
    pub pivot: Vec3,
    #[serde(skip_serializing_if = "is_default")]
    pub bone: Option<Name>,
    /// The strokes of one group are sorted as one.
    #[serde(skip_serializing_if = "is_default")]
    pub group: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: Vec<ViewRange>,
    /// It is their union, without the holes.
    pub parts: Vec<Part>,
    #[serde(skip_serializing_if = "is_default")]
    pub holes: Vec<Part>,
}

/// One outline's drawings, by the names of their views.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Part(#[serde(deserialize_with = "unique")] pub IndexMap<Name, Shape>);

/// Yaw runs upwards from the first to the second, and wraps.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ViewRange {
    #[serde(deserialize_with = "finite")]
    pub yaw: [f32; 2],
    #[serde(deserialize_with = "finite")]
    pub pitch: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bone {
    /// It starts at its parent's end, or with none at the origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<Name>,
    #[serde(deserialize_with = "place")]
    pub end: Vec3,
    #[serde(default, skip_serializing_if = "is_default")]
    pub placing: Placing,
}

/// Where a bone puts its strokes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Placing {
    /// Their pivots are carried round its start.
    #[default]
    ByPivot,
    /// Each one's box is centred on its start, and moved along it by half the box's diagonal.
    AlongBone,
}

/// Degrees of pitch, yaw and roll, by bone.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Pose(#[serde(deserialize_with = "unique")] pub IndexMap<Name, Vec3>);

impl Puppet {
    fn usual_scale() -> f32 {
        0.002
    }

    /// With a front and a side view, and no strokes.
    pub fn new() -> Self {
        let view = |yaw| View { from: Bearing { yaw, pitch: 0.0 }, ..View::default() };
        Self { views: [("front".into(), view(0.0)), ("side".into(), view(90.0))].into(), ..Self::default() }
    }
}

impl Default for Puppet {
    fn default() -> Self {
        let (views, strokes, bones, poses) = Default::default();
        Self { version: VERSION, scale: Self::usual_scale(), views, strokes, bones, poses }
    }
}

impl Default for Stroke {
    fn default() -> Self {
        let (fill, line, look, bone, group, hidden, parts, holes) = Default::default();
        Self {
            fill,
            line,
            width: 4.0,
            bulge: 1.0,
            unlit: false,
            look,
            pivot: Vec3::ZERO,
            bone,
            group,
            hidden,
            parts,
            holes,
        }
    }
}

impl Stroke {
    /// Its parts, and then its holes.
    pub fn outlines(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().chain(&self.holes)
    }

    pub fn outlines_mut(&mut self) -> impl Iterator<Item = &mut Part> {
        self.parts.iter_mut().chain(&mut self.holes)
    }
}

impl Default for ViewRange {
    fn default() -> Self {
        Self { yaw: [-180.0, 180.0], pitch: [-90.0, 90.0] }
    }
}

impl ViewRange {
    pub fn contains(&self, Bearing { yaw, pitch }: Bearing) -> bool {
        let ([first, last], [low, high]) = (self.yaw, self.pitch);
        let has_yaw =
            last - first >= 360.0 || (yaw - first).rem_euclid(360.0) <= (last - first).rem_euclid(360.0);
        has_yaw && (low.min(high)..=low.max(high)).contains(&pitch)
    }
}

fn width<'de, D: serde::Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "a width from 0 to 1e6", |width| (0.0..=shape::FARTHEST).contains(&width))
}

fn share<'de, D: serde::Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "a number from 0 to 1", |share| (0.0..=1.0).contains(&share))
}

fn place<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
    within(from, "a number within ±1e6", |part| part.abs() <= shape::FARTHEST)
}
