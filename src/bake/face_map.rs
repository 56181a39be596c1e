//! What the `face_threshold` node reads.

use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, Luma, Rgb};

use super::{check_output, save_png};
use crate::document::{Problem, Source};
use crate::value::Picture;

/// For each texel, the threshold at which it falls into shadow.
pub type Limits = ImageBuffer<Luma<u16>, Vec<u16>>;

/// The light's angle from the front at which the whole face is dark, as the node's `sweep` pin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sweep {
    #[default]
    To180,
    To90,
}

impl Sweep {
    pub const ALL: [Self; 2] = [Self::To180, Self::To90];

    pub fn degrees(self) -> f32 {
        match self {
            Self::To180 => 180.0,
            Self::To90 => 90.0,
        }
    }

    /// What the node compares the map with, for a level light at this angle from the front.
    pub fn threshold(self, degrees: f32) -> f32 {
        let facing = degrees.to_radians().cos();
        match self {
            Self::To180 => 0.5 - 0.5 * facing,
            Self::To90 => (1.0 - facing).min(1.0),
        }
    }

    /// Angles from the front to the sweep's end, both included.
    pub fn even_angles(self, count: usize) -> Vec<f32> {
        (0..count).map(|at| self.degrees() * at as f32 / (count - 1).max(1) as f32).collect()
    }
}

pub struct FaceMap {
    /// For light from the character's left.
    pub left: Limits,
    /// For light from the right, unless that is the mirror image.
    pub right: Option<Limits>,
    pub sweep: Sweep,
    /// The face's own colours, for a preview.
    pub paint: Option<Arc<Picture>>,
    /// What was guessed or mended.
    pub warnings: Vec<Problem>,
    pub inputs: Vec<Source>,
}

impl FaceMap {
    pub const SLOT: &str = "face_map";

    /// As a linear 16-bit PNG: grey, or red and green for the two sides.
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        check_output(path, &["png"], &self.inputs)?;
        let image: DynamicImage = match &self.right {
            None => self.left.clone().into(),
            Some(right) => {
                let both = |x, y| Rgb([self.left[(x, y)][0], right[(x, y)][0], 0]);
                ImageBuffer::from_fn(right.width(), right.height(), both).into()
            }
        };
        save_png(path, &image)
    }
}

pub(super) fn quantise(threshold: f32) -> u16 {
    (threshold * 65_535.0 + 0.5) as u16
}
