//! A glTF texture's image, and how that is sampled.

use std::borrow::Cow;
use std::sync::Arc;

use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use rustc_hash::FxHashMap;

use super::container::Container;
use super::data::{Data, Uri, decode_data};
use super::item;
use crate::document::Source;
use crate::model::AuthoredTexture;
use crate::model::find::find_file;
use crate::value::{Filter, Wrap};

pub struct FileTexture {
    pub image: usize,
    pub wrap: [Wrap; 2],
    pub filter: Filter,
}

pub enum ImagePlace<'a> {
    Inside(Result<Cow<'a, [u8]>, String>),
    Path(String),
}

impl FileTexture {
    pub fn read(index: usize, file: &Container<'_>) -> Result<Self, String> {
        let root = &file.root;
        let sampler = item(&root.textures, index, "texture")?.sampler.and_then(|sampler| root.get(sampler));
        let wrap = sampler.map_or_else(Default::default, |sampler| {
            [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            })
        });
        let filter = match sampler.and_then(|sampler| sampler.mag_filter) {
            Some(Checked::Valid(MagFilter::Nearest)) => Filter::Nearest,
            _ => Filter::Linear,
        };
        let texture = &file.json["textures"][index];
        let extensions = &texture["extensions"];
        let image = texture["source"].as_u64().or(extensions["EXT_texture_webp"]["source"].as_u64());
        let image = image.ok_or_else(|| match extensions.as_object().and_then(|all| all.keys().next()) {
            Some(extension) => format!("it is compressed with {extension}, which celgraph does not decode"),
            None => "it has no image".into(),
        })? as usize;
        item(&root.images, image, "image")?;
        Ok(Self { image, wrap, filter })
    }

    pub fn image_name<'a>(&self, file: &'a Container<'_>) -> Option<&'a str> {
        file.root.images[self.image].name.as_deref()
    }

    pub fn place<'a>(&self, file: &Container<'_>, data: &'a Data<'_>) -> Result<ImagePlace<'a>, String> {
        let image = &file.root.images[self.image];
        match (image.buffer_view, image.uri.as_deref().map(Uri::parse).transpose()?) {
            (Some(view), _) => Ok(ImagePlace::Inside(data.view(view).map(Cow::from))),
            (_, Some(Uri::Data(text))) => Ok(ImagePlace::Inside(decode_data(text).map(Cow::from))),
            (_, Some(Uri::Path(path))) => Ok(ImagePlace::Path(path.into_owned())),
            (None, None) => Err(format!("image {} has no data", self.image)),
        }
    }

    fn source(&self, file: &Container<'_>, data: &Data<'_>, model: &Source) -> Result<Source, String> {
        match self.place(file, data)? {
            ImagePlace::Path(path) => {
                find_file(model, &path).map_err(|_| format!("the file {path:?} was not found"))
            }
            ImagePlace::Inside(bytes) => {
                let bytes = bytes?;
                let format = image::guess_format(&bytes).unwrap_or(image::ImageFormat::Tga);
                let extension = format.extensions_str().first().unwrap_or(&"png");
                let numbered = format!("image {}", self.image);
                let name = self.image_name(file).filter(|name| !name.is_empty()).unwrap_or(&numbered);
                let stem = name.strip_suffix(&format!(".{extension}")).unwrap_or(name);
                Ok(Source::embedded(stem, extension, bytes.into_owned()))
            }
        }
    }
}

/// Every texture of the file, with its image still encoded.
pub fn authored(
    file: &Container<'_>,
    data: &Data<'_>,
    model: &Source,
) -> Arc<[Result<AuthoredTexture, String>]> {
    let mut images = FxHashMap::default();
    let read = |index| {
        let texture = FileTexture::read(index, file)?;
        let image = images.entry(texture.image).or_insert_with(|| texture.source(file, data, model));
        Ok(AuthoredTexture { image: image.clone()?, wrap: texture.wrap, filter: texture.filter })
    };
    (0..file.root.textures.len()).map(read).collect()
}
