//! What a scene says about one material of a model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::document::fields::{given, is_default, unique};
use crate::document::{Name, Source};
use crate::look::{Blend, Compare, Cull, RenderState, Stencil};
use crate::model::{Alpha, Material, Part};
use crate::value::Value;

/// What a scene changes about one material. What is left out comes from its look and from the model's file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename = "Material")]
pub struct Finish {
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<PathBuf>,
    /// By parameter.
    #[serde(deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub values: BTreeMap<Name, Value>,
    /// By slot.
    #[serde(deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub textures: BTreeMap<Name, PathBuf>,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub alpha: Option<Alpha>,
    #[serde(skip_serializing_if = "is_default")]
    pub painted: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub order: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Option<Blend>,
    #[serde(deserialize_with = "given", skip_serializing_if = "is_default")]
    pub cull: Option<Cull>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_write: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_test: Option<Compare>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_offset: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub stencil: Option<Stencil>,
    #[serde(skip_serializing_if = "is_default")]
    pub casts_shadows: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub receives_shadows: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub self_shadows: Option<bool>,
}

impl Finish {
    pub fn image_files(&self) -> impl Iterator<Item = &Path> {
        let of_values =
            self.values.values().filter_map(Value::image_file).filter(|file| matches!(file, Source::File(_)));
        self.textures.values().map(PathBuf::as_path).chain(of_values.map(Source::path))
    }

    /// What the material's alpha does under a look with this state.
    pub fn alpha_under(&self, state: RenderState, material: &Material) -> Alpha {
        self.alpha.unwrap_or(if state.overrides_material { Alpha::Opaque } else { material.alpha })
    }

    /// The look's state, as the model's own material changes it.
    pub fn inherited_state(&self, mut state: RenderState, part: &Part) -> RenderState {
        let material = &part.material;
        if material.is_double_sided && state.cull == Cull::Back && !state.overrides_material {
            state.cull = Cull::None;
        }
        if self.alpha_under(state, material) == Alpha::Blend && state.blend == Blend::Opaque {
            (state.blend, state.depth_write) = (Blend::Alpha, false);
        }
        state.casts_shadows &= !part.is_inside_out || self.cull.unwrap_or(state.cull) != Cull::Back;
        state.casts_shadows &= material.casts_shadows;
        state.self_shadows &= material.self_shadows;
        state.stencil = material.stencil.unwrap_or(state.stencil);
        if !state.overrides_material {
            state.order = state.order.saturating_add(material.order);
        }
        state
    }

    pub fn state(&self, inherited: RenderState) -> RenderState {
        let is_made_opaque = self.blend == Some(Blend::Opaque) && inherited.blend != Blend::Opaque;
        RenderState {
            cull: self.cull.unwrap_or(inherited.cull),
            blend: self.blend.unwrap_or(inherited.blend),
            depth_test: self.depth_test.unwrap_or(inherited.depth_test),
            depth_write: self.depth_write.unwrap_or(inherited.depth_write || is_made_opaque),
            depth_offset: self.depth_offset.unwrap_or(inherited.depth_offset),
            stencil: self.stencil.unwrap_or(inherited.stencil),
            order: self.order.unwrap_or(inherited.order),
            casts_shadows: self.casts_shadows.unwrap_or(inherited.casts_shadows),
            receives_shadows: self.receives_shadows.unwrap_or(inherited.receives_shadows),
            self_shadows: self.self_shadows.unwrap_or(inherited.self_shadows),
            ..inherited
        }
    }

    /// Takes over what differs in `wanted` from [`Self::state`].
    pub fn set_state(&mut self, wanted: RenderState, inherited: RenderState) {
        let old = self.state(inherited);
        macro_rules! take_changes {
            ($($field:ident),*) => {$(
                if wanted.$field != old.$field {
                    self.$field = None;
                    self.$field = Some(wanted.$field).filter(|own| *own != self.state(inherited).$field);
                }
            )*};
        }
        take_changes!(cull, blend, depth_test, depth_write, depth_offset, stencil, order);
        take_changes!(casts_shadows, receives_shadows, self_shadows);
    }
}
