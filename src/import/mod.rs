//! The materials of a VRM or glTF model as ordinary looks.
//!
//! `gltf` and `vrm_0` read a material into a `Recipe`, in the terms of MToon 1.0, and `wiring` makes a graph of that.

mod bundle;
mod fields;
mod gltf;
mod graph;
mod recipe;
mod sampling;
mod vrm_0;
mod wiring;

use std::sync::Arc;

use rayon::prelude::*;

pub use bundle::{Bundle, Replacing};

use crate::look::LookFile;
use crate::model::{Material, Model};
use fields::{Fields, ImageSizes, Reader};

/// Gives each glTF material of the model its own look. What is wrong with one is a warning on the model.
pub fn add_own_looks(model: &mut Model) {
    let Some(source) = model.about.files.first().cloned() else { return };
    let sizes = ImageSizes::default();
    let convert = |material: &mut Material| {
        let Some(authored) = material.authored.take() else { return Vec::new() };
        let reader = Reader::new(&authored.textures, &sizes);
        let (json, properties) =
            (Fields::new(&authored.json, &reader), Fields::new(&authored.vrm_0, &reader));
        let recipe = vrm_0::read(properties, json).unwrap_or_else(|| gltf::read(json, material.is_painted));
        let look = wiring::look(&recipe, &material.name, &source.file_name());
        material.own_look = Some(Arc::new(LookFile::made_from(source.clone(), look)));
        let in_material = |warning| source.problem(format!("material {:?}: {warning}", material.name));
        reader.into_warnings().into_iter().map(in_material).collect()
    };
    let warnings: Vec<_> = model.parts.par_iter_mut().flat_map(|part| convert(&mut part.material)).collect();
    model.about.warnings.extend(warnings);
}
