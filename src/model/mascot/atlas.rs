//! A colour map and a lightmap, painted together in a grid of cells.

use glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use image::{DynamicImage, RgbaImage};
use rayon::prelude::*;

/// The lightmap's green where it leaves the shadow alone.
pub const NEUTRAL: f32 = 0.5;
/// Its green where no light reaches.
pub const DEEP: f32 = 0.04;

/// Encoded sRGB from 0 to 1, in which all paint is mixed.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    vec3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

pub fn opaque_bytes(value: Vec3) -> [u8; 4] {
    let byte = |x: f32| (x * 255.0 + 0.5) as u8;
    [byte(value.x), byte(value.y), byte(value.z), 255]
}

pub fn picture(size: UVec2, texels: Vec<[u8; 4]>) -> DynamicImage {
    RgbaImage::from_raw(size.x, size.y, texels.into_flattened()).expect("the size is theirs").into()
}

#[derive(Clone, Copy)]
pub struct Texel {
    pub color: Vec3,
    /// The lightmap's red, green and blue.
    pub gloss: f32,
    pub shadow: f32,
    pub shine: f32,
}

impl Texel {
    pub fn matte(color: Vec3, shadow: f32) -> Self {
        Self { color, gloss: 0.0, shadow, shine: 0.0 }
    }
}

pub struct Atlas {
    pub cells: UVec2,
    pub cell_size: UVec2,
    /// Texels round each cell's paint that repeat its edge, so that mipmaps do not mix neighbours.
    pub margin: Vec2,
}

impl Atlas {
    fn painted_size(&self) -> Vec2 {
        self.cell_size.as_vec2() - 2.0 * self.margin
    }

    pub fn uv(&self, cell: u32, within: Vec2) -> Vec2 {
        let corner = uvec2(cell % self.cells.x, cell / self.cells.x) * self.cell_size;
        (corner.as_vec2() + self.margin + within * self.painted_size())
            / (self.cells * self.cell_size).as_vec2()
    }

    /// The colours and the lightmap, from a function of a cell and a place within it.
    pub fn paint(&self, texel: impl Fn(usize, Vec2) -> Texel + Sync) -> [DynamicImage; 2] {
        let (size, painted_size) = (self.cells * self.cell_size, self.painted_size());
        let both = |index: u32| {
            let at = uvec2(index % size.x, index / size.x);
            let (cell, within) = (at / self.cell_size, (at % self.cell_size).as_vec2() + 0.5 - self.margin);
            let within = (within / painted_size).clamp(Vec2::ZERO, Vec2::ONE);
            let Texel { color, gloss, shadow, shine } =
                texel((cell.y * self.cells.x + cell.x) as usize, within);
            (opaque_bytes(color), opaque_bytes(vec3(gloss, shadow, shine)))
        };
        let (colors, lightmap) = (0..size.element_product()).into_par_iter().map(both).unzip();
        [picture(size, colors), picture(size, lightmap)]
    }
}
