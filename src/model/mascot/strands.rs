//! The paint of the hair. u goes across a clump, and v from its root to its tip.

use glam::{Vec2, Vec3, uvec2, vec2};
use image::DynamicImage;

use super::atlas::{Atlas, DEEP, NEUTRAL, Texel, rgb};
use super::curve::{ease, zigzag};

const ATLAS: Atlas = Atlas { cells: uvec2(3, 1), cell_size: uvec2(96, 384), margin: vec2(12.0, 0.0) };

const ROOTS: Vec3 = rgb(0xff8f94);
const TIPS: Vec3 = rgb(0xffc79e);
const PARTING: Vec3 = rgb(0xe0627c);
const SHEEN: Vec3 = rgb(0xffd6cc);

#[derive(Clone, Copy)]
pub enum Strand {
    /// Lies on the head. All have one v at one height, so that their sheen joins into a ring.
    Crown,
    Loose,
    /// What shows between the clumps.
    Under,
}

impl Strand {
    pub fn uv(self, within: Vec2) -> Vec2 {
        ATLAS.uv(self as u32, within)
    }

    fn texel(self, Vec2 { x: u, y: v }: Vec2) -> Texel {
        let (ring, fade) = match self {
            Self::Crown => (0.345, ease(0.45, 1.0, v)),
            Self::Loose => (0.36, ease(0.45, 0.9, v)),
            Self::Under => return Texel::matte(PARTING, 0.3 + (DEEP - 0.3) * ease(0.5, 0.8, v)),
        };
        let edge = (2.0 * u - 1.0).abs();
        let parting = ease(0.55, 1.0, edge) * ease(0.05, 0.4, v);
        let teeth = zigzag(2.5 * u + 0.25);
        let from_ring = (v - ring - 0.014 * (teeth - 0.5)).abs() - 0.012 * teeth;
        let color = ROOTS.lerp(TIPS, fade).lerp(PARTING, 0.45 * parting);
        Texel {
            color: color.lerp(SHEEN, 0.8 * ease(0.009, 0.004, from_ring + 0.02 * edge.powi(4))),
            gloss: 0.6 * ease(0.03, 0.015, from_ring),
            shadow: NEUTRAL - 0.2 * parting,
            shine: 0.8 * ease(0.05, 0.0, from_ring),
        }
    }
}

pub fn paint() -> [DynamicImage; 2] {
    ATLAS.paint(|cell, within| [Strand::Crown, Strand::Loose, Strand::Under][cell].texel(within))
}
