//! The paint of the hair. u goes across a clump, and v from its root to its tip.

use glam::{Vec2, Vec3, uvec2, vec2};
use image::DynamicImage;

use super::atlas::{Atlas, DEEP, NEUTRAL, Texel, rgb};
use super::curve::{bell, ease, zigzag};

const ATLAS: Atlas = Atlas { cells: uvec2(3, 1), cell_size: uvec2(96, 384), margin: vec2(12.0, 0.0) };

const ROOTS: Vec3 = rgb(0xffa3a6);
const TIPS: Vec3 = rgb(0xffd9ac);
const PARTING: Vec3 = rgb(0xe56f88);
const SHEEN: Vec3 = rgb(0xffe6dc);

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
            Self::Crown => (0.36, ease(0.45, 1.0, v)),
            Self::Loose => (0.35, ease(0.42, 0.85, v)),
            Self::Under => {
                return Texel::matte(ROOTS.lerp(PARTING, 0.5), 0.3 + (DEEP - 0.3) * ease(0.5, 0.8, v));
            }
        };
        let edge = (2.0 * u - 1.0).abs();
        let parting = ease(0.55, 1.0, edge) * ease(0.05, 0.4, v);
        let teeth = zigzag(2.0 * u + 0.5);
        let from_ring = (v - ring - 0.012 * (teeth - 0.5)).abs() - 0.016 * teeth;
        // A fine line that thins out at both ends.
        let strand =
            |at: f32, middle: f32| ease(0.012, -0.008, (u - at).abs() - 0.03 * (bell(middle, 0.1, v) - 0.55));
        let line =
            (ease(0.9, 0.97, edge) * ease(0.15, 0.45, v)).max(0.7 * (strand(0.3, 0.52) + strand(0.68, 0.68)));
        let color = ROOTS.lerp(TIPS, fade).lerp(PARTING, 0.3 * parting + 0.55 * line);
        Texel {
            color: color.lerp(SHEEN, 0.8 * ease(0.007, 0.003, from_ring + 0.02 * edge.powi(4))),
            gloss: 0.6 * ease(0.03, 0.015, from_ring),
            shadow: NEUTRAL - 0.2 * parting,
            shine: 0.8 * ease(0.05, 0.0, from_ring),
        }
    }
}

pub fn paint() -> [DynamicImage; 2] {
    ATLAS.paint(|cell, within| [Strand::Crown, Strand::Loose, Strand::Under][cell].texel(within))
}
