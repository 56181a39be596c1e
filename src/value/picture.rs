use std::borrow::Cow;
use std::io::Cursor;

use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits};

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
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let bytes = source.read_bytes(MOST_MIB)?;
        // TGA has no signature, so only its extension tells.
        let format = image::guess_format(&bytes)
            .or_else(|_| ImageFormat::from_path(source.path()))
            .ok()
            .filter(ImageFormat::reading_enabled)
            .ok_or_else(|| source.problem("is not a PNG, JPEG, TGA, BMP or GIF image"))?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MOST_PIXELS_A_SIDE);
        limits.max_image_height = Some(MOST_PIXELS_A_SIDE);
        limits.max_alloc = Some(MOST_MIB << 20);
        let mut reader = ImageReader::with_format(Cursor::new(&bytes), format);
        reader.limits(limits);
        let image = reader.decode().map_err(|error| match error {
            ImageError::Limits(_) => {
                source.problem(format!("is larger than the limit of {MOST_PIXELS_A_SIDE} pixels a side"))
            }
            error => source.problem(format!("is not a readable image: {error}")),
        })?;
        if image.width() == 0 || image.height() == 0 {
            return Err(source.problem("has no pixels"));
        }
        Ok(Self { image, png: (format == ImageFormat::Png).then_some(bytes) })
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

impl From<DynamicImage> for Picture {
    fn from(image: DynamicImage) -> Self {
        Self { image, png: None }
    }
}
