//! Catmull-Clark subdivision.
//!
//! Positions, skin weights and morph offsets are smoothed over the surface, which is welded where
//! vertices are in one place and move alike.
//! UVs and colours are only interpolated within each face, so seams stay where they were painted.

use std::hash::BuildHasher;

use glam::{Vec2, Vec3, Vec4};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::normals::{bits, weld};
use super::{Influence, Lists, Mesh, Offset, Polygons, Vertex};

/// Vertices, and how much each counts.
type Stencil = Vec<(u32, f32)>;

struct Edge {
    /// A vertex at each end.
    ends: [u32; 2],
    /// The vertices in the middle of its first two faces.
    centers: [u32; 2],
    faces: u32,
}

impl Edge {
    /// A border, or where more than two faces meet.
    fn is_crease(&self) -> bool {
        self.faces != 2
    }
}

impl Polygons {
    /// For one time or more.
    pub fn triangles_when_subdivided(&self, times: u8) -> usize {
        self.mesh.indices.len().saturating_mul(4_usize.saturating_pow(times.into()) / 2)
    }

    /// Turns each corner into a quad. Borders are creased, and the result has no normals.
    pub fn subdivided(mut self) -> Self {
        self.forget_normals();
        let Self { mesh: mut old, faces } = self;
        let (point_of, _) = weld((0..old.vertices.len()).map(|vertex| old.whereabouts(vertex)));
        let point = |vertex: u32| point_of[vertex as usize];
        let first_center = old.vertices.len() as u32;

        let mut edges: Vec<Edge> = Vec::new();
        let mut edge_between = FxHashMap::with_capacity_and_hasher(old.indices.len() / 2, Default::default());
        let mut edge_after = Vec::with_capacity(old.indices.len());
        let mut centers = Mesh::default();
        let mut stencil = Stencil::new();
        for (range, center) in Self::ranges(&faces).zip(first_center..) {
            let corners = &old.indices[range];
            stencil.clear();
            stencil.extend(corners.iter().map(|&corner| (corner, 1.0 / corners.len() as f32)));
            centers.push_blend(&old, &stencil, &stencil);
            for ends in sides(corners) {
                let edge = *edge_between.entry(sorted(ends.map(point))).or_insert_with(|| {
                    edges.push(Edge { ends, centers: [center; 2], faces: 0 });
                    edges.len() as u32 - 1
                });
                let found = &mut edges[edge as usize];
                (found.centers[1], found.faces) = (center, found.faces + 1);
                edge_after.push(edge);
            }
        }
        drop(edge_between);
        old.extras.append(old.vertices.len(), &centers.extras, 0..centers.vertices.len());
        old.vertices.extend(centers.vertices);

        let spokes = (0..).zip(&edges).filter(|(_, edge)| point(edge.ends[0]) != point(edge.ends[1]));
        let spokes = spokes
            .flat_map(|(index, &Edge { ends: [a, b], .. })| [(point(a), (index, b)), (point(b), (index, a))]);
        let spokes = Lists::grouped(spokes.collect());
        let mut new = Self::default();
        // Every vertex at a point is moved from the same one, so that they still weld.
        let mut first_at = Vec::new();
        for vertex in 0..old.vertices.len() as u32 {
            stencil.clear();
            match point_of.get(vertex as usize) {
                Some(&point) => {
                    first_at.extend((point as usize == first_at.len()).then_some(vertex));
                    corner_stencil(
                        first_at[point as usize],
                        spokes.get(point as usize),
                        &edges,
                        &mut stencil,
                    );
                }
                None => stencil.push((vertex, 1.0)),
            }
            new.mesh.push_blend(&old, &stencil, &[(vertex, 1.0)]);
        }

        let mut middle_of = FxHashMap::with_capacity_and_hasher(edges.len(), Default::default());
        let mut middles = Vec::new();
        for ((range, center), face) in Self::ranges(&faces).zip(first_center..).zip(&faces) {
            let corners = &old.indices[range.clone()];
            middles.clear();
            for (ends, &edge) in sides(corners).zip(&edge_after[range]) {
                middles.push(*middle_of.entry(sorted(ends)).or_insert_with(|| {
                    let edge = &edges[edge as usize];
                    let ([a, b], [c, d]) = (edge.ends, edge.centers);
                    let smooth: &[_] = if edge.is_crease() {
                        &[(a, 0.5), (b, 0.5)]
                    } else {
                        &[a, b, c, d].map(|at| (at, 0.25))
                    };
                    new.mesh.push_blend(&old, smooth, &ends.map(|end| (end, 0.5)));
                    new.mesh.vertices.len() as u32 - 1
                }));
            }
            for (at, &corner) in corners.iter().enumerate() {
                let before = middles[(at + corners.len() - 1) % corners.len()];
                // It is cut from its first corner, and on a convex surface this diagonal lies outside the other.
                new.add_face([middles[at], center, before, corner], face.material);
            }
        }
        new
    }
}

