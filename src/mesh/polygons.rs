//! Geometry as a file holds it, before it is cut into triangles.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::triangulate::Triangulator;
use super::{Mesh, Vertex};
use crate::value::Attribute;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// How many corners it has: at least three.
    pub size: u32,
    pub material: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Polygons {
    /// Its indices are the corners of one face after another.
    pub mesh: Mesh,
    pub faces: Vec<Face>,
}

impl Polygons {
    pub fn from_triangles(mesh: Mesh, material: u32) -> Self {
        Self { faces: vec![Face { size: 3, material }; mesh.indices.len() / 3], mesh }
    }

    pub fn add_face(&mut self, corners: impl IntoIterator<Item = u32>, material: u32) {
        let start = self.mesh.indices.len();
        self.mesh.indices.extend(corners);
        self.faces.push(Face { size: (self.mesh.indices.len() - start) as u32, material });
    }

    pub fn triangles(&self) -> usize {
        self.mesh.indices.len() - 2 * self.faces.len()
    }

    /// Where each face's corners are among the indices.
    pub(super) fn ranges(faces: &[Face]) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        faces.iter().map(move |face| {
            end += face.size as usize;
            end - face.size as usize..end
        })
    }

    pub fn append(&mut self, other: Self) {
        if self.faces.is_empty() {
            *self = other;
            return;
        }
        let (mesh, count) = (&mut self.mesh, other.mesh.vertices.len());
        let first = mesh.vertices.len();
        mesh.extras.append(first, &other.mesh.extras, 0..count);
        mesh.vertices.extend(other.mesh.vertices);
        mesh.indices.extend(other.mesh.indices.iter().map(|index| first as u32 + index));
        self.faces.extend(other.faces);
    }

    /// Vertices that no face uses would count when a model is framed.
    pub fn drop_unused_vertices(&mut self) {
        let mesh = &mut self.mesh;
        let mut is_used = vec![false; mesh.vertices.len()];
        mesh.indices.iter().for_each(|&index| is_used[index as usize] = true);
        if is_used.contains(&false) {
            let kept = Self::renumber(&mut mesh.indices, is_used.len());
            let extras = std::mem::take(&mut mesh.extras);
            mesh.extras.append(0, &extras, kept.iter().copied());
            mesh.vertices = kept.iter().map(|&index| mesh.vertices[index]).collect();
        }
    }

    /// Numbers the vertices that are used from 0, and returns their old numbers, which are below `count`.
    pub fn renumber(indices: &mut [u32], count: usize) -> Vec<usize> {
        // Zeroed memory costs nothing until it is touched, however few of the vertices are used.
        let mut after_new = vec![0_u32; count];
        let mut kept = Vec::new();
        for index in indices {
            let slot = &mut after_new[*index as usize];
            if *slot == 0 {
                kept.push(*index as usize);
                *slot = kept.len() as u32;
            }
            *index = *slot - 1;
        }
        kept
    }

    /// Faces keep their fronts, also in a mirror.
    pub fn transform(&mut self, matrix: Affine3A) {
        if matrix != Affine3A::IDENTITY {
            self.mesh.transform_vertices(matrix);
        }
        if matrix.matrix3.determinant().is_sign_negative() {
            Self::ranges(&self.faces).for_each(|range| self.mesh.indices[range][1..].reverse());
        }
    }

    /// Leaves the normals, and the tangents that go with them, for [`Mesh::complete`] to work out.
    pub fn forget_normals(&mut self) {
        self.mesh.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::ZERO);
        self.mesh.extras.offsets.items.iter_mut().for_each(|offset| offset.normal = Vec3::ZERO);
        self.mesh.extras.layers.remove(&Attribute::Tangent);
    }

    /// Undoes an exporter's triangulation, where two triangles in a row make a fair quad.
    pub fn pair_triangles(&mut self) {
        let (indices, faces) = (std::mem::take(&mut self.mesh.indices), std::mem::take(&mut self.faces));
        let mut rest = Self::ranges(&faces).map(|range| &indices[range]).zip(&faces).peekable();
        while let Some((corners, face)) = rest.next() {
            let next = rest.peek().filter(|(_, next)| *next == face && face.size == 3);
            match next.and_then(|(others, _)| self.quad_of(corners, others)) {
                Some(quad) => {
                    rest.next();
                    self.add_face(quad, face.material);
                }
                None => self.add_face(corners.iter().copied(), face.material),
            }
        }
    }

    fn quad_of(&self, first: &[u32], second: &[u32]) -> Option<[u32; 4]> {
        let vertex = |index: u32| &self.mesh.vertices[index as usize];
        let turned = |corners: &[u32], by: usize| [0, 1, 2].map(|at| corners[(at + by) % 3]);
        let mut pairings = (0..9).map(|at| (turned(first, at / 3), turned(second, at % 3)));
        let ([a, b, c], [_, d, _]) =
            pairings.find(|(one, other)| one[0] == other[2] && one[2] == other[0])?;
        let normals = [[a, b, c], [c, d, a], [b, c, d], [d, a, b]].map(|at| unit_normal(at.map(vertex)));
        // Convex, and not folded along either diagonal.
        (normals[0].dot(normals[1]) > 0.6 && normals[2].dot(normals[3]) > 0.6).then_some([a, b, c, d])
    }

    /// Triangles sorted by material, and the range of the indices of each material that has any.
    pub fn into_triangles(self) -> (Mesh, Vec<(usize, Range<u32>)>) {
        let Self { mut mesh, faces } = self;
        let mut counts = vec![0; faces.iter().map(|face| face.material as usize + 1).max().unwrap_or(0)];
        faces.iter().for_each(|face| counts[face.material as usize] += 3 * (face.size - 2));
        let mut total = 0;
        let mut starts: Vec<u32> = counts
            .iter()
            .map(|count| {
                total += count;
                total - count
            })
            .collect();
        let ranges = starts.iter().zip(&counts).map(|(&start, count)| start..start + count);
        let parts = ranges.enumerate().filter(|(_, range)| !range.is_empty()).collect();

        let mut indices = vec![0; total as usize];
        let mut triangulator = Triangulator::default();
        for (range, face) in Self::ranges(&faces).zip(&faces) {
            let (start, count) = (&mut starts[face.material as usize], 3 * (face.size - 2));
            let out = &mut indices[*start as usize..][..count as usize];
            triangulator.cut(&mesh.vertices, &mesh.indices[range], out.as_chunks_mut().0);
            *start += count;
        }
        mesh.indices = indices;
        (mesh, parts)
    }
}

pub(super) fn unit_normal(triangle: [&Vertex; 3]) -> Vec3 {
    super::normals::Triangle::new(triangle.map(|vertex| vertex.position)).normal
}
