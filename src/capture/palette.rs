//! A picture in 256 colours. A quantiser alone would shift a toon's flat colours, and differently in each
//! frame, so the commonest are kept exactly and it only places the rest.

use color_quant::NeuQuant;
use image::RgbaImage;
use rustc_hash::FxHashMap;

const CLEAR: u8 = 255;
const MOST_EXACT: usize = 64;

pub fn frame(picture: &RgbaImage) -> gif::Frame<'static> {
    let solid = |pixel: &image::Rgba<u8>| (pixel[3] >= 128).then_some([pixel[0], pixel[1], pixel[2]]);
    let mut counts: FxHashMap<[u8; 3], usize> = FxHashMap::default();
    picture.pixels().filter_map(solid).for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors: Vec<[u8; 3]> = counts.keys().copied().collect();
    colors.sort_by_key(|color| (std::cmp::Reverse(counts[color]), *color));

    let mut palette = colors.clone();
    if colors.len() > usize::from(CLEAR) {
        palette.truncate(MOST_EXACT);
        // Enough of each to weigh it, without the time growing with the picture.
        let samples =
            colors[MOST_EXACT..].iter().flat_map(|color| std::iter::repeat_n(color, counts[color].min(8)));
        let samples: Vec<u8> = samples.flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let every = (samples.len() / 100_000).clamp(1, 30) as i32;
        palette.extend(
            NeuQuant::new(every, usize::from(CLEAR) - MOST_EXACT, &samples).color_map_rgb().as_chunks().0,
        );
    }
    let nearest = |color: [u8; 3]| {
        let distance = |other: &[u8; 3]| {
            color.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>()
        };
        (0..).zip(&palette).min_by_key(|(_, other)| distance(other)).map_or(CLEAR, |(index, _)| index)
    };
    let index_of: FxHashMap<[u8; 3], u8> = colors.into_iter().map(|color| (color, nearest(color))).collect();
    let indices: Vec<u8> =
        picture.pixels().map(|pixel| solid(pixel).map_or(CLEAR, |color| index_of[&color])).collect();

    palette.resize(256, [0; 3]);
    let clear = indices.contains(&CLEAR).then_some(CLEAR);
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    let frame = gif::Frame::from_palette_pixels(width, height, indices, palette.into_flattened(), clear);
    gif::Frame { dispose: gif::DisposalMethod::Background, ..frame }
}
