//! Normals from triangles. Vertices are welded by position first, so seams neither show nor tear.

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Mesh;

pub const DEFAULT_CREASE_DEGREES: f32 = 60.0;
/// So that at 60° a hexagonal tube is round, and at 0° the two halves of a quad agree.
const SLACK_DEGREES: f32 = 0.6;
/// Comparing every pair of faces at a point is quadratic, so larger fans are compared with their mean.
const MOST_COMPARED: usize = 64;

/// Marks a smooth normal that ends up as zero, while zero still means that there is none.
const CARD: Vec3 = Vec3::INFINITY;

pub(super) struct Triangle {
    /// Zero if it has no area.
    pub normal: Vec3,
    angles: [f32; 3],
}

impl Triangle {
    pub fn new([a, b, c]: [Vec3; 3]) -> Self {
        // Unit edges, so that the size of the model does not matter.
        let edges = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
        let normal = edges[0].cross(edges[1]);
        Self {
            normal: if normal.length() < 1e-6 { Vec3::ZERO } else { normal.normalize() },
            angles: [0, 1, 2].map(|at| (-edges[at].dot(edges[(at + 2) % 3])).clamp(-1.0, 1.0).acos()),
        }
    }

    /// What it adds to the normal at one of its corners.
    pub fn weighted_normal(&self, corner: usize) -> Vec3 {
        self.normal * self.angles[corner]
    }
}

pub fn complete(mesh: &mut Mesh, crease_degrees: f32) {
    let crease = (crease_degrees + SLACK_DEGREES).min(179.0).to_radians();
    // Faces within half the angle of their mean have no crease between any two.
    let (crease_cosine, half_crease_cosine) = (crease.cos(), (crease / 2.0).cos());

    let triangle = |at: &[u32; 3]| Triangle::new(at.map(|index| mesh.vertices[index as usize].position));
    let ((point_of, point_count), triangles): (_, Vec<Triangle>) = rayon::join(
        || weld(mesh.vertices.iter().map(|vertex| bits(vertex.position))),
        || mesh.indices.as_chunks().0.par_iter().with_min_len(8_192).map(triangle).collect(),
    );
    let normal_at = |corner: u32| triangles[corner as usize / 3].normal;
    let weighted = |corner: u32| triangles[corner as usize / 3].weighted_normal(corner as usize % 3);
    let corners =
        || (0..).zip(&mesh.indices).map(|(corner, &index)| (point_of[index as usize] as usize, corner));

    let mut means = vec![Vec3::ZERO; point_count];
    corners().for_each(|(point, corner)| means[point] += weighted(corner));
    for mean in &mut means {
        // The two sides of a sheet cancel, and leave only rounding errors.
        *mean = if mean.length() < 1e-4 { Vec3::ZERO } else { mean.normalize() };
    }

    let is_card = cards(&mesh.indices, &point_of, point_count, &triangles);
    let mut is_creased = vec![false; point_count];
    mesh.vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or_zero());
    if mesh.vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO) {
        for (point, corner) in corners().filter(|&(_, corner)| normal_at(corner) != Vec3::ZERO) {
            is_creased[point] |= normal_at(corner).dot(means[point]) < half_crease_cosine;
        }
    }
    let mut creased: Vec<[u32; 2]> = corners()
        .filter(|&(point, _)| is_creased[point])
        .map(|(point, corner)| [point as u32, corner])
        .collect();
    creased.par_sort_unstable();
    for (vertex, &point) in mesh.vertices.iter_mut().zip(&point_of) {
        vertex.smooth_normal = if is_card[point as usize] { CARD } else { means[point as usize] };
        if vertex.normal == Vec3::ZERO && !is_creased[point as usize] {
            vertex.normal = means[point as usize];
        }
    }

    let mut lacking = Vec::new();
    for fan in creased.chunk_by(|a, b| a[0] == b[0]) {
        let mean = means[fan[0][0] as usize];
        let corners = || fan.iter().map(|&[_, corner]| corner);
        let normal_of = |corner: u32| {
            let own = normal_at(corner);
            if fan.len() <= MOST_COMPARED {
                let near = corners().filter(|&other| normal_at(other).dot(own) >= crease_cosine);
                near.map(weighted).sum::<Vec3>().normalize_or(mean)
            } else if own.dot(mean) >= half_crease_cosine {
                mean
            } else {
                own
            }
        };
        lacking.clear();
        lacking.extend(corners().filter_map(|corner| {
            let index = mesh.indices[corner as usize];
            (mesh.vertices[index as usize].normal == Vec3::ZERO)
                .then(|| (index, bits(normal_of(corner).normalize_or(Vec3::Y)), corner))
        }));
        lacking.sort_unstable();
        for alike in lacking.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (mut index, normal, _) = alike[0];
            if mesh.vertices[index as usize].normal != Vec3::ZERO {
                index = mesh.copy_vertex(index);
            }
            mesh.vertices[index as usize].normal = normal.map(f32::from_bits).into();
            alike.iter().for_each(|&(.., corner)| mesh.indices[corner as usize] = index);
        }
    }

    for vertex in &mut mesh.vertices {
        if vertex.normal == Vec3::ZERO {
            vertex.normal = Vec3::Y;
        }
        if vertex.smooth_normal == Vec3::ZERO {
            vertex.smooth_normal = vertex.normal;
        } else if vertex.smooth_normal == CARD {
            vertex.smooth_normal = Vec3::ZERO;
        }
    }
}

/// For each point, whether all the triangles connected to it lie in one plane and face one way. Such a card has
/// no silhouette for a hull to draw, and its hull would fill it with ink from behind.
fn cards(indices: &[u32], point_of: &[u32], count: usize, triangles: &[Triangle]) -> Vec<bool> {
    let piece_of = pieces(
        count,
        indices
            .as_chunks::<3>()
            .0
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [a, c]])
            .map(|ends| ends.map(|index| point_of[index as usize])),
    );
    let (mut is_card, mut first) = (vec![true; count], vec![u32::MAX; count]);
    for (index, (corners, triangle)) in (0..).zip(indices.as_chunks::<3>().0.iter().zip(triangles)) {
        let root = piece_of[point_of[corners[0] as usize] as usize] as usize;
        if triangle.normal != Vec3::ZERO {
            first[root] = first[root].min(index);
            is_card[root] &= triangle.normal.dot(triangles[first[root] as usize].normal) > 0.999;
        }
    }
    piece_of.iter().map(|&piece| is_card[piece as usize]).collect()
}

/// For each of `count` points, the lowest one that these edges connect it to.
pub(super) fn pieces(count: usize, edges: impl Iterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..count as u32).collect();
    for ends in edges {
        let [a, b] = ends.map(|mut point| {
            while parents[point as usize] != point {
                parents[point as usize] = parents[parents[point as usize] as usize];
                point = parents[point as usize];
            }
            point
        });
        parents[a.max(b) as usize] = a.min(b);
    }
    (0..count).for_each(|point| parents[point] = parents[parents[point] as usize]);
    parents
}

/// For each key, a number that it shares with all that are equal; and how many there are.
pub(super) fn weld<K: Eq + std::hash::Hash>(keys: impl ExactSizeIterator<Item = K>) -> (Vec<u32>, usize) {
    let mut numbers = FxHashMap::with_capacity_and_hasher(keys.len(), Default::default());
    let number = |key: K| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    (keys.map(number).collect(), numbers.len())
}

/// Adding zero turns -0 into 0, which files mix freely along a seam.
pub(super) fn bits(vector: Vec3) -> [u32; 3] {
    (vector + Vec3::ZERO).to_array().map(f32::to_bits)
}
