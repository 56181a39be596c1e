//! For each texel of the face, how far a light can swing to the figure's left before it falls dark: 0 is
//! from the front, 0.5 from the side and 1 from behind.

use glam::{Vec2, vec2};
use image::{DynamicImage, ImageBuffer, Luma};
use rayon::prelude::*;

use super::curve::{bell, ease};
use super::head::{NOSE, half_width, point_of};

const SIDE: usize = 384;

/// Both are counter-clockwise, and on the side that is away from the light.
const NOSE_SHADOW: [Vec2; 3] = [vec2(0.0, NOSE + 19.0), vec2(-12.0, NOSE - 1.0), vec2(2.0, NOSE - 9.0)];
const CHEEK_LIGHT: [Vec2; 3] = [vec2(-46.0, -133.0), vec2(-108.0, -138.0), vec2(-66.0, -178.0)];

pub fn paint() -> DynamicImage {
    let row = |row: usize| {
        let point = move |column: usize| point_of((vec2(column as f32, row as f32) + 0.5) / SIDE as f32);
        let half_width = half_width(point(0).y).max(40.0);
        (0..SIDE).map(move |column| (threshold(point(column), half_width) * 65_535.0).round() as u16)
    };
    let texels: Vec<u16> = (0..SIDE).into_par_iter().flat_map_iter(row).collect();
    ImageBuffer::<Luma<u16>, _>::from_raw(SIDE as u32, SIDE as u32, texels)
        .expect("the size is theirs")
        .into()
}

fn threshold(at: Vec2, half_width: f32) -> f32 {
    // As on a column, the border keeps parallel to the jaw. It dips in at the eye and swells over the cheek.
    let across = (at.x / half_width).clamp(-1.0, 1.0);
    let swell = (0.16 * bell(-150.0, 45.0, at.y) - 0.08 * bell(-55.0, 50.0, at.y)) * ease(60.0, -90.0, at.x);
    let column = 0.5 + 0.5 * (across + (0.3 * across + swell) * (1.0 - across * across));
    let cheek = (0.5 - 0.025 * beyond(CHEEK_LIGHT, at)).min(0.6);
    let nose = (0.1 + 0.1 * beyond(NOSE_SHADOW, at)).max(0.04);
    soft_max(column, cheek, 0.04).min(nose).clamp(0.01, 0.99)
}

fn soft_max(a: f32, b: f32, rounding: f32) -> f32 {
    (a + b + ((a - b) * (a - b) + rounding * rounding).sqrt()) / 2.0
}

/// About how far a point is outside a triangle with rounded corners.
fn beyond(triangle: [Vec2; 3], at: Vec2) -> f32 {
    let past =
        |edge: usize| (at - triangle[edge]).perp_dot((triangle[(edge + 1) % 3] - triangle[edge]).normalize());
    soft_max(soft_max(past(0), past(1), 4.0), past(2), 4.0)
}
