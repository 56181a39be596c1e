//! The exact Euclidean distance transform, in linear time (Meijster, Roerdink and Hesselink, 2000).

use glam::U16Vec2;
use rayon::prelude::*;

/// Farther from every row than any two pixels of a picture are from each other.
const NO_ROW: u16 = u16::MAX;

/// For each pixel, row by row, the nearest one that is a seed. `None` if none is.
///
/// A side has at most [`crate::value::MOST_PIXELS_A_SIDE`] pixels.
pub fn nearest_seeds<T>(pixels: &[T], width: usize, is_seed: impl Fn(&T) -> bool) -> Option<Vec<U16Vec2>> {
    let rows = nearest_in_columns(pixels, width, is_seed);
    if rows.iter().take(width).all(|&row| row == NO_ROW) {
        return None;
    }
    let mut nearest = vec![U16Vec2::ZERO; pixels.len()];
    let lines = nearest.par_chunks_mut(width).zip(rows.par_chunks(width)).enumerate();
    lines.for_each_init(Vec::new, |envelope, (y, (nearest, rows))| {
        nearest_across_columns(y as i64, rows, envelope, nearest);
    });
    Some(nearest)
}

/// For each pixel, the distance from its centre to that of the nearest seed.
pub fn distances<T>(pixels: &[T], width: usize, is_seed: impl Fn(&T) -> bool) -> Option<Vec<f32>> {
    let nearest = nearest_seeds(pixels, width, is_seed)?;
    let mut distances = Vec::with_capacity(nearest.len());
    for (y, line) in (0..).zip(nearest.chunks(width)) {
        let to_seed = |(x, seed): (usize, &U16Vec2)| seed.as_ivec2().distance_squared([x as i32, y].into());
        distances.extend(line.iter().enumerate().map(|pixel| (to_seed(pixel) as f32).sqrt()));
    }
    Some(distances)
}

/// For each pixel, the row of the nearest seed in its column. Both sweeps go along rows, for the cache's sake.
fn nearest_in_columns<T>(pixels: &[T], width: usize, is_seed: impl Fn(&T) -> bool) -> Vec<u16> {
    let mut rows = Vec::with_capacity(pixels.len());
    let mut last = vec![NO_ROW; width];
    for (y, line) in (0..).zip(pixels.chunks(width)) {
        last.iter_mut().zip(line).for_each(|(last, pixel)| *last = if is_seed(pixel) { y } else { *last });
        rows.extend_from_slice(&last);
    }
    for (y, line) in rows.chunks_mut(width).enumerate().rev() {
        for (row, below) in line.iter_mut().zip(&mut last) {
            *row = if below.abs_diff(y as u16) < row.abs_diff(y as u16) { *below } else { *row };
            *below = *row;
        }
    }
    rows
}

/// The squared distance to one column's seed, along a row: `x² − 2·x·column + constant`.
struct Parabola {
    column: i64,
    constant: i64,
    /// The first `x` at which it is the lowest.
    start: i64,
}

fn nearest_across_columns(y: i64, rows: &[u16], envelope: &mut Vec<Parabola>, nearest: &mut [U16Vec2]) {
    envelope.clear();
    for (column, &row) in (0..).zip(rows).filter(|(_, row)| **row != NO_ROW) {
        let constant = column * column + (i64::from(row) - y).pow(2);
        let crossing = |other: &Parabola| (constant - other.constant, 2 * (column - other.column));
        let is_hidden = |other: &mut Parabola| {
            let (rise, slope) = crossing(other);
            rise < other.start * slope
        };
        while envelope.pop_if(is_hidden).is_some() {}
        let start = envelope.last().map(crossing).map_or(0, |(rise, slope)| rise / slope + 1);
        if start < rows.len() as i64 {
            envelope.push(Parabola { column, constant, start });
        }
    }
    let mut end = nearest.len();
    for &Parabola { column, start, .. } in envelope.iter().rev() {
        nearest[start as usize..end].fill(U16Vec2::new(column as u16, rows[column as usize]));
        end = start as usize;
    }
}
