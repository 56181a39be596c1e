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
pub struct Images<'a>(Vec<(Image<'a>, TextureBinding, ImageFile)>);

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
        let find = |binding: &TextureBinding| {
            let of_slot = binding.texture.slot.as_ref().and_then(|slot| material.images.get(slot));
            let Some(image) = of_slot.cloned().or(binding.texture.source.clone().map(Image::File)) else {
                return Ok(None);
            };
            let way =
                |binding: &TextureBinding| (binding.is_data(), binding.texture.wrap, binding.texture.filter);
            if let Some((.., file)) =
                self.0.iter().find(|known| known.0.is(&image) && way(&known.1) == way(binding))
            {
                return Ok(Some((file.clone(), None)));
            }
            let (storage, png) = image
                .encode(binding.is_data())
                .map_err(|problem| problem.seen_from(binding.place.clone()))?;
            let path = format!("{}.textures/{}.png", material.name, binding.identifier);
            Ok(Some((ImageFile { path, storage }, Some((image, png)))))
        };
        let found: Vec<Result<_, Problem>> = compiled.textures.par_iter().map(find).collect();
        let mut files = Vec::new();
        for (found, binding) in found.into_iter().zip(&compiled.textures) {
            let found = found?;
            files.push(found.as_ref().map(|(file, _)| file.clone()));
            if let Some((file, Some((image, png)))) = found {
                if let Image::File(source) = &image {
                    export.inputs.push(source.clone());
                }
                export.add(&file.path, png);
                self.0.push((image, binding.clone(), file));
            }
        }
        Ok(files)
    }
}
