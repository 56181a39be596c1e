//! Writing what was baked, and never over what it was baked from.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::DynamicImage;

use crate::document::{Problem, Source, write_atomically};

/// In a PNG's `Software` text, so that a map which was saved among its masks is not taken for one.
const MARK: &str = "celgraph bake";

pub fn check_output(path: &Path, extensions: &[&str], inputs: &[Source]) -> Result<(), Problem> {
    let is_named = |wanted: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let message = if inputs.iter().any(|input| input.is_file_at(path)) {
        "is an input of this bake, so it is not overwritten".to_owned()
    } else if !extensions.iter().any(is_named) {
        format!("the name must end in .{}", extensions.join(" or ."))
    } else {
        return Ok(());
    };
    Err(Problem::new(message).in_file(path.display()))
}

/// Grey and RGB keep 16 bits. Anything else becomes RGBA in 8.
pub fn save_png(path: &Path, image: &DynamicImage) -> Result<(), Problem> {
    use png::{BitDepth, ColorType};
    let big_endian = |values: &[u16]| values.iter().flat_map(|value| value.to_be_bytes()).collect();
    let (color, depth, bytes): (_, _, Vec<u8>) = match image {
        DynamicImage::ImageLuma16(grey) => (ColorType::Grayscale, BitDepth::Sixteen, big_endian(grey)),
        DynamicImage::ImageRgb16(rgb) => (ColorType::Rgb, BitDepth::Sixteen, big_endian(rgb)),
        other => (ColorType::Rgba, BitDepth::Eight, other.to_rgba8().into_raw()),
    };
    write_atomically(path, |file| {
        let mut encoder = png::Encoder::new(file, image.width(), image.height());
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk("Software".into(), MARK.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    })
}

/// Whether [`save_png`] wrote it.
pub(super) fn is_baked(path: &Path) -> bool {
    let reader =
        File::open(path).ok().and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    reader.is_some_and(|reader| reader.info().uncompressed_latin1_text.iter().any(|chunk| chunk.text == MARK))
}
