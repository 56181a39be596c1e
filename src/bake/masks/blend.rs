//! Between two masks' borders, the threshold goes from one's to the other's in proportion to the distances.

use std::ops::RangeInclusive;

use half::f16;
use rayon::prelude::*;

use super::{Mask, is_lit};
use crate::bake::distance::distances;
use crate::bake::face_map::quantise;
use crate::bake::{Limits, Sweep};
use crate::document::{Problem, Progress};

/// For the rounding of a threshold that a shader works out from the light's direction.
const MARGIN: f32 = 2e-6;

/// The masks are nested, and their angles rise.
pub(super) fn blend(
    masks: &[Mask],
    angles: &[f32],
    sweep: Sweep,
    warnings: &mut Vec<Problem>,
    progress: &Progress,
) -> Result<Limits, Problem> {
    let last = &masks[masks.len() - 1];
    let mut limits: Vec<u16> =
        last.levels.iter().map(|level| if is_lit(level) { u16::MAX } else { 0 }).collect();
    let mut bands = Vec::new();
    for ([outer, inner], &[from, to]) in masks.array_windows().zip(angles.array_windows()) {
        let [low, high] = [from, to].map(|degrees| sweep.threshold(degrees));
        let too_close = |result: &str| {
            inner.file.problem(format!(
                "its angle, {to}°, is so close to the {from}° of {} that {result}",
                outer.file
            ))
        };
        let mut allowed = between(low, high, |value| f16::from_f32(value).to_f32());
        if allowed.is_empty() {
            allowed = between(low, high, |value| value);
            warnings.push(too_close("half floats, which the viewport uses, cannot tell them apart"));
        }
        if allowed.is_empty() {
            return Err(too_close("a map cannot tell them apart"));
        }
        bands.push((outer, inner, [low, high], allowed));
    }
    // Two at a time keep the cores busy between the distance transforms, for twice the memory.
    for (at, pair) in bands.chunks(2).enumerate() {
        progress.reach(0.3 + 1.4 * at as f32 / masks.len() as f32)?;
        let filled = pair.par_iter().map(|(outer, inner, [low, high], allowed)| {
            let limit =
                |share: f32| quantise(low + (high - low) * share).clamp(*allowed.start(), *allowed.end());
            Vec::from_iter(band(outer, inner).map(|(pixel, share)| (pixel as u32, limit(share))))
        });
        filled
            .collect::<Vec<_>>()
            .into_iter()
            .flatten()
            .for_each(|(pixel, limit)| limits[pixel as usize] = limit);
    }
    let (width, height) = (last.width as u32, (limits.len() / last.width) as u32);
    Ok(Limits::from_raw(width, height, limits).expect("it has a value for each pixel"))
}

/// The 16-bit values that are lit at `low` and dark at `high`, both as they are and once they are `rounded`.
fn between(low: f32, high: f32, rounded: impl Fn(f32) -> f32) -> RangeInclusive<u16> {
    let both = |stored: &u16| [f32::from(*stored) / 65_535.0, rounded(f32::from(*stored) / 65_535.0)];
    let first = (quantise(low)..=u16::MAX).find(|stored| both(stored).iter().all(|&m| m >= low + MARGIN));
    let last = (0..=quantise(high)).rfind(|stored| both(stored).iter().all(|&m| m < high - MARGIN));
    first.unwrap_or(u16::MAX)..=last.unwrap_or(0)
}

/// The pixels that are lit in `outer` and dark in `inner`, each with how far it is from the first border
/// to the second.
fn band(outer: &Mask, inner: &Mask) -> impl Iterator<Item = (usize, f32)> {
    let pixels =
        || (0..outer.levels.len()).filter(|&at| is_lit(&outer.levels[at]) && !is_lit(&inner.levels[at]));
    let (to_dark, to_light) = rayon::join(
        || distances(&outer.levels, outer.width, |level| !is_lit(level)),
        || distances(&inner.levels, inner.width, is_lit),
    );
    let farthest = match (&to_dark, &to_light) {
        (Some(only), None) | (None, Some(only)) => pixels().map(|at| only[at]).fold(1.0, f32::max),
        _ => 1.0,
    };
    pixels().map(move |at| {
        let share = match (&to_dark, &to_light) {
            (Some(to_dark), Some(to_light)) => to_dark[at] / (to_dark[at] + to_light[at]),
            (Some(to_dark), None) => to_dark[at] / farthest,
            (None, Some(to_light)) => 1.0 - to_light[at] / farthest,
            (None, None) => 0.5,
        };
        (at, share)
    })
}
