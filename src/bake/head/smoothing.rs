//! Normals blurred through space, and not along edges, so that seams, loose pieces and the density of the
//! mesh play no part.

use glam::{UVec3, Vec3, uvec3, vec3};

use super::face::{Face, area, point_in};

/// The blur's standard deviation at full smoothing, in radii of the face.
const WIDEST: f32 = 0.5;
/// A narrower blur would need too fine a grid, so less smoothing than this fades to the mesh's own normals.
const LEAST_BLURRED: f32 = 0.15;
const CELLS_A_DEVIATION: f32 = 2.5;
const CELLS_REACHED: i32 = 7;

pub(super) struct Smoothing {
    /// The share of the blurred normal in the result.
    strength: f32,
    origin: Vec3,
    cell: f32,
    counts: UVec3,
    /// Normals times area, at the grid's points.
    sums: Vec<Vec3>,
}

impl Smoothing {
    pub fn new(face: &Face<'_>, amount: f32) -> Self {
        let deviation = WIDEST * amount.clamp(LEAST_BLURRED, 1.0) * face.radius();
        let cell = (deviation / CELLS_A_DEVIATION).max(f32::MIN_POSITIVE);
        // Centred, so that a symmetric face gives a symmetric map.
        let reach = ((face.extent.high - face.center()) / cell).ceil() + 1.0;
        let counts = 2 * reach.as_uvec3() + 1;
        let mut grid = Self {
            strength: (amount / LEAST_BLURRED).clamp(0.0, 1.0),
            origin: face.center() - reach * cell,
            cell,
            counts,
            sums: vec![Vec3::ZERO; counts.element_product() as usize],
        };
        if grid.strength > 0.0 {
            grid.gather(face);
            (0..3).for_each(|axis| grid.blur(axis));
        }
        grid
    }

    pub fn normal(&self, position: Vec3, own: Vec3) -> Vec3 {
        let own = own.normalize_or_zero();
        let sum: Vec3 = self.around(position).map(|(index, weight)| self.sums[index] * weight).iter().sum();
        own.lerp(sum.normalize_or(own), self.strength)
    }

    /// Cuts each triangle into like ones that are smaller than a cell, and adds their centres.
    fn gather(&mut self, face: &Face<'_>) {
        for triangle in &face.triangles {
            let [a, b, c] = triangle.map(|vertex| vertex.position);
            let cuts = (a.distance(b).max(b.distance(c)).max(c.distance(a)) / self.cell) as u32 + 1;
            let share = area(triangle) / (self.cell * cuts as f32).powi(2);
            let rows = (0..cuts).flat_map(|row| (0..2 * (cuts - row) - 1).map(move |at| (row, at)));
            for (row, at) in rows {
                let inset = (1 + at % 2) as f32 / 3.0;
                let [u, v] = [row, at / 2].map(|whole| (whole as f32 + inset) / cuts as f32);
                let point = point_in(triangle, vec3(u, v, 1.0 - u - v));
                for (index, weight) in self.around(point.position) {
                    self.sums[index] += point.normal * share * weight;
                }
            }
        }
    }

    fn blur(&mut self, axis: usize) {
        let (stride, count) = (self.strides()[axis] as i32, self.counts[axis] as i32);
        let bell = |step: i32| (step, (-0.5 * (step as f32 / CELLS_A_DEVIATION).powi(2)).exp());
        let taps: Vec<(i32, f32)> = (-CELLS_REACHED..=CELLS_REACHED).map(bell).collect();
        let mut blurred = vec![Vec3::ZERO; self.sums.len()];
        for (index, &sum) in (0..).zip(&self.sums).filter(|(_, sum)| **sum != Vec3::ZERO) {
            let along = index / stride % count;
            for (step, weight) in taps.iter().filter(|(step, _)| (0..count).contains(&(along + step))) {
                blurred[(index + step * stride) as usize] += sum * weight;
            }
        }
        self.sums = blurred;
    }

    fn strides(&self) -> UVec3 {
        uvec3(1, self.counts.x, self.counts.x * self.counts.y)
    }

    /// The eight points of the grid around a position, with their weights.
    fn around(&self, position: Vec3) -> [(usize, f32); 8] {
        let at = (position - self.origin) / self.cell;
        let low = at.as_uvec3().min(self.counts - 2);
        std::array::from_fn(|corner| {
            let point = low + (UVec3::splat(corner as u32) >> uvec3(0, 1, 2) & 1);
            (point.dot(self.strides()) as usize, (1.0 - (at - point.as_vec3()).abs()).element_product())
        })
    }
}
