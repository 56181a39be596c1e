//! MikkTSpace tangents, which is what normal maps are baked against.

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::Vec4;

use super::{Mesh, Vertex};
use crate::value::Attribute;

/// Where mirrored UVs meet, each side gets a vertex of its own. Tangents are slow to work out and few
/// looks read them, so this leaves the mesh ready to take them later.
pub(super) fn split_mirror_seams(mesh: &mut Mesh) {
    let is_mirrored = |mesh: &Mesh, triangle: usize| {
        let [a, b, c] = [0, 1, 2].map(|at| mesh.vertices[mesh.indices[3 * triangle + at] as usize].uv);
        let area = (b - a).perp_dot(c - a);
        (area != 0.0).then_some(area > 0.0)
    };
    let mut sides = vec![None; mesh.vertices.len()];
    let mut twins = rustc_hash::FxHashMap::default();
    for triangle in 0..mesh.indices.len() / 3 {
        let Some(side) = is_mirrored(mesh, triangle) else { continue };
        for corner in 3 * triangle..3 * triangle + 3 {
            let index = mesh.indices[corner];
            if *sides[index as usize].get_or_insert(side) != side {
                mesh.indices[corner] = *twins.entry(index).or_insert_with(|| mesh.copy_vertex(index));
            }
        }
    }
}

impl Mesh {
    /// For each vertex, the file's tangent or else a generated one. `w` is the sign of the bitangent.
    pub fn tangents(&self) -> Vec<Vec4> {
        let authored = self.extras.layers.get(&Attribute::Tangent);
        let is_usable = |tangent: &Vec4| tangent.w != 0.0 && tangent.truncate().try_normalize().is_some();
        if let Some(authored) = authored.filter(|all| all.iter().all(is_usable)) {
            return authored.clone();
        }
        let mut generator = Generator { mesh: self, sums: vec![Vec4::ZERO; self.vertices.len()] };
        _ = bevy_mikktspace::generate_tangents(&mut generator);
        let finish = |(index, (sum, vertex)): (usize, (Vec4, &Vertex))| {
            authored.map(|all| all[index]).filter(is_usable).unwrap_or_else(|| {
                let along = sum.truncate().reject_from_normalized(vertex.normal);
                along.normalize_or(vertex.normal.any_orthonormal_vector()).extend(sum.w.signum())
            })
        };
        generator.sums.into_iter().zip(&self.vertices).enumerate().map(finish).collect()
    }
}

struct Generator<'a> {
    mesh: &'a Mesh,
    sums: Vec<Vec4>,
}

impl Generator<'_> {
    fn vertex(&self, face: usize, corner: usize) -> &Vertex {
        &self.mesh.vertices[self.mesh.indices[3 * face + corner] as usize]
    }
}

impl Geometry for Generator<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.indices.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).normal.into()
    }

    /// With v up, so that the bitangent points to the top of the image, as glTF has it.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.vertex(face, corner).uv;
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space {
            self.sums[self.mesh.indices[3 * face + corner] as usize] += Vec4::from(space.tangent_encoded());
        }
    }
}
