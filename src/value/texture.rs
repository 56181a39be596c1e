use serde::Deserialize;

use crate::document::{Name, Source};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Filter {
    #[default]
    Linear,
    Nearest,
}

/// A texture as a look refers to it. What is left out comes from the pin that it feeds, so a
/// lightmap is read as data without anyone having to say so.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texture {
    /// The name under which a model's material can supply a texture in place of `source`.
    pub slot: Option<Name>,
    pub source: Option<Source>,
    /// Whether the values are read as they are stored, and not decoded from sRGB.
    pub data: Option<bool>,
    pub wrap: Option<Wrap>,
    pub filter: Option<Filter>,
}

impl Texture {
    /// The slot of a material's own colour map.
    pub const BASE_COLOR_SLOT: &str = "base_color";
    /// The slot of a map that holds a material's opacity and nothing else.
    pub const ALPHA_SLOT: &str = "alpha";
    pub const NORMAL_SLOT: &str = "normal";
    pub const EMISSION_SLOT: &str = "emission";

    /// This texture with every setting that it leaves out taken from `default`.
    pub fn or(&self, default: &Self) -> Self {
        Self {
            slot: self.slot.clone().or_else(|| default.slot.clone()),
            source: self.source.clone(),
            data: self.data.or(default.data),
            wrap: self.wrap.or(default.wrap),
            filter: self.filter.or(default.filter),
        }
    }
}
