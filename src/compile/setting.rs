use std::collections::BTreeMap;

use crate::document::{Name, Source};
use crate::look::RenderState;
use crate::value::Texture;

/// How a material's own alpha is used, whatever the look. Each names the slot whose map holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaterialAlpha {
    Cut(&'static str),
    Blend(&'static str),
}

/// What one material in a scene adds to a look. A module holds the code for only what is asked for here,
/// since the driver's compile time is most of what an artist waits for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting {
    /// In place of the look's.
    pub state: RenderState,
    /// How many lights the scene has.
    pub lights: usize,
    /// Whether the scene has cast shadows.
    pub has_shadows: bool,
    /// Whether any look in the scene reads the geometry buffer.
    pub has_geometry: bool,
    /// For the look's screen effects alone. No other setting has them.
    pub is_screen: bool,
    pub hides_outline: bool,
    pub alpha: Option<MaterialAlpha>,
    pub is_painted: bool,
    /// The slots that are read through the material's UV set and transform, and that set.
    pub mapped: Option<(Vec<&'static str>, u8)>,
    /// Images for slots, which win over the material's and the look's.
    pub slot_files: BTreeMap<Name, Source>,
}

impl Setting {
    pub(super) fn fill_slot(&self, texture: &mut Texture) {
        if let Some(file) = texture.slot.as_ref().and_then(|slot| self.slot_files.get(slot)) {
            (texture.slot, texture.source) = (None, Some(file.clone()));
        }
    }

    pub(super) fn maps(&self, texture: &Texture) -> bool {
        self.mapped
            .as_ref()
            .zip(texture.slot.as_deref())
            .is_some_and(|((slots, _), slot)| slots.contains(&slot))
    }
}
