//! From pictures, however they were painted, to how lit each pixel is.

use std::path::PathBuf;

use image::GrayAlphaImage;
use rayon::prelude::*;

use super::{Mask, is_lit};
use crate::document::{Problem, Source};
use crate::value::Picture;

/// Greys that are closer than this are one colour with noise.
const LEAST_CONTRAST: u8 = 48;

/// What stands for light in a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lit {
    White,
    Black,
    Opaque,
    /// And white, so that shadow can be painted on an empty layer.
    Transparent,
}

impl Lit {
    pub const ALL: [Self; 4] = [Self::White, Self::Black, Self::Opaque, Self::Transparent];

    pub fn name(self) -> &'static str {
        ["white", "black", "opaque", "transparent"][self as usize]
    }

    fn level(self, &[grey, alpha]: &[u8; 2]) -> u8 {
        match self {
            Self::White => grey.min(alpha),
            Self::Black => (!grey).min(alpha),
            Self::Opaque => alpha,
            Self::Transparent => grey.max(!alpha),
        }
    }
}

fn pixels(picture: &GrayAlphaImage) -> &[[u8; 2]] {
    picture.as_chunks().0
}

pub(super) fn read(
    files: &[PathBuf],
    lit: Option<Lit>,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Mask>, Vec<Problem>> {
    let files: Vec<Source> = files.iter().cloned().map(Source::File).collect();
    let loaded: Vec<_> = files
        .par_iter()
        .map(|file| Ok::<_, Problem>(Picture::load(file)?.image.into_luma_alpha8()))
        .collect();
    let mut problems: Vec<Problem> =
        loaded.iter().filter_map(|picture| picture.as_ref().err().cloned()).collect();
    let mut pictures: Vec<GrayAlphaImage> = loaded.into_iter().flatten().collect();
    if problems.is_empty() {
        problems = odd_sizes(&files, &pictures);
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    stretch_contrast(&mut pictures);
    let lit = lit.unwrap_or_else(|| {
        let guess = guess_lit(&pictures);
        if guess != Lit::White {
            warnings.push(Problem::new(format!(
                "the masks differ in their alpha, and {} is taken as lit; if it is not, say what is lit",
                guess.name()
            )));
        }
        guess
    });
    let mask = |(file, picture): (Source, GrayAlphaImage)| Mask {
        file,
        width: picture.width() as usize,
        levels: pixels(&picture).iter().map(|pixel| lit.level(pixel)).collect(),
    };
    Ok(files.into_iter().zip(pictures).map(mask).collect())
}

/// Blames those whose size is not the most common one.
fn odd_sizes(files: &[Source], pictures: &[GrayAlphaImage]) -> Vec<Problem> {
    let sizes: Vec<(u32, u32)> = pictures.iter().map(GrayAlphaImage::dimensions).collect();
    let others = |at: &usize| sizes.iter().filter(|size| **size != sizes[*at]).count();
    let usual = (0..sizes.len()).min_by_key(others).unwrap_or(0);
    let odd = files.iter().zip(&sizes).filter(|(_, size)| **size != sizes[usual]);
    odd.map(|(file, (width, height))| {
        let (other, (usual_width, usual_height)) = (&files[usual], sizes[usual]);
        file.problem(format!(
            "is {width}x{height} pixels, and {other} is {usual_width}x{usual_height}; all masks need one size"
        ))
    })
    .collect()
}

/// Puts the edge halfway between the two colours that were painted with, which need not be black and white.
fn stretch_contrast(pictures: &mut [GrayAlphaImage]) {
    let shown = pictures.iter().flat_map(pixels).filter(|[_, alpha]| *alpha == u8::MAX);
    let (low, high) = shown.fold((u8::MAX, 0), |(low, high), &[grey, _]| (grey.min(low), grey.max(high)));
    if (LEAST_CONTRAST..u8::MAX).contains(&high.saturating_sub(low)) {
        let stretched: [u8; 256] = std::array::from_fn(|grey| {
            ((grey as f32 - f32::from(low)) * 255.0 / f32::from(high - low)).round() as u8
        });
        let all = pictures.iter_mut().flat_map(GrayAlphaImage::pixels_mut);
        all.for_each(|pixel| pixel[0] = stretched[usize::from(pixel[0])]);
    }
}

/// The reading that tells the masks apart best. Black on transparency is painted shadow or a mask in the
/// alpha, and only the order can tell which.
fn guess_lit(pictures: &[GrayAlphaImage]) -> Lit {
    if pictures.iter().flat_map(pixels).all(|[_, alpha]| is_lit(alpha)) {
        return Lit::White;
    }
    let merit = |lit: &Lit| {
        let area = |picture| pixels(picture).iter().filter(|pixel| is_lit(&lit.level(pixel))).count();
        let mut areas: Vec<usize> = pictures.iter().map(area).collect();
        let shrinks = areas.first() >= areas.last();
        areas.sort_unstable();
        areas.dedup();
        (areas.len(), areas[areas.len() - 1] - areas[0], shrinks)
    };
    // The last of equals wins.
    [Lit::Opaque, Lit::Transparent, Lit::White].into_iter().max_by_key(merit).unwrap_or(Lit::White)
}