/// `spokes` are the edges at the vertex, each with the vertex at its other end.
fn corner_stencil(vertex: u32, spokes: &[(u32, u32)], edges: &[Edge], stencil: &mut Stencil) {
    let creases = spokes.iter().filter(|(edge, _)| edges[*edge as usize].is_crease());
    let count = spokes.len() as f32;
    match creases.clone().count() {
        0 if spokes.len() >= 2 => {
            stencil.push((vertex, (count - 2.0) / count));
            let share = 1.0 / (count * count);
            for &(edge, neighbour) in spokes {
                // Each face is beside two of the spokes.
                let [left, right] = edges[edge as usize].centers;
                stencil.extend([(neighbour, share), (left, share / 2.0), (right, share / 2.0)]);
            }
        }
        // With only two spokes it is the corner of a sheet, which stays.
        2 if spokes.len() > 2 => {
            stencil.extend(creases.map(|&(_, neighbour)| (neighbour, 0.125)).chain([(vertex, 0.75)]));
        }
        _ => stencil.push((vertex, 1.0)),
    }
}

fn sides(corners: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    (0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]])
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

impl Mesh {
    /// Its position, and a hash of how it moves. Closed lips and parts that only touch must not grow together.
    fn whereabouts(&self, vertex: usize) -> ([u32; 3], u64) {
        let joints = self
            .extras
            .influences
            .get(vertex)
            .iter()
            .map(|own| FxBuildHasher.hash_one((own.joint, own.weight.to_bits())));
        let offsets = self.extras.offsets.get(vertex).iter().filter(|own| own.position != Vec3::ZERO);
        let morphs = offsets.map(|own| FxBuildHasher.hash_one((own.morph, bits(own.position))));
        (bits(self.vertices[vertex].position), joints.chain(morphs).fold(0, u64::wrapping_add))
    }

    /// Appends a vertex whose shape is blended by `smooth`, and whose paint by `linear`.
    fn push_blend(&mut self, from: &Self, smooth: &[(u32, f32)], linear: &[(u32, f32)]) {
        let mut vertex = Vertex { color: [0.0; 4], ..Vertex::new(Vec3::ZERO, Vec3::ZERO, Vec2::ZERO) };
        let (mut influences, mut offsets) = (Vec::new(), Vec::new());
        for &(index, share) in smooth.iter().filter(|(_, share)| *share > 0.0) {
            let index = index as usize;
            vertex.position += from.vertices[index].position * share;
            let (joints, morphs) = (from.extras.influences.get(index), from.extras.offsets.get(index));
            influences.extend(joints.iter().map(|old| (old.joint, old.weight * share)));
            offsets.extend(morphs.iter().map(|old| (old.morph, old.position * share)));
        }
        let painted = |value: &dyn Fn(usize) -> Vec4| -> Vec4 {
            linear.iter().map(|&(index, share)| value(index as usize) * share).sum()
        };
        vertex.uv = linear.iter().map(|&(index, share)| from.vertices[index as usize].uv * share).sum();
        vertex.color = painted(&|index| from.vertices[index].color.into()).into();
        for (&attribute, values) in &from.extras.layers {
            self.extras.layers.entry(attribute).or_default().push(painted(&|index| values[index]));
        }
        let at = self.vertices.len();
        self.extras
            .influences
            .set(at, summed(&mut influences).map(|(joint, weight)| Influence { joint, weight }));
        let offset = |(morph, position)| Offset { morph, position, normal: Vec3::ZERO };
        self.extras.offsets.set(at, summed(&mut offsets).map(offset));
        self.vertices.push(vertex);
    }
}

/// One entry for each key, with the sum of its values.
fn summed<T: Copy + std::iter::Sum>(entries: &mut [(u32, T)]) -> impl Iterator<Item = (u32, T)> {
    entries.sort_by_key(|entry| entry.0);
    entries.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike[0].0, alike.iter().map(|entry| entry.1).sum()))
}
