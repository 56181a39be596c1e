//! Finding and turning meshes that are inside out.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::normals::{bits, pieces, weld};
use super::polygons::unit_normal;
use super::{Extent, Polygons, Vertex};
use crate::value::Attribute;

/// Whether triangles clearly turn their fronts to the inside, as in a room or a modelled outline.
pub fn is_inside_out<I: Iterator<Item = [Vec3; 3]>>(triangles: impl Fn() -> I) -> bool {
    let extent = Extent::of(triangles().flatten());
    let (center, scale) = (extent.center(), extent.size().length().recip());
    let (mut volume, mut swept, mut opening, mut area) = (0.0, 0.0, DVec3::ZERO, 0.0);
    for triangle in triangles() {
        let [a, b, c] = triangle.map(|position| ((position - center) * scale).as_dvec3());
        let normal = (b - a).cross(c - a);
        (volume, swept) = (volume + a.dot(normal), swept + a.dot(normal).abs());
        (opening, area) = (opening + normal, area + normal.length());
    }
    // The volume of a closed surface is exact. That of an open one has to be most of what its faces sweep.
    let is_closed = opening.length() < 1e-5 * area;
    volume < if is_closed { -1e-4 * area } else { -0.5 * swept.max(1e-2) }
}

impl Polygons {
    pub fn is_inside_out(&self) -> bool {
        self.are_inside_out(&Self::ranges(&self.faces).collect::<Vec<_>>())
    }

    pub fn flip(&mut self) {
        self.flip_faces(&Self::ranges(&self.faces).collect::<Vec<_>>());
    }

    /// Flips each connected piece that is inside out, as an exporter leaves a mirrored object.
    pub fn turn_outwards(&mut self) {
        let (point_of, count) = weld(self.mesh.vertices.iter().map(|vertex| bits(vertex.position)));
        let point = |corner: usize| point_of[self.mesh.indices[corner] as usize];
        let edges =
            Self::ranges(&self.faces).flat_map(|face| face.clone().map(move |corner| [face.start, corner]));
        let piece_of = pieces(count, edges.map(|ends| ends.map(point)));
        let mut faces: Vec<_> =
            Self::ranges(&self.faces).map(|face| (piece_of[point(face.start) as usize], face)).collect();
        faces.sort_by_key(|(piece, _)| *piece);
        for piece in faces.chunk_by(|a, b| a.0 == b.0) {
            let piece: Vec<_> = piece.iter().map(|(_, face)| face.clone()).collect();
            if self.are_inside_out(&piece) {
                self.flip_faces(&piece);
            }
        }
    }

    fn are_inside_out(&self, faces: &[Range<usize>]) -> bool {
        is_inside_out(|| self.fan_triangles(faces).map(|triangle| triangle.map(|vertex| vertex.position)))
    }

    /// Normals follow, unless only the faces were the wrong way round.
    fn flip_faces(&mut self, faces: &[Range<usize>]) {
        faces.iter().for_each(|face| self.mesh.indices[face.clone()][1..].reverse());
        let agreement =
            self.fan_triangles(faces).map(|[a, b, c]| f64::from(unit_normal([a, b, c]).dot(a.normal)));
        if agreement.sum::<f64>() < 0.0 {
            let mesh = &mut self.mesh;
            let mut used: Vec<u32> =
                faces.iter().flat_map(|face| &mesh.indices[face.clone()]).copied().collect();
            used.sort_unstable();
            used.dedup();
            for vertex in used.into_iter().map(|vertex| vertex as usize) {
                mesh.vertices[vertex].normal *= -1.0;
                mesh.extras.offsets.get_mut(vertex).iter_mut().for_each(|offset| offset.normal *= -1.0);
                mesh.extras
                    .layers
                    .entry(Attribute::Tangent)
                    .and_modify(|tangents| tangents[vertex].w *= -1.0);
            }
        }
    }

    fn fan_triangles<'a>(&'a self, faces: &'a [Range<usize>]) -> impl Iterator<Item = [&'a Vertex; 3]> {
        faces.iter().map(|face| &self.mesh.indices[face.clone()]).flat_map(|corners| {
            let fan = corners[1..].array_windows().map(|&[b, c]| [corners[0], b, c]);
            fan.map(|triangle| triangle.map(|index| &self.mesh.vertices[index as usize]))
        })
    }
}
