//! Each mask's light must lie within that of the one before, since a texel falls into shadow only once.

use glam::UVec2;

use super::{Mask, in_counting_order, is_lit};
use crate::bake::distance::distances;
use crate::document::Problem;

/// How far an edge that two masks share may stray: one pixel, or this share of a large mask's width.
const STRAY_PIXELS: f32 = 1.5;
const STRAY_SHARE: f32 = 1.0 / 800.0;
/// Noise moves a soft edge far, but changes its levels by less than this.
const NOISE: u8 = 40;

/// Mends the two slips that leave no doubt. Any other order is left for [`nest`] to report.
pub(super) fn put_in_order(masks: &mut [Mask], warnings: &mut Vec<Problem>) {
    let areas: Vec<usize> = masks.iter().map(Mask::lit_area).collect();
    let is_steady = areas.is_sorted() || areas.iter().rev().is_sorted();
    let mut paths: Vec<_> = masks.iter().map(|mask| mask.file.path()).collect();
    paths.sort();
    if !is_steady && !paths.is_sorted_by_key(|path| in_counting_order(path)) {
        masks.sort_by_cached_key(|mask| in_counting_order(mask.file.path()));
        warnings
            .push(Problem::new("the masks are taken in the order of their numbers, so 2 comes before 10"));
    }
    if let [first, .., last] = masks
        && first.lit_area() < last.lit_area()
    {
        warnings.push(Problem::new(format!(
            "the masks run from dark to light, so they are taken in reverse, from {} to {}; \
             if black stands for light, say what is lit",
            last.file, first.file
        )));
        masks.reverse();
    }
}

/// Darkens stray pixels along shared edges, and reports all other light that comes back.
pub(super) fn nest(masks: &mut [Mask], warnings: &mut Vec<Problem>) -> Result<(), Vec<Problem>> {
    let problems: Vec<Problem> =
        masks.array_windows().filter_map(|[earlier, later]| relit(earlier, later)).collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    for at in 1..masks.len() {
        let [before, mask] = masks.get_disjoint_mut([at - 1, at]).expect("both are there");
        let area = mask.lit_area();
        mask.levels.iter_mut().zip(&before.levels).for_each(|(level, before)| *level = *before.min(level));
        let strays = area - mask.lit_area();
        if strays > 0 {
            warnings.push(mask.file.problem(format!(
                "along an edge, {} where {} is dark, and taken as dark",
                lit_pixels(strays),
                before.file
            )));
        }
    }
    match masks {
        [first, .., last] if first.lit_area() == last.lit_area() => Err(Problem::new(format!(
            "the masks from {} to {} are all alike, so no shadow moves",
            first.file, last.file
        ))
        .into()),
        _ => Ok(()),
    }
}

fn relit(before: &Mask, mask: &Mask) -> Option<Problem> {
    let comes_back = |at: &usize| {
        let (old, new) = (before.levels[*at], mask.levels[*at]);
        is_lit(&new) && !is_lit(&old) && new - old > NOISE
    };
    let mut pixels: Vec<usize> = (0..mask.levels.len()).filter(comes_back).collect();
    if pixels.is_empty() {
        return None;
    }
    let (to_light, reach) = (distances(&before.levels, mask.width, is_lit), mask.width as f32 * STRAY_SHARE);
    pixels.retain(|&at| to_light.as_ref().is_none_or(|distances| distances[at] > reach.max(STRAY_PIXELS)));
    let places = || pixels.iter().map(|at| UVec2::new((at % mask.width) as u32, (at / mask.width) as u32));
    let (low, high) = (places().reduce(UVec2::min)?, places().reduce(UVec2::max)?);
    Some(mask.file.problem(format!(
        "is not nested in {}: {} where that earlier mask is dark, within x {} to {} and y {} to {} from the top left",
        before.file,
        lit_pixels(pixels.len()),
        low.x,
        high.x,
        low.y,
        high.y
    )))
}

fn lit_pixels(count: usize) -> String {
    if count == 1 { "1 pixel is lit".into() } else { format!("{count} pixels are lit") }
}
