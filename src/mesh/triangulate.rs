use earcut::Earcut;
use glam::Vec3;

use super::Vertex;

/// Cuts polygons into triangles, reusing its buffers from one to the next.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f32>,
    ears: Vec<u32>,
}

impl Triangulator {
    /// Appends triangles that cover `polygon`, concave or not, and wind as it does.
    pub fn add(&mut self, vertices: &[Vertex], polygon: &[u32], out: &mut Vec<u32>) {
        let count = polygon.len();
        let origin = vertices[polygon[0] as usize].position;
        let corner = |at: usize| vertices[polygon[at % count] as usize].position - origin;
        let turn = |a: usize, b: usize, c: usize| (corner(b) - corner(a)).cross(corner(c) - corner(b));
        if count > 3 {
            let normal = (1..count - 1).map(|at| turn(0, at, at + 1)).sum::<Vec3>().normalize_or_zero();
            if (0..count).any(|at| turn(at, at + 1, at + 2).dot(normal) < 0.0) {
                let (u, v) = normal.any_orthonormal_pair();
                let flat = (0..count).map(|at| [corner(at).dot(u), corner(at).dot(v)]);
                self.earcut.earcut(flat, &[], &mut self.ears);
                for &[a, b, c] in self.ears.as_chunks().0 {
                    let winds_back = turn(a as usize, b as usize, c as usize).dot(normal) < 0.0;
                    out.extend(if winds_back { [a, c, b] } else { [a, b, c] }.map(|at| polygon[at as usize]));
                }
                return;
            }
        }
        out.extend(polygon[1..].windows(2).flat_map(|pair| [polygon[0], pair[0], pair[1]]));
    }
}
