//! The paint of everything but the head. On most pieces u goes round, with the front at 0.5, and v runs down.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use image::DynamicImage;

use super::atlas::{Atlas, DEEP, NEUTRAL, Texel, rgb};
use super::costume::CAPE_FOLDS;
use super::curve::{bell, ease, zigzag};
use super::features::SKIN;
use super::materials::Stuff;

const ATLAS: Atlas = Atlas { cells: uvec2(6, 3), cell_size: UVec2::splat(128), margin: Vec2::splat(10.0) };

const CREAM: Vec3 = rgb(0xfffcf5);
const TEAL: Vec3 = rgb(0x45cdc8);
const DARK_TEAL: Vec3 = rgb(0x2aa3b5);
const RED: Vec3 = rgb(0xf0666b);
const BLUE: Vec3 = rgb(0x7ea2f5);
const YELLOW: Vec3 = rgb(0xffd966);
const LEATHER: Vec3 = rgb(0xd38f62);

#[derive(Clone, Copy)]
pub enum Swatch {
    Skin,
    Neck,
    Leg,
    Gold,
    Blouse,
    Sleeve,
    Frill,
    Skirt,
    Cape,
    Collar,
    Cuff,
    HairBow,
    NeckBow,
    Leather,
    Boot,
    Wood,
    Bristles,
    Sock,
}

use Swatch::*;

impl Swatch {
    const ALL: [Self; 18] = [
        Skin, Neck, Leg, Gold, Blouse, Sleeve, Frill, Skirt, Cape, Collar, Cuff, HairBow, NeckBow, Leather,
        Boot, Wood, Bristles, Sock,
    ];

    pub fn stuff(self) -> Stuff {
        match self {
            Skin | Neck | Leg => Stuff::Skin,
            Gold => Stuff::Metal,
            _ => Stuff::Cloth,
        }
    }

    pub fn uv(self, within: Vec2) -> Vec2 {
        // Small pieces keep to the middle of their cell, or they would read its coarsest mipmaps.
        let is_plain = matches!(self, Skin | Gold | Cuff | Leather | Wood);
        ATLAS.uv(self as u32, if is_plain { 0.4 + 0.2 * within } else { within })
    }

    fn texel(self, Vec2 { x: u, y: v }: Vec2) -> Texel {
        let past = |edge: f32| ease(edge - 0.006, edge + 0.006, v);
        let stripe = |from: f32, to: f32| past(from) - past(to);
        let folds = |count: f32| (0.5 + 0.5 * (u * count * TAU).cos()).powi(2);
        let darkened = |share: f32| NEUTRAL + (DEEP - NEUTRAL) * share;
        let bow = |color: Vec3, dark: Vec3| {
            let crease = vec2((u - 0.5) / (0.02 + 0.2 * v), (v - 0.33) / 0.3).length();
            Texel::matte(color.lerp(dark, ease(1.05, 0.95, crease)), NEUTRAL - 0.25 * ease(2.0, 0.6, crease))
        };
        match self {
            Skin => Texel::matte(SKIN, 0.56),
            Neck => Texel::matte(SKIN, darkened(ease(0.9, 0.6, v))),
            Leg => Texel::matte(SKIN, darkened(ease(0.45, 0.15, v))),
            Gold => Texel { color: rgb(0xffc845), gloss: 1.0, shadow: NEUTRAL, shine: 0.9 },
            Blouse => Texel::matte(CREAM, NEUTRAL - 0.2 * folds(10.0).powi(2) * ease(0.5, 0.75, v)),
            Sleeve => Texel::matte(CREAM, NEUTRAL - 0.2 * folds(7.0).powi(2) * ease(0.5, 0.8, v)),
            Frill => Texel::matte(CREAM, darkened(ease(0.6, 0.85, v))),
            Skirt => {
                let past_crease = u - 0.075 * ease(0.05, 0.7, v);
                let color =
                    DARK_TEAL.lerp(TEAL, ease(-0.006, 0.006, past_crease)).lerp(CREAM, stripe(0.41, 0.45));
                Texel::matte(color, darkened((0.45 * ease(0.04, -0.02, past_crease)).max(ease(0.68, 0.8, v))))
            }
            Cape => {
                let (across, is_lining) = (zigzag(u), ease(0.495, 0.505, u));
                let hollow = (0.5 + 0.5 * (across * CAPE_FOLDS * TAU).cos()).powi(2) * ease(0.1, 0.6, v);
                let outside = BLUE.lerp(YELLOW, stripe(0.87, 0.91));
                let inside = ease(0.04, 0.3, zigzag(across) / 2.0) * ease(1.1, 0.75, v);
                Texel::matte(
                    outside.lerp(rgb(0xdfe9ff), is_lining),
                    darkened((0.45 * hollow).max(is_lining * inside)),
                )
            }
            Collar => Texel::matte(BLUE.lerp(YELLOW, stripe(0.76, 0.85)), darkened(0.6 * ease(0.3, 0.0, v))),
            Cuff => Texel::matte(TEAL, NEUTRAL),
            HairBow => bow(TEAL, DARK_TEAL),
            NeckBow => bow(RED, rgb(0xc2405c)),
            Leather => Texel::matte(rgb(0x8a5140), NEUTRAL),
            Boot => {
                let toe = ease(1.05, 0.95, vec2((u - 0.5) / 0.17, (v - 0.66) / 0.27).length());
                let dark = past(0.64).max(stripe(0.21, 0.29));
                Texel {
                    color: LEATHER.lerp(rgb(0xf3cfa0), toe).lerp(rgb(0x7d4a42), dark),
                    gloss: 0.6 * (1.0 - dark),
                    shadow: NEUTRAL - 0.2 * bell(0.33, 0.05, v),
                    shine: 0.25 + 0.4 * bell(0.55, 0.12, v),
                }
            }
            Wood => Texel::matte(RED, NEUTRAL),
            Bristles => {
                let wet = past(0.47 + 0.05 * (5.0 * u * TAU).sin() + 0.03 * (2.0 * u * TAU).cos());
                let dry = rgb(0xfff0d2).lerp(rgb(0xedc9a0), 0.6 * folds(9.0).powi(2));
                let color = dry.lerp(TEAL.lerp(rgb(0x7be8d0), ease(0.5, 1.0, v)), wet);
                Texel {
                    color,
                    gloss: 0.6 * wet,
                    shadow: NEUTRAL - 0.2 * folds(9.0) * (1.0 - wet),
                    shine: 0.6 * wet,
                }
            }
            Sock => Texel::matte(CREAM.lerp(BLUE, stripe(0.33, 0.42)), NEUTRAL),
        }
    }
}

pub fn paint() -> [DynamicImage; 2] {
    ATLAS.paint(|cell, within| Swatch::ALL[cell].texel(within))
}
