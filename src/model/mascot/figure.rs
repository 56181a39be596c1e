//! Joins pieces into one skinned mesh.

use glam::Vec2;

use super::materials::Stuff;
use super::piece::Piece;
use super::skeleton::Bone;
use super::swatches::Swatch;
use super::{METRES_A_MILLIMETRE, hair};
use crate::mesh::{Influence, Polygons, Vertex};

#[derive(Default)]
pub struct Figure {
    polygons: Polygons,
    front_uvs: Vec<Vec2>,
}

impl Figure {
    pub fn add(&mut self, stuff: Stuff, bone: Bone, piece: Piece) {
        let mesh = &mut self.polygons.mesh;
        let first = mesh.vertices.len() as u32;
        for vertex in &piece.vertices {
            mesh.extras.influences.set(mesh.vertices.len(), [Influence { joint: bone as u32, weight: 1.0 }]);
            mesh.vertices.push(Vertex { position: vertex.position * METRES_A_MILLIMETRE, ..*vertex });
            self.front_uvs.push(hair::front_uv(vertex.position));
        }
        for quad in piece.quads {
            let position = |corner: usize| piece.vertices[quad[corner % 4] as usize].position;
            let corners = (0..4).filter(|&corner| position(corner) != position(corner + 1));
            self.polygons.add_face(corners.map(|corner| first + quad[corner]), stuff as u32);
        }
    }

    /// Adds a piece whose UVs span one swatch.
    pub fn wear(&mut self, swatch: Swatch, bone: Bone, piece: Piece) {
        self.add(swatch.stuff(), bone, piece.with_uvs(|vertex| swatch.uv(vertex.uv)));
    }

    pub fn into_polygons(mut self) -> Polygons {
        self.polygons.mesh.set_uvs(2, self.front_uvs.into_iter());
        self.polygons
    }
}
