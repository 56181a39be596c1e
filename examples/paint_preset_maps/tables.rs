//! The ramps, palettes, matcaps and hatching that nodes read until they are given others.

use std::f32::consts::TAU;
use std::path::Path;

use glam::{Vec2, Vec3, vec2, vec3};
use image::{ImageBuffer, ImageResult, Rgb, Rgba};

use crate::{bytes, hex, supersampled, zigzag};

/// Warm and cool runs from dark to light, for pixel art.
const PALETTE: [u32; 32] = [
    0x1f1633, 0x3b2d56, 0x5f5282, 0x8f86b0, 0xc3bdd9, 0xdfe3ee, 0xffffff, 0xfff0d9, 0xffd2b0, 0xeea48f,
    0xc2747f, 0x8a4a62, 0x6e2048, 0xc22e55, 0xf25c5c, 0xff93a8, 0xf58b3c, 0xffc14d, 0xffec8a, 0xb5763f,
    0x6f4435, 0x1f5a52, 0x36995c, 0x92d45f, 0x1f8c99, 0x4cd1c2, 0xaef2e4, 0x2b3f94, 0x3f7de0, 0x86c3ff,
    0x7d45b8, 0xc28cf0,
];
const GREENS: [u32; 4] = [0x1b3326, 0x41694a, 0x93b562, 0xe2f0b6];
const HATCH_SIDE: u32 = 256;

pub fn paint(folder: &Path) -> ImageResult<()> {
    let save = |name: &str, [width, height]: [u32; 2], paint: &dyn Fn(Vec2) -> Vec3| {
        let size = vec2(width as f32, height as f32);
        ImageBuffer::from_fn(width, height, |x, y| bytes(supersampled(x, y, size, paint)))
            .save(folder.join(name))
    };
    save("palette.png", [32, 1], &|uv| hex(PALETTE[(uv.x * 32.0) as usize]))?;
    save("four_greens.png", [4, 1], &|uv| hex(GREENS[(uv.x * 4.0) as usize]))?;
    let banded = [
        (0.0, 0x8f84cc),
        (0.3, 0xa790d6),
        (0.31, 0xc9a6dc),
        (0.5, 0xdcb0dc),
        (0.55, 0xffb3a8),
        (0.57, 0xffd9b8),
        (0.575, 0xfff6ee),
        (0.9, 0xffffff),
    ];
    save("ramp.png", [256, 1], &|uv| gradient(&banded, uv.x))?;
    save("ramp_2d.png", [256, 64], &fading_detail)?;
    save("ramp_rows.png", [256, 20], &ramp_rows)?;
    let two_steps = |[deep, shade, edge]: [u32; 3]| {
        [(0.0, deep), (0.15, deep), (0.2, shade), (0.6, shade), (0.645, edge), (0.655, 0xffffff)]
    };
    save("warm_ramp.png", [256, 1], &|uv| gradient(&two_steps([0xb58aa6, 0xe6bcc2, 0xffb8a0]), uv.x))?;
    save("cool_ramp.png", [256, 1], &|uv| gradient(&two_steps([0x7f86c2, 0xb0b8e8, 0xd6b8f0]), uv.x))?;
    save("matcap.png", [256, 256], &cartoon_metal)?;

    let ring = |x, y| {
        let alpha = supersampled(x, y, Vec2::splat(256.0), |uv| Vec3::splat(angel_ring(uv))).x;
        let Rgb([r, g, b]) = bytes(Vec3::splat(celgraph::value::encode_srgb(alpha)));
        Rgba([r, g, b, (alpha * 255.0).round() as u8])
    };
    ImageBuffer::from_fn(256, 256, ring).save(folder.join("angel_ring.png"))?;
    let layers = hatching();
    for (name, first) in [("hatch_light.png", 0), ("hatch_dark.png", 3)] {
        let texel = |x: u32, y: u32| {
            bytes(Vec3::from_array([0, 1, 2].map(|at| layers[first + at][(y * HATCH_SIDE + x) as usize])))
        };
        ImageBuffer::from_fn(HATCH_SIDE, HATCH_SIDE, texel).save(folder.join(name))?;
    }
    Ok(())
}

