//! The images of an export, as PNG files.

use std::sync::Arc;

use rayon::prelude::*;

use super::Export;
use super::subject::Use;
use crate::compile::{Compiled, TextureBinding};
use crate::document::{Problem, Source};
use crate::model::Map;
use crate::value::{Picture, Storage};

#[derive(Clone)]
pub enum Image<'a> {
    File(Source),
    /// From a model's own material.
    Map(&'a Map),
}

#[derive(Clone)]
pub struct ImageFile {
    pub path: String,
    pub storage: Storage,
}

/// Those that are written already, so that materials share them. A file holds one way to read its image, since
/// engines keep that with the file.
#[derive(Default)]
pub struct Images<'a> {
    /// Each with the first binding that reads it.
    known: Vec<(Image<'a>, TextureBinding)>,
    files: Vec<ImageFile>,
}

impl Image<'_> {
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(a), Self::File(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => Arc::ptr_eq(&a.picture, &b.picture),
            _ => false,
        }
    }

    fn encode(&self, is_data: bool) -> Result<(Storage, Vec<u8>), Problem> {
        let picture = match self {
            Self::File(source) => Picture::load(source)?,
            Self::Map(map) => Picture::from(map.picture.image.clone()),
        };
        Ok((picture.storage(is_data), picture.into_png()?))
    }
}

impl<'a> Images<'a> {
    /// For each of the compiled textures its file, if it has an image.
    pub fn of(
        &mut self,
        material: &Use<'a>,
        compiled: &Compiled,
        export: &mut Export,
    ) -> Result<Vec<Option<ImageFile>>, Problem> {
        let (first_new, mut places) = (self.known.len(), Vec::new());
        for binding in &compiled.textures {
            let of_slot = binding.texture.slot.as_ref().and_then(|slot| material.images.get(slot));
            let image = of_slot.cloned().or(binding.texture.source.clone().map(Image::File));
            places.push(image.map(|image| self.place_of(image, binding)));
        }
        let encode = |(image, binding): &(Image<'_>, TextureBinding)| {
            image.encode(binding.is_data()).map_err(|problem| problem.seen_from(binding.place.clone()))
        };
        let encoded: Vec<_> = self.known[first_new..].par_iter().map(encode).collect();
        for (encoded, (image, binding)) in encoded.into_iter().zip(&self.known[first_new..]) {
            let ((storage, png), path) =
                (encoded?, format!("{}.textures/{}.png", material.name, binding.identifier));
            if let Image::File(source) = image {
                export.inputs.push(source.clone());
            }
            export.add(&path, png);
            self.files.push(ImageFile { path, storage });
        }
        Ok(places.into_iter().map(|place| place.map(|index| self.files[index].clone())).collect())
    }

    fn place_of(&mut self, image: Image<'a>, binding: &TextureBinding) -> usize {
        let is_it = |(known, its): &(Image<'_>, TextureBinding)| {
            known.is(&image) && its.sampling() == binding.sampling()
        };
        self.known.iter().position(is_it).unwrap_or_else(|| {
            self.known.push((image, binding.clone()));
            self.known.len() - 1
        })
    }
}
