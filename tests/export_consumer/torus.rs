use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

const STEPS: u32 = 48;

/// A mesh of this test's own, which celgraph gets as an OBJ. It fits the unit sphere exactly.
pub struct Torus {
    /// Position, normal and UV.
    pub vertices: Vec<(Vec3, Vec3, Vec2)>,
    pub indices: Vec<u32>,
}

impl Torus {
    pub fn new() -> Self {
        let mut torus = Self { vertices: Vec::new(), indices: Vec::new() };
        for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
            let uv = vec2(column as f32, row as f32) / STEPS as f32;
            let (around, across) = (uv.x.fract() * TAU, uv.y.fract() * TAU);
            let outwards = vec3(around.sin(), 0.0, around.cos());
            let normal = outwards * -across.cos() + Vec3::Y * across.sin();
            torus.vertices.push((outwards * 0.625 + normal * 0.375, normal, uv));
            if row < STEPS && column < STEPS {
                let (here, next_row) = (row * (STEPS + 1) + column, (row + 1) * (STEPS + 1) + column);
                torus.indices.extend([here, next_row, here + 1, here + 1, next_row, next_row + 1]);
            }
        }
        torus
    }

    /// For each vertex, the normals of all triangles at its position, weighted by their angles there.
    pub fn smooth_normals(&self) -> Vec<Vec3> {
        let welded =
            |index: u32| (index / (STEPS + 1) % STEPS * STEPS + index % (STEPS + 1) % STEPS) as usize;
        let mut sums = vec![Vec3::ZERO; (STEPS * STEPS) as usize];
        for triangle in self.indices.chunks(3) {
            for corner in 0..3 {
                let [here, a, b] =
                    [0, 1, 2].map(|step| self.vertices[triangle[(corner + step) % 3] as usize].0);
                sums[welded(triangle[corner])] +=
                    (a - here).cross(b - here).normalize() * (a - here).angle_between(b - here);
            }
        }
        (0..self.vertices.len() as u32).map(|index| sums[welded(index)].normalize()).collect()
    }

    pub fn to_obj(&self) -> String {
        let vertices = self.vertices.iter().map(|(p, n, uv)| {
            format!("v {} {} {}\nvn {} {} {}\nvt {} {}\n", p.x, p.y, p.z, n.x, n.y, n.z, uv.x, 1.0 - uv.y)
        });
        let faces = self.indices.chunks(3).map(|triangle| {
            triangle.iter().fold("f".to_owned(), |line, index| format!("{line} {0}/{0}/{0}", index + 1))
                + "\n"
        });
        vertices.chain(faces).collect()
    }
}
