//! `.shad` files: 32 greys from 0 to 1 as text, darkest first.

use image::{DynamicImage, ImageBuffer};

use crate::document::text::excerpt;
use crate::document::{Problem, Source};

const GREYS: usize = 32;
const MOST_MIB: u64 = 1;

/// As one row of 16-bit texels.
pub fn read(source: &Source) -> Result<DynamicImage, Problem> {
    let text = source.read_text(MOST_MIB)?.replace("\r\n", "\n");
    let mut greys = Vec::new();
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        for word in line.split_whitespace() {
            let problem = |message: String| source.problem(message).on_line(number);
            // There is one number to a word, so a comma in it is a decimal point.
            let grey = word.replace(',', ".").parse::<f32>().ok().filter(|grey| (0.0..=1.0).contains(grey));
            let grey =
                grey.ok_or_else(|| problem(format!("{:?} is not a grey from 0 to 1", excerpt(word))))?;
            if greys.len() == GREYS {
                return Err(problem(format!("a .shad file has {GREYS} greys, and this is one more")));
            }
            greys.push((grey * 65_535.0).round() as u16);
        }
    }
    let count = greys.len();
    let row = ImageBuffer::from_raw(GREYS as u32, 1, greys).map(DynamicImage::ImageLuma16);
    row.ok_or_else(|| source.problem(format!("has {count} greys, and a .shad file has {GREYS}")))
}
