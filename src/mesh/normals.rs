//! Normals from triangles. Vertices are welded by position first, so seams neither show nor tear.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Mesh;

/// Faces that meet at more than 60° keep a hard edge. A little over, so that a hexagonal tube is round.
const CREASE_COSINE: f32 = 0.49;
/// The cosine of half that angle: faces this near to their mean have no crease between any two.
const HALF_CREASE_COSINE: f32 = 0.864;
/// Comparing every pair of faces at a point is quadratic, so larger fans are compared with their mean.
const MOST_COMPARED: usize = 64;

struct Face {
    /// Zero if it has no area.
    normal: Vec3,
    angles: [f32; 3],
}

pub fn complete(mesh: &mut Mesh) {
    let (point_of, point_count) = weld(mesh);
    let faces: Vec<Face> = (mesh.indices.as_chunks().0.iter())
        .map(|triangle: &[u32; 3]| face(triangle.map(|index| mesh.vertices[index as usize].position)))
        .collect();
    let weighted = |corner: usize| faces[corner / 3].normal * faces[corner / 3].angles[corner % 3];
    let points: Vec<u32> = mesh.indices.iter().map(|&index| point_of[index as usize]).collect();

    let mut means = vec![Vec3::ZERO; point_count];
    for (corner, &point) in points.iter().enumerate() {
        means[point as usize] += weighted(corner);
    }
    for mean in &mut means {
        // The two sides of a sheet cancel, and leave only rounding errors.
        *mean = if mean.length() < 1e-4 { Vec3::ZERO } else { mean.normalize() };
    }

    let mut is_creased = vec![false; point_count];
    for (corner, &point) in points.iter().enumerate() {
        let normal = faces[corner / 3].normal;
        is_creased[point as usize] |=
            normal != Vec3::ZERO && normal.dot(means[point as usize]) < HALF_CREASE_COSINE;
    }
    for (vertex, &point) in mesh.vertices.iter_mut().zip(&point_of) {
        vertex.smooth_normal = means[point as usize];
        let generated = if is_creased[point as usize] { Vec3::ZERO } else { vertex.smooth_normal };
        vertex.normal = vertex.normal.normalize_or(generated);
    }

    let mut creased: Vec<usize> =
        (0..points.len()).filter(|&corner| is_creased[points[corner] as usize]).collect();
    creased.sort_by_key(|&corner| points[corner]);
    let mut copies = FxHashMap::default();
    for fan in creased.chunk_by(|&a, &b| points[a] == points[b]) {
        let mean = means[points[fan[0]] as usize];
        let lacks_normal =
            |&corner: &usize| mesh.vertices[mesh.indices[corner] as usize].normal == Vec3::ZERO;
        copies.clear();
        for corner in fan.iter().copied().filter(lacks_normal).collect::<Vec<_>>() {
            let own = faces[corner / 3].normal;
            let normal = if fan.len() <= MOST_COMPARED {
                let near = fan.iter().filter(|&&other| faces[other / 3].normal.dot(own) >= CREASE_COSINE);
                near.map(|&other| weighted(other)).sum::<Vec3>().normalize_or(mean)
            } else if own.dot(mean) >= HALF_CREASE_COSINE {
                mean
            } else {
                own
            };
            let normal = normal.normalize_or(Vec3::Y);
            let index = mesh.indices[corner];
            mesh.indices[corner] = *copies.entry((index, bits(normal))).or_insert_with(|| {
                let vertex = &mut mesh.vertices[index as usize];
                let copy = super::Vertex { normal, ..*vertex };
                if vertex.normal == Vec3::ZERO {
                    *vertex = copy;
                    return index;
                }
                mesh.vertices.push(copy);
                mesh.vertices.len() as u32 - 1
            });
        }
    }

    for vertex in &mut mesh.vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
        vertex.smooth_normal = vertex.smooth_normal.normalize_or(vertex.normal);
    }
}

/// For each vertex, a number that it shares with all vertices at its position; and how many there are.
fn weld(mesh: &Mesh) -> (Vec<u32>, usize) {
    let mut points = FxHashMap::with_capacity_and_hasher(mesh.vertices.len(), Default::default());
    let point_of = (mesh.vertices.iter())
        .map(|vertex| {
            let next = points.len() as u32;
            *points.entry(bits(vertex.position)).or_insert(next)
        })
        .collect();
    (point_of, points.len())
}

/// Adding zero turns -0 into 0, which files mix freely along a seam.
fn bits(vector: Vec3) -> [u32; 3] {
    (vector + Vec3::ZERO).to_array().map(f32::to_bits)
}

fn face([a, b, c]: [Vec3; 3]) -> Face {
    // Unit edges, so that the size of the model does not matter.
    let edges = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
    let normal = edges[0].cross(edges[1]);
    Face {
        normal: if normal.length() < 1e-6 { Vec3::ZERO } else { normal.normalize() },
        angles: [0, 1, 2].map(|corner| (-edges[corner].dot(edges[(corner + 2) % 3])).clamp(-1.0, 1.0).acos()),
    }
}
