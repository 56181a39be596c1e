use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Affine2;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::document::fields::finite;
use crate::document::{Name, Source};
use crate::look::{LookFile, Stencil};
use crate::value::{Filter, Picture, Texture, Wrap};

/// What a material's alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// Where it is below this, nothing is drawn.
    Cut(#[serde(deserialize_with = "finite")] f32),
    Blend,
}

/// A material's own texture.
#[derive(Clone)]
pub struct Map {
    pub picture: Arc<Picture>,
    /// Along u and along v.
    pub wrap: [Wrap; 2],
    pub filter: Filter,
}

/// How a material's own textures lie on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    /// From 1.
    pub uv_set: u8,
    pub transform: Affine2,
}

impl Default for Mapping {
    fn default() -> Self {
        Self { uv_set: 1, transform: Affine2::IDENTITY }
    }
}

impl Mapping {
    /// From a transform of coordinates whose v runs upwards.
    pub(super) fn with_v_up(uv_set: u8, transform: Affine2) -> Self {
        let flip = Affine2::from_cols_array(&[1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
        Self { uv_set, transform: flip * transform * flip }
    }
}

/// A glTF material as its file has it, which is all that it takes to make a look of it.
pub struct Authored {
    pub json: Json,
    /// Its entry in VRM 0.x's `materialProperties`, or null.
    pub vrm_0: Json,
    /// All those of the file, or why one cannot be used.
    pub textures: Arc<[Result<AuthoredTexture, String>]>,
}

pub struct AuthoredTexture {
    pub image: Source,
    pub wrap: [Wrap; 2],
    pub filter: Filter,
}

#[derive(Clone)]
pub struct Material {
    /// No two of a model's are the same. Scenes refer to materials by it.
    pub name: Name,
    /// Linear, with alpha. It multiplies the `base_color` map.
    pub color: [f32; 4],
    /// By slot.
    pub maps: BTreeMap<&'static str, Map>,
    pub mapping: Mapping,
    pub alpha: Alpha,
    pub is_double_sided: bool,
    /// Whether the first colour set multiplies the colour. Where it does not, it is likely to hold masks.
    pub is_painted: bool,
    /// Added to its look's draw order.
    pub order: i32,
    /// In place of its look's.
    pub stencil: Option<Stencil>,
    /// `false` turns each off, whatever its look says.
    pub casts_shadows: bool,
    pub self_shadows: bool,
    pub authored: Option<Arc<Authored>>,
    /// The look that its author meant, once that is made from `authored`.
    pub own_look: Option<Arc<LookFile>>,
    /// Whether it wears that unless a scene gives this very material another.
    pub keeps_own_look: bool,
}

impl Material {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            color: [1.0; 4],
            maps: BTreeMap::new(),
            mapping: Mapping::default(),
            alpha: Alpha::Opaque,
            is_double_sided: false,
            is_painted: false,
            order: 0,
            stencil: None,
            casts_shadows: true,
            self_shadows: true,
            authored: None,
            own_look: None,
            keeps_own_look: false,
        }
    }

    /// The slot whose map holds the alpha.
    pub fn alpha_slot(&self) -> &'static str {
        if self.maps.contains_key(Texture::ALPHA_SLOT) {
            Texture::ALPHA_SLOT
        } else {
            Texture::BASE_COLOR_SLOT
        }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::named("Material")
    }
}
