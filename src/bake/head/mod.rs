//! A face map from the shape of a head, which faces +Z in its rest pose.

mod atlas;
mod face;
mod layout;
mod smoothing;

use glam::Vec3;
use rayon::prelude::*;

pub use face::guess_material;

use super::distance::nearest_seeds;
use super::face_map::quantise;
use super::{FaceMap, Limits, Sweep};
use crate::document::{Name, Problem, Progress};
use crate::model::Model;
use crate::value::Texture;
use atlas::Atlas;
use face::Face;
use layout::Layout;
use smoothing::Smoothing;

pub const SIZES: std::ops::RangeInclusive<u32> = 16..=8_192;

#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    /// `None` takes the only material, or the only one that is named like a face.
    pub material: Option<Name>,
    /// Pixels a side, within [`SIZES`].
    pub size: u32,
    /// From 0, the mesh's own normals, to 1, where little but the head's outline is left.
    pub smooth: f32,
    pub sweep: Sweep,
    /// Whether both sides are stored although the UVs are symmetric.
    pub is_red_and_green: bool,
}

impl Default for Head {
    fn default() -> Self {
        Self { material: None, size: 1_024, smooth: 0.25, sweep: Sweep::default(), is_red_and_green: false }
    }
}

impl Head {
    pub fn bake(&self, model: &Model, progress: &Progress) -> Result<FaceMap, Problem> {
        let in_model = |message: String| Problem::new(message).in_file(&model.name);
        let mut notes = Vec::new();
        let face = Face::of(model, self.material.as_deref(), &mut notes).map_err(in_model)?;
        let size = self.size.clamp(*SIZES.start(), *SIZES.end());
        let atlas = Atlas::new(&face, size);
        let Some(nearest) = nearest_seeds(&atlas.owners, size as usize, Option::is_some) else {
            return Err(in_model(format!(
                "the UVs of material {:?} cover no texel; unwrap the face first",
                face.material.name
            )));
        };
        progress.reach(0.3)?;
        let is_symmetric =
            Layout::of(&face, &atlas).judge(&face.material.name, &mut notes).map_err(in_model)?;
        let smoothing = Smoothing::new(&face, self.smooth);
        progress.reach(0.6)?;

        let both_sides = |texel: usize| {
            let point = atlas.at_texel(texel)?;
            let normal = smoothing.normal(point.position, point.normal);
            Some([normal, normal.with_x(-normal.x)].map(|normal| self.limit(normal)))
        };
        let limits: Vec<_> = (0..atlas.owners.len()).into_par_iter().map(both_sides).collect();
        // Beyond the islands, each texel repeats the nearest one within, so that no filter or mipmap shows a seam.
        let padded = |side: usize| {
            Limits::from_fn(size, size, |x, y| {
                let from = nearest[(y * size + x) as usize].as_uvec2();
                [limits[(from.y * size + from.x) as usize].unwrap_or_default()[side]].into()
            })
        };
        Ok(FaceMap {
            left: padded(0),
            right: (self.is_red_and_green || !is_symmetric).then(|| padded(1)),
            sweep: self.sweep,
            paint: face.material.maps.get(Texture::BASE_COLOR_SLOT).map(|map| map.picture.clone()),
            warnings: notes.into_iter().map(in_model).collect(),
            inputs: model.about.files.clone(),
        })
    }

    /// A light that swings to the left leaves a surface a quarter turn after it has faced it.
    fn limit(&self, normal: Vec3) -> u16 {
        let degrees = normal.x.atan2(normal.z).to_degrees() + 90.0;
        quantise(self.sweep.threshold(degrees.clamp(0.0, 180.0)))
    }
}
