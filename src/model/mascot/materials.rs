//! The materials, with their maps and the render state that shows the brows through the fringe.

use std::sync::Arc;

use glam::UVec2;
use image::DynamicImage;

use super::atlas::{opaque_bytes, picture};
use super::{face_map, features, strands, swatches};
use crate::look::{Compare, Stencil, StencilWrite};
use crate::model::{Map, Material};
use crate::value::{Filter, Texture, Wrap};

const BROWS_MARK: u8 = 1;

/// In the order of [`all`].
#[derive(Clone, Copy)]
pub enum Stuff {
    Face,
    Brows,
    Hair,
    Skin,
    Cloth,
    Metal,
}

pub fn all() -> Vec<Material> {
    let ((face, face_map), (hair, outfit)) = rayon::join(
        || ([features::colors(), features::lightmap()].map(map), map(face_map::paint())),
        || (strands::paint().map(map), swatches::paint().map(map)),
    );
    let painted = |name: &str, [colors, lightmap]: &[Map; 2]| Material {
        maps: [(Texture::BASE_COLOR_SLOT, colors.clone()), ("lightmap", lightmap.clone())].into(),
        ..Material::named(name)
    };
    let mut face = Material { self_shadows: false, ..painted("Face", &face) };
    face.maps.insert("face_map", face_map);

    // Brows mark the pixels where the head does not hide them, and the hair, which comes last, leaves those alone.
    let mark = Stencil { reference: BROWS_MARK, ..Stencil::default() };
    let brows = Material {
        // A map, so that no look falls back on its own sample image.
        maps: [(Texture::BASE_COLOR_SLOT, map(picture(UVec2::ONE, vec![opaque_bytes(features::BROW)])))]
            .into(),
        order: 1,
        stencil: Some(Stencil { pass: StencilWrite::Replace, ..mark }),
        casts_shadows: false,
        ..Material::named("Brows")
    };
    let hair = Material {
        order: 2,
        stencil: Some(Stencil { test: Compare::NotEqual, ..mark }),
        ..painted("Hair", &hair)
    };
    vec![face, brows, hair, painted("Skin", &outfit), painted("Cloth", &outfit), painted("Metal", &outfit)]
}

fn map(image: DynamicImage) -> Map {
    Map { picture: Arc::new(image.into()), wrap: [Wrap::Clamp; 2], filter: Filter::Linear }
}
