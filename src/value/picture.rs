use std::borrow::Cow;
use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits};

use super::shade_table;
use crate::document::{Problem, Source};

/// The limit for textures and for renders.
pub const MOST_PIXELS_A_SIDE: u32 = 16_384;
const MOST_MIB: u64 = 2_048;

/// How a picture is held on the device. The renderer follows it, and an export passes it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Bytes,
    SrgbBytes,
    /// Always linear.
    HalfFloats,
}

/// A decoded image file.
pub struct Picture {
    pub image: DynamicImage,
    /// The file itself, if it is a PNG.
    png: Option<Cow<'static, [u8]>>,
}

impl Picture {
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif", "shad"];

    pub fn load(source: &Source) -> Result<Self, Problem> {
        if source.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shad")) {
            return shade_table::read(source).map(Self::from);
        }
        let bytes = source.read_bytes(MOST_MIB)?;
        let picture = Self::decode(&bytes, source.path()).map_err(|reason| source.problem(reason))?;
        let is_png = image::guess_format(&bytes).is_ok_and(|format| format == ImageFormat::Png);
        Ok(Self { png: is_png.then_some(bytes), ..picture })
    }

    /// By its header alone. 0 for an image that decoding will refuse.
    pub fn declared_pixels(image: impl BufRead + Seek, name: &Path) -> u64 {
        let size = reader_of(image, name).and_then(|reader| reader.into_dimensions().ok());
        let size = size.filter(|&(width, height)| width.max(height) <= MOST_PIXELS_A_SIDE);
        size.map_or(0, |(width, height)| u64::from(width) * u64::from(height))
    }

    /// The error completes a sentence that starts with the image's name.
    pub fn decode(bytes: &[u8], name: &Path) -> Result<Self, String> {
        let mut reader =
            reader_of(Cursor::new(bytes), name).ok_or("is not a PNG, JPEG, WebP, TGA, BMP or GIF image")?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MOST_PIXELS_A_SIDE);
        limits.max_image_height = Some(MOST_PIXELS_A_SIDE);
        limits.max_alloc = Some(MOST_MIB << 20);
        reader.limits(limits);
        let image = reader.decode().map_err(|error| match error {
            ImageError::Limits(_) => {
                format!("is larger than the limit of {MOST_PIXELS_A_SIDE} pixels a side")
            }
            error => format!("is not a readable image: {error}"),
        })?;
        if image.width() == 0 || image.height() == 0 {
            return Err("has no pixels".into());
        }
        Ok(image.into())
    }

    /// More than 8 bits a channel are kept, which a face map needs.
    pub fn storage(&self, is_data: bool) -> Storage {
        let color = self.image.color();
        if color.bytes_per_pixel() > color.channel_count() {
            Storage::HalfFloats
        } else if is_data {
            Storage::Bytes
        } else {
            Storage::SrgbBytes
        }
    }

    pub fn into_png(self) -> Result<Vec<u8>, Problem> {
        if let Some(png) = self.png {
            return Ok(png.into_owned());
        }
        let mut png = Cursor::new(Vec::new());
        self.image.write_to(&mut png, ImageFormat::Png).map_err(Problem::new)?;
        Ok(png.into_inner())
    }
}

fn reader_of<R: BufRead + Seek>(image: R, name: &Path) -> Option<ImageReader<R>> {
    let mut reader = ImageReader::new(image);
    // TGA has no signature, so only its extension tells.
    if let Ok(format) = ImageFormat::from_path(name) {
        reader.set_format(format);
    }
    reader
        .with_guessed_format()
        .ok()
        .filter(|reader| reader.format().is_some_and(|own| own.reading_enabled()))
}

impl From<DynamicImage> for Picture {
    fn from(image: DynamicImage) -> Self {
        Self { image, png: None }
    }
}
