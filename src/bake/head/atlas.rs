//! From a place in the texture to the point of the face that shows it.

use glam::{UVec2, Vec2, Vec3, uvec2, vec3};

use super::face::{Face, point_in};
use crate::mesh::Vertex;

pub(super) struct Atlas<'a> {
    triangles: &'a [[Vertex; 3]],
    size: u32,
    /// For each texel, the triangle that covers its centre.
    pub owners: Vec<Option<u32>>,
}

/// A triangle's UVs, moved by whole tiles into the one from 0 to 1.
fn uvs(triangle: &[Vertex; 3]) -> [Vec2; 3] {
    let tile = (triangle.iter().map(|vertex| vertex.uv).sum::<Vec2>() / 3.0).floor();
    triangle.map(|vertex| vertex.uv - tile)
}

/// Not finite if the triangle has no area.
fn weights([a, b, c]: [Vec2; 3], uv: Vec2) -> Vec3 {
    let side = |from: Vec2, to: Vec2| (to - from).perp_dot(uv - from);
    vec3(side(b, c), side(c, a), side(a, b)) / (b - a).perp_dot(c - a)
}

impl<'a> Atlas<'a> {
    pub fn new(face: &'a Face<'_>, size: u32) -> Self {
        let triangles = &face.triangles[..];
        let mut atlas = Self { triangles, size, owners: vec![None; (size * size) as usize] };
        // Where UVs overlap, what is farthest to the front is drawn last.
        let depth =
            |&index: &u32| triangles[index as usize].iter().map(|vertex| vertex.position.z).sum::<f32>();
        let mut order: Vec<u32> = (0..triangles.len() as u32).collect();
        order.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        order.into_iter().for_each(|index| atlas.draw(index));
        atlas
    }

    fn draw(&mut self, index: u32) {
        let [a, b, c] = uvs(&self.triangles[index as usize]);
        let (low, high) = (self.texel(a.min(b).min(c)), self.texel(a.max(b).max(c)));
        for texel in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| uvec2(x, y))) {
            let weights = weights([a, b, c], self.center(texel));
            if weights.is_finite() && weights.min_element() >= -1e-4 {
                self.owners[(texel.y * self.size + texel.x) as usize] = Some(index);
            }
        }
    }

    fn texel(&self, uv: Vec2) -> UVec2 {
        (uv * self.size as f32).as_uvec2().min(UVec2::splat(self.size - 1))
    }

    fn center(&self, texel: UVec2) -> Vec2 {
        (texel.as_vec2() + 0.5) / self.size as f32
    }

    pub fn at_texel(&self, index: usize) -> Option<Vertex> {
        self.at(self.center(uvec2(index as u32 % self.size, index as u32 / self.size)))
    }

    pub fn at(&self, uv: Vec2) -> Option<Vertex> {
        let (uv, texel) = (uv.fract_gl(), self.texel(uv.fract_gl()));
        let triangle = &self.triangles[self.owners[(texel.y * self.size + texel.x) as usize]? as usize];
        Some(point_in(triangle, weights(uvs(triangle), uv)))
    }
}
