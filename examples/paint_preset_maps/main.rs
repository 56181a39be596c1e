//! Paints the textures in `presets/maps`. Those here are for the built-in sphere's UVs.
//!
//! Run `cargo run --example paint_preset_maps` after changing it, and commit the pictures.

mod tables;

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, vec2};
use image::{ImageBuffer, ImageResult, Luma, Rgb};

fn main() -> ImageResult<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("presets/maps");
    tables::paint(&folder)?;
    let face = |x, y| bytes(supersampled(x, y, vec2(2048.0, 1024.0), |uv| face_color(angles(uv))));
    ImageBuffer::from_fn(2048, 1024, face).save(folder.join("face_color.png"))?;
    let shadow = |x, y| {
        let limit = supersampled(x, y, vec2(1024.0, 512.0), |uv| Vec3::splat(face_limit(angles(uv)))).x;
        // 12 bits are more than the renderer keeps, and the file is much smaller than with 16.
        Luma([(limit * 4095.0).round() as u16 * 16])
    };
    ImageBuffer::from_fn(1024, 512, shadow).save(folder.join("face_map.png"))?;
    let cloth = |x, y| bytes(supersampled(x, y, vec2(1024.0, 512.0), cloth_lightmap));
    ImageBuffer::from_fn(1024, 512, cloth).save(folder.join("cloth_lightmap.png"))
}

fn bytes(color: Vec3) -> Rgb<u8> {
    Rgb((color * 255.0).round().as_u8vec3().to_array())
}

fn supersampled(x: u32, y: u32, size: Vec2, paint: impl Fn(Vec2) -> Vec3) -> Vec3 {
    let offsets = (0..16).map(|index| (vec2((index % 4) as f32, (index / 4) as f32) + 0.5) / 4.0);
    offsets.map(|offset| paint((vec2(x as f32, y as f32) + offset) / size)).sum::<Vec3>() / 16.0
}

/// Radians towards the character's left, and upwards, from the middle of the face.
fn angles(uv: Vec2) -> Vec2 {
    vec2((uv.x - 0.5) * TAU, (0.5 - uv.y) * PI)
}

fn hex(rgb: u32) -> Vec3 {
    Vec3::from_array([rgb >> 16, rgb >> 8, rgb].map(|channel| (channel & 255) as f32 / 255.0))
}

/// From 0 at whole numbers to 1 halfway between them.
fn zigzag(x: f32) -> f32 {
    2.0 * (x - x.round()).abs()
}

/// How far a point lies above the lower edge of the hair.
fn above_hairline(at: Vec2) -> f32 {
    let side = at.x.abs();
    let fringe = 0.17 + 0.25 * zigzag(side.min(0.8) / 0.4).powf(0.75);
    let locks = -0.85 + 0.22 * zigzag((side - 1.02) / 0.47);
    let cheek = ((side - 0.8) / 0.22).clamp(0.0, 1.0).powi(2);
    at.y - (fringe + (locks - fringe) * cheek)
}

fn face_color(at: Vec2) -> Vec3 {
    let half = vec2(at.x.abs(), at.y);
    let within = |point: Vec2, center: Vec2, radii: Vec2| ((point - center) / radii).length() < 1.0;
    let ink = hex(0x3a2238);
    let hair = above_hairline(at);
    if hair > 0.0 {
        let shine = (at.y - 0.68).abs() < 0.012 + 0.045 * zigzag(at.x / 0.17).powi(3);
        let slope = (hair - above_hairline(at - vec2(1e-4, 0.0))) / 1e-4;
        return if hair < 0.012 * slope.hypot(1.0).min(10.0) {
            ink
        } else {
            hex(if shine { 0xc9c2ff } else { 0x8b7cf0 })
        };
    }

    let eye = vec2(0.37, -0.13);
    // Both eyes catch the light on the same side.
    let from_eye = at - vec2(eye.x * at.x.signum(), eye.y);
    if within(half, eye, vec2(0.135, 0.185)) {
        let glint = within(from_eye, vec2(-0.042, 0.07), vec2(0.05, 0.056))
            || within(from_eye, vec2(0.055, -0.085), Vec2::splat(0.022));
        let iris =
            within(half, eye, vec2(0.112, 0.162)) && !within(half, eye + vec2(0.0, 0.06), vec2(0.125, 0.135));
        return if glint {
            Vec3::ONE
        } else if iris {
            hex(0x35c4c0)
        } else {
            ink
        };
    }
    let lash = within(half, eye + vec2(0.02, 0.045), vec2(0.185, 0.16))
        && !within(half, eye + vec2(0.03, -0.03), vec2(0.22, 0.18));
    let mouth = vec2(0.0, -0.37);
    if lash {
        ink
    } else if at.y < mouth.y && within(at, mouth, vec2(0.1, 0.115)) {
        let inside = at.y < mouth.y - 0.014 && within(at, mouth, vec2(0.086, 0.101));
        if inside { hex(0xf2707f) } else { ink }
    } else if within(half, vec2(0.56, -0.4), vec2(0.13, 0.06)) {
        hex(0xffb3ad)
    } else {
        hex(0xffe6d5)
    }
}

/// The threshold at which a point falls into shadow, as the light swings round by the character's left.
fn face_limit(at: Vec2) -> f32 {
    let hair = above_hairline(at);
    // A cheek that stays lit a little longer, and hair that darkens strand by strand.
    let shape = if hair > 0.0 {
        0.22 * (zigzag(at.y / 0.36) - 0.5)
    } else {
        0.3 * (-((at.y + 0.33) / 0.2).powi(2)).exp() - 0.12
    };
    let dark_at = (at.x + FRAC_PI_2 + shape - 0.3).clamp(0.0, PI);
    let under_fringe = (-0.085..0.0).contains(&hair);
    if under_fringe { 0.0 } else { 0.5 - 0.5 * dark_at.cos() }
}

/// Pleats gathered by a glossy band: highlight mask, shadow, highlight intensity.
fn cloth_lightmap(uv: Vec2) -> Vec3 {
    let from_band = (uv.y - 0.5).abs() - 0.045;
    if from_band < 0.0 {
        return Vec3::new(1.0, 0.62, 0.9);
    }
    let sway = 0.35 * (from_band * 9.0).sin() * (uv.y - 0.5).signum();
    let pleats = uv.x * 16.0 + sway;
    let length = if pleats.round().rem_euclid(2.0) == 0.0 { 0.36 } else { 0.22 };
    let depth = (1.0 - from_band / length).max(0.0).sqrt();
    let fold = 0.5 - (0.5 * depth - 0.62 * zigzag(pleats)).max(0.0);
    Vec3::new(0.0, fold.min(from_band * 14.0), 0.0)
}
