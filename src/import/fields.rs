//! A material's JSON, read so that an odd value is a warning and takes its default.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{UVec2, uvec2};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::recipe::{Image, Transform};
use crate::document::Source;
use crate::model::AuthoredTexture;
use crate::value::Picture;

/// The product of two such numbers is still far from overflowing in a shader.
const LARGEST: f32 = 1e4;
pub const ANY: RangeInclusive<f32> = -LARGEST..=LARGEST;
pub const FROM_ZERO: RangeInclusive<f32> = 0.0..=LARGEST;
pub const SHARE: RangeInclusive<f32> = 0.0..=1.0;

type Size = Result<UVec2, String>;

/// Each image is decoded once, since a look with a broken one would not draw at all.
#[derive(Default)]
pub struct ImageSizes(Mutex<FxHashMap<Source, Arc<OnceLock<Size>>>>);

impl ImageSizes {
    fn of(&self, image: &Source) -> Size {
        let size =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(image.clone()).or_default().clone();
        let decode = || {
            let picture = Picture::load(image).map_err(|problem| problem.to_string())?;
            Ok(uvec2(picture.image.width(), picture.image.height()))
        };
        size.get_or_init(decode).clone()
    }
}

/// What all the fields of one material share.
pub struct Reader<'a> {
    textures: &'a [Result<AuthoredTexture, String>],
    sizes: &'a ImageSizes,
    warnings: RefCell<IndexSet<String>>,
}

impl<'a> Reader<'a> {
    pub fn new(textures: &'a [Result<AuthoredTexture, String>], sizes: &'a ImageSizes) -> Self {
        Self { textures, sizes, warnings: RefCell::default() }
    }

    pub fn into_warnings(self) -> IndexSet<String> {
        self.warnings.into_inner()
    }

    fn image(&self, index: &Json) -> Result<Image, String> {
        let texture = index.as_u64().and_then(|index| self.textures.get(index as usize));
        let texture = texture.ok_or_else(|| format!("there is no texture {}", excerpt(index)))?;
        let AuthoredTexture { image, wrap, filter } = texture.as_ref().map_err(String::clone)?;
        let (size, transform) = (self.sizes.of(image)?, Transform::NONE);
        Ok(Image { source: image.clone(), size, wrap: *wrap, filter: *filter, uv_set: 1, transform })
    }
}

/// One JSON object, which may be absent.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    json: &'a Json,
    reader: &'a Reader<'a>,
}

impl<'a> Fields<'a> {
    pub fn new(json: &'a Json, reader: &'a Reader<'a>) -> Self {
        Self { json, reader }
    }

    pub fn is_present(self) -> bool {
        self.json.is_object()
    }

    pub fn warn(self, warning: String) {
        self.reader.warnings.borrow_mut().insert(warning);
    }

    fn read<T>(self, key: &str, expected: &str, parse: impl Fn(&'a Json) -> Option<T>) -> Option<T> {
        let json = Some(&self.json[key]).filter(|json| !json.is_null())?;
        parse(json).or_else(|| {
            self.warn(format!("{key} is {}, which is not {expected}, so it is left out", excerpt(json)));
            None
        })
    }

    pub fn object(self, key: &str) -> Self {
        let json = self.read(key, "an object", |json| json.is_object().then_some(json));
        Self { json: json.unwrap_or(&Json::Null), ..self }
    }

    pub fn extension(self, name: &str) -> Self {
        self.object("extensions").object(name)
    }

    pub fn switch(self, key: &str) -> bool {
        self.read(key, "true or false", Json::as_bool).unwrap_or(false)
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        self.read(key, "text", Json::as_str)
    }

    /// The first option is the default.
    pub fn choice(self, key: &str, options: &[&'static str]) -> &'static str {
        let expected = format!("one of {}", options.join(", "));
        self.read(key, &expected, |json| options.iter().find(|option| json == *option)).unwrap_or(&options[0])
    }

    /// The number of one of `count` options.
    pub fn mode(self, key: &str, count: u8) -> Option<u8> {
        let expected = format!("a whole number below {count}");
        self.read(key, &expected, |json| (0..count).find(|&mode| json.as_f64() == Some(mode.into())))
    }

    pub fn number(self, key: &str, default: f32, range: RangeInclusive<f32>) -> f32 {
        self.read(key, "a number", Json::as_f64).map_or(default, |number| self.within(key, number, &range))
    }

    /// The first `N` of a list.
    pub fn numbers<const N: usize>(
        self,
        key: &str,
        default: [f32; N],
        range: RangeInclusive<f32>,
    ) -> [f32; N] {
        let parse = |json: &Json| json.as_array()?.get(..N)?.iter().map(Json::as_f64).collect();
        let numbers: Option<Vec<f64>> = self.read(key, &format!("a list of {N} numbers"), parse);
        numbers.map_or(default, |numbers| std::array::from_fn(|at| self.within(key, numbers[at], &range)))
    }

    fn within(self, key: &str, number: f64, range: &RangeInclusive<f32>) -> f32 {
        let kept = (number as f32).clamp(*range.start(), *range.end());
        if (kept - number as f32).abs() > 1e-4 {
            self.warn(format!("{key} holds {number:?}, which is out of range, so {kept} is used"));
        }
        kept
    }

    /// The texture whose index is under `key`. Warnings call it `name`.
    pub fn image(self, key: &str, name: &str) -> Option<Image> {
        // Early exporters write -1 for none.
        let index = Some(&self.json[key]).filter(|index| !index.is_null() && **index != -1)?;
        self.reader.image(index).map_err(|reason| self.warn(format!("{name} is left out: {reason}"))).ok()
    }
}

fn excerpt(json: &Json) -> String {
    json.to_string().chars().take(40).collect()
}
