//! How morphs turn normals, where the file does not say.

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::normals::{Triangle, bits, weld};
use super::{Lists, Mesh, Offset};

impl Mesh {
    /// Each normal is turned as much as its faces turn, so an authored one keeps its character.
    pub fn derive_morph_normals(&mut self) {
        if self.extras.offsets.items.is_empty() {
            return;
        }
        // Vertices that differ only in UVs or colours shade as one.
        let (group_of, _) =
            weld(self.vertices.iter().map(|vertex| (bits(vertex.position), bits(vertex.normal))));
        let members = Lists::grouped(group_of.iter().copied().zip(0_u32..).collect());
        let corners = Lists::grouped(
            self.indices.iter().map(|&index| group_of[index as usize]).zip(0_usize..).collect(),
        );
        let offsets = |vertex: u32| {
            self.extras
                .offsets
                .get(vertex as usize)
                .iter()
                .map(move |offset| (offset.morph, (vertex, offset.position)))
        };
        let moves = Lists::grouped((0..self.vertices.len() as u32).flat_map(offsets).collect());
        let count = self.extras.offsets.items.iter().map(|offset| offset.morph + 1).max().unwrap_or(0);

        let derive = |morph: u32| {
            let moved: FxHashMap<u32, Vec3> = moves.get(morph as usize).iter().copied().collect();
            let triangle_at = |corner: usize| [0, 1, 2].map(|at| self.indices[corner - corner % 3 + at]);
            let near = moved.keys().flat_map(|&vertex| corners.get(group_of[vertex as usize] as usize));
            let mut groups: Vec<u32> = near
                .flat_map(|&corner| triangle_at(corner))
                .map(|vertex| group_of[vertex as usize])
                .collect();
            groups.sort_unstable();
            groups.dedup();

            let offset_of = |vertex: u32| moved.get(&vertex).copied().unwrap_or_default();
            let mut derived = Vec::new();
            for group in groups {
                let [before, after] = [0.0, 1.0].map(|weight: f32| {
                    let position =
                        |vertex: u32| self.vertices[vertex as usize].position + weight * offset_of(vertex);
                    let weighted = |&corner: &usize| {
                        Triangle::new(triangle_at(corner).map(position)).weighted_normal(corner % 3)
                    };
                    corners.get(group as usize).iter().map(weighted).sum::<Vec3>().try_normalize()
                });
                let turn = before
                    .zip(after)
                    .map(|(before, after)| glam::Quat::from_rotation_arc(before, after))
                    .unwrap_or_default();
                derived.extend(members.get(group as usize).iter().map(|&vertex| {
                    let normal = self.vertices[vertex as usize].normal;
                    (vertex, Offset { morph, position: offset_of(vertex), normal: turn * normal - normal })
                }));
            }
            derived
        };
        self.extras.offsets = Lists::grouped((0..count).into_par_iter().flat_map_iter(derive).collect());
    }
}
