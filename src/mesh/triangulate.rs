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
    /// Fills `out`, which has two places fewer than `polygon`, with triangles that cover it and wind as it does.
    pub fn cut(&mut self, vertices: &[Vertex], polygon: &[u32], out: &mut [[u32; 3]]) {
        let count = polygon.len();
        if count > 3 {
            let position = |at: usize| vertices[polygon[at % count] as usize].position;
            // In the polygon's own size, so that products of lengths neither overflow nor vanish.
            let size =
                (1..count).map(|at| (position(at) - position(0)).abs().max_element()).fold(1e-30, f32::max);
            let corner = |at: usize| (position(at) - position(0)) / size;
            let turn = |a: usize, b: usize, c: usize| (corner(b) - corner(a)).cross(corner(c) - corner(b));
            let normal = (1..count - 1).map(|at| turn(0, at, at + 1)).sum::<Vec3>().normalize_or_zero();
            if (0..count).any(|at| turn(at, at + 1, at + 2).dot(normal) < 0.0) {
                let (u, v) = normal.any_orthonormal_pair();
                let flat = (0..count).map(|at| [corner(at).dot(u), corner(at).dot(v)]);
                self.earcut.earcut(flat, &[], &mut self.ears);
                // Ear clipping leaves out the triangles that have no area.
                out.fill([polygon[0]; 3]);
                for (triangle, &[a, b, c]) in out.iter_mut().zip(self.ears.as_chunks().0) {
                    let winds_back = turn(a as usize, b as usize, c as usize).dot(normal) < 0.0;
                    *triangle = if winds_back { [a, c, b] } else { [a, b, c] }.map(|at| polygon[at as usize]);
                }
                return;
            }
        }
        for (triangle, pair) in out.iter_mut().zip(polygon[1..].windows(2)) {
            *triangle = [polygon[0], pair[0], pair[1]];
        }
    }
}
