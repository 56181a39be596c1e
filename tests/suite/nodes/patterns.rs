use glam::{Vec2, Vec3, vec2};
use tempfile::TempDir;

use super::{At, Linear, at, facing, from_distance, image, sloping, walls};
use crate::support::{Set, rgb};

/// The red of a wall that fills a picture 1080 high, in the colour of the node `it`.
fn field(text: &str) -> Vec<f32> {
    let mut set = Set::of(&walls(&[[[-1.0, 0.0], [1.0, 0.0]]]), &from_distance(0.2));
    Linear::drawn(&format!("{text}; surface color=@it"), &mut set, [256, 1080])
        .texels
        .iter()
        .map(|texel| texel.x)
        .collect()
}

fn mean(values: &[f32]) -> f32 {
    (values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64) as f32
}

#[test]
fn strokes_are_as_wide_as_asked_and_fade_to_their_mean() {
    for (x, ink) in [(4.5, 1.0), (5.0, 0.5), (2.5, 0.0)] {
        sloping(vec2(x, 0.0), 1.0).has("uv; hatching angle=0 at=@uv", ink);
        sloping(vec2(x, 0.0), 1.0).has("uv; hatching angle=0 width=0 at=@uv", 0.0);
    }
    sloping(vec2(0.0, 0.0), 1.0).has("uv; hatching width=8 at=@uv", 1.0);
    sloping(vec2(4.0, 0.0), 5.0).has("uv; hatching angle=0 at=@uv", 0.25);
    assert!((mean(&field("it: hatching")) - 0.25).abs() < 0.005);
}

#[test]
fn layers_of_hatching_come_in_as_the_tone_darkens() {
    // On a stroke of just one layer each.
    let root = 2_f32.sqrt();
    let on_layer = [
        Vec2::splat(6.0 * root),
        vec2(-2.0, 2.0) * root + Vec2::splat(1.0),
        Vec2::splat(4.0) + vec2(0.0, 8.0 * root),
    ];
    for (tone, layers) in [(0.8, 0), (0.6, 1), (0.3, 2), (0.2, 3)] {
        for (layer, point) in on_layer.into_iter().enumerate() {
            sloping(point, 1.0)
                .has(&format!("uv; cross_hatching tone={tone} at=@uv"), f32::from(layer < layers));
        }
    }
    let folder = TempDir::new().unwrap();
    let [light, dark] = [[204, 153, 102, 255], [51, 0, 0, 255]].map(|texel| image(&folder, &[&[texel]], ""));
    for (tone, paper) in [(1.0, 1.0), (0.75, 0.7), (1.0 / 3.0, 0.2), (0.0, 0.0)] {
        at().has(&format!("hatch_textures tone={tone} light={light} dark={dark}"), 1.0 - paper);
    }
}

#[test]
fn halftone_dots_cover_what_their_formula_says() {
    for (x, y, spot) in [(0.0, 0.0, 1.0), (2.0, 0.0, 0.75), (4.0, 4.0, 0.0)] {
        at().has(&format!("halftone angle=0 at={x},{y} -> spot"), spot);
    }
    for (tone, area) in [(0.0, 1.0), (0.25, 0.815), (0.5, 0.5), (0.75, 0.185), (1.0, 0.0)] {
        let inked = mean(&field(&format!("it: halftone tone={tone} cell=16")));
        assert!((inked - area).abs() <= 0.005, "{tone}: {inked}");
    }
}

#[test]
fn dither_and_stipple_follow_the_tone() {
    assert_eq!(mean(&field("it: dither tone=0.25 cell=1")), 0.25);
    let inked = [1.0, 0.75, 0.5, 0.25, 0.0].map(|tone| mean(&field(&format!("it: stipple tone={tone}"))));
    assert!(inked[0] == 0.0 && inked.is_sorted() && inked[4] > 0.9, "{inked:?}");
}

#[test]
fn noise_is_smooth_even_and_within_its_range() {
    at().has("noise detail=1 scale=1 at=3,-2,5", 0.5);
    let clouds = field("space: pattern_space; it: noise at=@space.unit scale=40 offset=0.3");
    let largest_step = clouds
        .chunks(256)
        .flat_map(|row| row.windows(2))
        .map(|pair| (pair[0] - pair[1]).abs())
        .fold(0.0, f32::max);
    assert!((mean(&clouds) - 0.5).abs() < 0.02 && largest_step < 0.08, "{largest_step}");
    assert!(clouds.iter().any(|&x| x < 0.25) && clouds.iter().any(|&x| x > 0.75));
    let random = field("screen_position; it: random seed=@screen_position low=1 high=3");
    assert!((mean(&random) - 2.0).abs() < 0.01 && random.iter().all(|x| (1.0..=3.0).contains(x)));
    let paper = field("it: paper strength=0.5");
    assert!(paper.iter().all(|x| (0.5..=1.0).contains(x)) && (mean(&paper) - 0.85).abs() < 0.03);
    let moved = field("screen_position; warp amount=3; it: distance a=@warp b=@screen_position");
    assert!(moved.iter().all(|&x| x <= 3.0 * 2_f32.sqrt()) && mean(&moved) > 0.5);
}

#[test]
fn cells_shapes_and_squares() {
    at().has("voronoi randomness=0 scale=1 at=0.8,0.5,0.5", 0.3);
    at().has("voronoi randomness=0 scale=1 at=0.8,0.5,0.5 -> border", 0.4);
    at().has("shape sides=2 size=1,1 uv=0.65,0.7 -> distance", 0.5);
    at().has("shape sides=4 size=1,1 uv=0.6,0.3 -> distance", 0.6);
    at().has("shape sides=4 size=1,1 spikes=0.5 uv=0.75,0.25", 0.0);
    for (point, value) in [(vec2(30.0, 30.0), 0.0), (vec2(94.0, 30.0), 1.0), (vec2(94.0, 94.0), 0.0)] {
        sloping(point, 1.0).has("uv; checker at=@uv", value);
    }
}

#[test]
fn patterns_lie_on_the_screen_in_uv_space_or_on_three_planes() {
    let point = At { uv: vec2(0.25, 0.5), ..at() };
    point.has("pattern_space scale=2 -> unit", [1.0, 1.0]);
    point.has("pattern_space space=uv -> unit", [0.25, 0.5]);
    point.has("pattern_space space=follow -> unit", Vec2::ZERO.to_array());

    let folder = TempDir::new().unwrap();
    let map = image(&folder, &[&[rgb(0xff0000), rgb(0x00ff00)]], "filter:Nearest");
    // From +Z, u grows with x. From +X, it falls with z.
    at().has(&format!("triplanar map={map} scale=1 at=0.2,0,0.2"), Vec3::Y.to_array());
    facing(0.8).has(&format!("triplanar map={map} scale=1 sharpness=2 at=0.2,0,0.2"), [0.36, 0.64, 0.0]);
}
