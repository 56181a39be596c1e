//! The images that materials ask for. Each is decoded once, all at the same time, and one that is missing
//! or broken is a warning.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, GenericImageView};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::find::find_file;
use super::{Alpha, Import, Map, Material};
use crate::document::{Problem, Progress, Source};
use crate::value::{Filter, Picture, Texture, Wrap};

/// All are held at once, and a flat one packs into a few kilobytes.
const MOST_PIXELS: u64 = 1 << 31;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    File(Source),
    /// With the name that messages give it.
    Embedded(String),
}

/// One use of an image.
pub struct Use {
    pub material: usize,
    pub slot: &'static str,
    pub wrap: [Wrap; 2],
    pub filter: Filter,
}

#[derive(Default)]
pub struct Maps<'a> {
    /// The bytes of each embedded image, and nothing for a file that was found.
    images: IndexMap<Key, Result<Cow<'a, [u8]>, Problem>>,
    uses: Vec<(usize, Use)>,
}

impl<'a> Maps<'a> {
    /// An image whose path is written in the file `from`.
    pub fn add_file(&mut self, from: &Source, written: &str, used: Use) {
        match find_file(from, written) {
            Ok(file) => self.add(Key::File(file), || Ok(Cow::default()), used),
            Err(expected) => {
                let missing = || Err(from.problem(format!("the texture {written:?} was not found")));
                self.add(Key::File(expected), missing, used);
            }
        }
    }

    pub fn add_embedded(
        &mut self,
        name: String,
        bytes: impl FnOnce() -> Result<Cow<'a, [u8]>, Problem>,
        used: Use,
    ) {
        self.add(Key::Embedded(name), bytes, used);
    }

    fn add(&mut self, key: Key, bytes: impl FnOnce() -> Result<Cow<'a, [u8]>, Problem>, used: Use) {
        let entry = self.images.entry(key);
        self.uses.push((entry.index(), used));
        entry.or_insert_with(bytes);
    }

    /// Gives the materials their maps.
    pub fn load(self, import: &mut Import, progress: &Progress) -> Result<(), Problem> {
        let images: Vec<_> = self.images.into_iter().collect();
        let declared = |(key, bytes): &(Key, Result<Cow<'_, [u8]>, Problem>)| match (key, bytes) {
            (_, Err(_)) => 0,
            (Key::File(file), _) => File::open(file.path())
                .map_or(0, |open| Picture::declared_pixels(BufReader::new(open), file.path())),
            (Key::Embedded(name), Ok(bytes)) => Picture::declared_pixels(Cursor::new(bytes), Path::new(name)),
        };
        let pixels: u64 = images.iter().map(declared).sum();
        if pixels > MOST_PIXELS {
            return Err(Problem::new(format!(
                "its images have {pixels} pixels in all, and the limit is {MOST_PIXELS}"
            )));
        }
        let decode = |(key, bytes): &(Key, Result<Cow<'_, [u8]>, Problem>)| {
            progress.reach(0.0)?;
            let bytes = bytes.as_ref().map_err(Problem::clone)?;
            match key {
                Key::File(file) => Picture::load(file).map(|picture| Picture::from(picture.image)),
                Key::Embedded(name) => Picture::decode(bytes, Path::new(name))
                    .map_err(|reason| import.source.problem(format!("the texture {name:?} {reason}"))),
            }
        };
        let pictures: Vec<_> = images.par_iter().map(|image| decode(image).map(Arc::new)).collect();
        progress.reach(0.0)?;
        for ((key, _), picture) in images.into_iter().zip(&pictures) {
            import.about.warnings.extend(picture.as_ref().err().cloned());
            if let Key::File(file) = key {
                import.about.files.push(file);
            }
        }
        let mut alphas = FxHashMap::default();
        for (image, Use { material, slot, wrap, filter }) in self.uses {
            let material = &mut import.materials[material];
            match &pictures[image] {
                Ok(picture) => {
                    let picture = match slot {
                        Texture::ALPHA_SLOT => alphas.entry(image).or_insert_with(|| as_alpha(picture)),
                        _ => picture,
                    };
                    material.maps.insert(slot, Map { picture: picture.clone(), wrap, filter });
                }
                // Maya leaves the colour black beside a texture, which would now hide the model's shape.
                Err(_) if slot == Texture::BASE_COLOR_SLOT && material.color[..3] == [0.0; 3] => {
                    material.color[..3].fill(0.8)
                }
                Err(_) => {}
            }
        }
        Ok(())
    }
}

/// An opacity map is either grey, or a picture whose own alpha is meant.
fn as_alpha(picture: &Arc<Picture>) -> Arc<Picture> {
    if sampled_alphas(&picture.image).any(|alpha| alpha < 255) {
        return picture.clone();
    }
    let grey = picture.image.to_luma8();
    let moved =
        image::GrayAlphaImage::from_fn(grey.width(), grey.height(), |x, y| [255, grey[(x, y)][0]].into());
    Arc::new(DynamicImage::from(moved).into())
}

fn sampled_alphas(image: &DynamicImage) -> impl Iterator<Item = u8> {
    let (width, count) = (u64::from(image.width()), u64::from(image.width()) * u64::from(image.height()));
    // An odd step does not keep to the same columns.
    let indices = (0..count).step_by((count / 65_536) as usize | 1).filter(|_| image.has_alpha());
    indices.map(move |at| image.get_pixel((at % width) as u32, (at / width) as u32)[3])
}

impl Import {
    /// Settles what OBJ, FBX and PLY have no word for, once the maps are loaded.
    pub(super) fn guess_material_settings(&mut self) {
        for material in &mut self.materials {
            let is_textured = material.maps.contains_key(Texture::BASE_COLOR_SLOT);
            material.is_painted = !is_textured && !self.about.color_sets.is_empty();
            // Beside a texture, exporters leave the colour at whatever it last was: Maya at black, Blender at grey.
            if is_textured {
                material.color[..3].fill(1.0);
            }
            // Some exporters write transparency where opacity belongs.
            if material.color[3] <= 0.0 {
                material.color[3] = 1.0;
                let message =
                    format!("material {:?} has no opacity at all, and is shown opaque", material.name);
                self.about.warnings.push(self.source.problem(message));
            }
            material.alpha = guess_alpha(material);
        }
    }
}

fn guess_alpha(material: &Material) -> Alpha {
    let mut counts = [0_usize; 3];
    for alpha in
        material.maps.get(material.alpha_slot()).iter().flat_map(|map| sampled_alphas(&map.picture.image))
    {
        counts[usize::from(alpha > 8) + usize::from(alpha > 247)] += 1;
    }
    let [clear, partial, solid] = counts;
    match () {
        () if material.color[3] < 1.0 => Alpha::Blend,
        () if clear > 0 && 2 * partial < solid => Alpha::Cut(0.5),
        // In a colour map that nothing names as opacity, such an alpha is more likely gloss or a mask.
        () if clear + partial > 0 && material.alpha_slot() == Texture::ALPHA_SLOT => Alpha::Blend,
        () => Alpha::Opaque,
    }
}