fn gradient(stops: &[(f32, u32)], x: f32) -> Vec3 {
    let blend = |color: Vec3, pair: &[(f32, u32)]| {
        color.lerp(hex(pair[1].1), ((x - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0))
    };
    stops.windows(2).fold(hex(stops[0].1), blend)
}

/// Three crisp bands at the top, which melt into a pale glow towards the bottom.
fn fading_detail(uv: Vec2) -> Vec3 {
    let blur = 0.008 + 0.3 * uv.y * uv.y;
    let stops = [
        (0.3 - blur, 0x9a8ad6),
        (0.3 + blur, 0xdcb6e2),
        (0.62 - blur.min(0.01), 0xdcb6e2),
        (0.62 + blur, 0xffffff),
    ];
    gradient(&stops, uv.x).lerp(hex(0xfff0e0), uv.y.powi(5))
}

/// Day above and night below. Each row ends in a band of stronger colour, just before the light.
fn ramp_rows(uv: Vec2) -> Vec3 {
    let day = [
        [0xe8b6b8, 0xffb09a],
        [0xdcb4d2, 0xffb4ae],
        [0xbfb4dc, 0xe6bce0],
        [0xc9a88f, 0xf2c27d],
        [0xd0b8d6, 0xf7c0c4],
    ];
    let [shade, edge] = day[(uv.y * 10.0) as usize % 5];
    let color = gradient(&[(0.25, shade), (0.8, edge), (1.0, edge)], uv.x);
    if uv.y < 0.5 { color } else { color * vec3(0.72, 0.8, 1.0) + vec3(0.0, 0.0, 0.08) }
}

/// Sky above a dark horizon, warm ground below, a glint and a bright edge.
fn cartoon_metal(uv: Vec2) -> Vec3 {
    let point = (uv - 0.5) * 2.0;
    let height = point.y - 0.18 + 0.22 * point.x * point.x - 0.12 * point.x;
    let bands = [
        (-0.75, 0xd9c6d6),
        (-0.3, 0xf7f2f5),
        (-0.02, 0xffffff),
        (0.0, 0x8f5f85),
        (0.2, 0xa3769a),
        (0.215, 0xc9a0b8),
        (0.6, 0xe6c2c2),
        (0.615, 0xffe6d2),
    ];
    let is_glint = ((point - vec2(-0.38, -0.48)) / vec2(0.2, 0.16)).length() < 1.0;
    let is_far_side = (point - vec2(-0.3, -0.1)).length() > 1.08 && point.length() < 0.93;
    match gradient(&bands, height) {
        _ if is_glint => Vec3::ONE,
        color if is_far_side => color * hex(0xcfaed4),
        color => color,
    }
}

/// A jagged band that thins out to both sides.
fn angel_ring(uv: Vec2) -> f32 {
    let side = (2.0 * uv.x - 1.0).abs();
    let spikes = zigzag(uv.x * 14.0).powi(3) * (0.65 + 0.35 * (uv.x * 4.0 * TAU).cos());
    f32::from((uv.y - 0.24).abs() < (0.008 + 0.03 * spikes) * (1.0 - side.powi(3) / 0.5))
}

/// Six tiles of pencil strokes. Each adds strokes to the one before until it is dark enough.
fn hatching() -> Vec<Vec<f32>> {
    let (side, mut random) = (HATCH_SIDE as i32, fastrand::Rng::with_seed(7));
    let mut paper = vec![1.0_f32; (side * side) as usize];
    let mut count = 0.0_f32;
    let mut darken = |lightness: f32, slopes: &[f32]| {
        while paper.iter().sum::<f32>() > lightness * paper.len() as f32 {
            count += 1.0;
            // Steps of irrational size spread the strokes evenly.
            let start = vec2(count * 0.754_877_7, count * 0.569_840_3).fract() * side as f32;
            let way = Vec2::from_angle(slopes[random.usize(..slopes.len())] + 0.08 * (random.f32() - 0.5));
            let (length, pressure) = (50.0 + 70.0 * random.f32(), 0.45 + 0.35 * random.f32());
            for x in (start.x - length) as i32..(start.x + length) as i32 {
                for y in (start.y - length) as i32..(start.y + length) as i32 {
                    let from_start = vec2(x as f32, y as f32) - start;
                    let taper = 1.0 - (2.0 * from_start.dot(way) / length).powi(2);
                    let ink =
                        (1.15 - from_start.perp_dot(way).abs()).clamp(0.0, 1.0) * taper.clamp(0.0, 0.6) / 0.6;
                    paper[(y.rem_euclid(side) * side + x.rem_euclid(side)) as usize] *= 1.0 - pressure * ink;
                }
            }
        }
        paper.clone()
    };
    let (first, second) = (-0.8, 0.55);
    let levels: [(f32, &[f32]); 6] = [
        (0.94, &[first]),
        (0.84, &[first]),
        (0.7, &[first]),
        (0.54, &[second]),
        (0.36, &[second, first]),
        (0.16, &[second, first, -1.5]),
    ];
    levels.into_iter().map(|(lightness, slopes)| darken(lightness, slopes)).collect()
}
