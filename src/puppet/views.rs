//! The key views on the pitch-yaw plane, with their mirror images and the poles, cut into Delaunay triangles.

use glam::{Mat3, Vec2};
use smallvec::SmallVec;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use crate::mesh::Bearing;

/// Views that are fewer degrees apart are the same.
pub const SAME_DEGREES: f32 = 0.5;

/// A drawn view, or the one from the opposite side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub from: Bearing,
    /// The index of the drawn view.
    pub view: usize,
    pub is_mirrored: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Views {
    pub keys: Vec<Key>,
    /// Corners as yaw and pitch, each with its key. They cover one turn of yaw from `seam`.
    pub triangles: Vec<[(Vec2, usize); 3]>,
    seam: f32,
}

pub type Weights = SmallVec<(usize, f32), 3>;

impl Key {
    /// There, yaw only turns the drawing.
    pub fn is_pole(&self) -> bool {
        self.from.pitch.abs() > 90.0 - SAME_DEGREES
    }
}

impl Bearing {
    pub fn degrees_to(self, other: Self) -> f32 {
        2.0 * (self.direction().distance(other.direction()) / 2.0).min(1.0).asin().to_degrees()
    }

    /// Where a camera with these axes looks from. Straight up or down, it is the yaw that needs no roll.
    pub fn of_axes(axes: Mat3) -> Self {
        let own = Self::of(axes.z_axis);
        match axes.z_axis.x.hypot(axes.z_axis.z) < 1e-4 {
            true => Self { yaw: (-axes.x_axis.z).atan2(axes.x_axis.x).to_degrees(), ..own },
            false => own,
        }
    }
}

impl Views {
    /// No two of them may be the same.
    pub fn new(drawn: impl Iterator<Item = Bearing>) -> Self {
        let mut keys: Vec<Key> =
            drawn.zip(0..).map(|(from, view)| Key { from, view, is_mirrored: false }).collect();
        for key in keys.clone() {
            let from = Bearing { yaw: key.from.yaw + 180.0, pitch: -key.from.pitch };
            if keys.iter().all(|other| other.from.degrees_to(from) >= SAME_DEGREES) {
                keys.push(Key { from, is_mirrored: true, ..key });
            }
        }
        let around = || keys.iter().enumerate().filter(|(_, key)| !key.is_pole());
        // The plane is cut open through the view that is nearest to the back.
        let off_back = |yaw: f32| (yaw.rem_euclid(360.0) - 180.0).abs();
        let back = around().map(|(_, key)| key.from.yaw).min_by(|a, b| off_back(*a).total_cmp(&off_back(*b)));
        let seam = back.unwrap_or(180.0).rem_euclid(360.0) - 360.0;
        let unwrapped =
            |yaw: f32| ((seam + (yaw - seam + 0.005).rem_euclid(360.0) - 0.005) * 100.0).round() / 100.0;
        let (left, right) = (unwrapped(seam), unwrapped(seam) + 360.0);
        let mut points: Vec<(Vec2, usize)> = around()
            .map(|(index, key)| (Vec2::new(unwrapped(key.from.yaw), key.from.pitch), index))
            .collect();
        let on_seam = points
            .iter()
            .filter(|(point, _)| point.x == left)
            .map(|&(point, key)| (point.with_x(right), key));
        points.extend(on_seam.collect::<Vec<_>>());

        let mut columns: Vec<f32> = points.iter().map(|(point, _)| point.x).chain([left, right]).collect();
        columns.sort_by(f32::total_cmp);
        columns.dedup();
        let sides = points.clone();
        for pitch in [-90.0, 90.0] {
            let at = |yaw: f32| Vec2::new(yaw, pitch);
            match keys.iter().position(|key| key.is_pole() && key.from.pitch * pitch > 0.0) {
                // Between the columns, so that left and right are cut alike.
                Some(pole) => points.extend(
                    columns
                        .windows(2)
                        .map(|pair| pair[0].midpoint(pair[1]))
                        .chain([left, right])
                        .map(|yaw| (at(yaw), pole)),
                ),
                // With no drawing there, each column goes on to the pole with its nearest view.
                None => points.extend(columns.iter().filter_map(|&yaw| {
                    let column = sides.iter().filter(|(point, _)| point.x == yaw);
                    Some((at(yaw), column.max_by(|a, b| (a.0.y * pitch).total_cmp(&(b.0.y * pitch)))?.1))
                })),
            }
        }
        let vertices =
            points.iter().map(|(point, _)| Point2::new(f64::from(point.x), f64::from(point.y))).collect();
        let cut =
            DelaunayTriangulation::<Point2<f64>>::bulk_load_stable(vertices).expect("angles are finite");
        let triangles =
            cut.inner_faces().map(|face| face.vertices().map(|vertex| points[vertex.index()])).collect();
        Self { keys, triangles, seam: left }
    }

    /// The keys around a view, with weights above 0 that add up to 1.
    pub fn weights(&self, from: Bearing) -> Weights {
        let point = Vec2::new(self.seam + (from.yaw - self.seam).rem_euclid(360.0), from.pitch);
        let shares = |triangle: &[(Vec2, usize); 3]| {
            let [a, b, c] = triangle.map(|(corner, _)| corner - point);
            let areas = glam::vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            areas / areas.element_sum()
        };
        let around = self.triangles.iter().map(|triangle| (triangle, shares(triangle)));
        let Some((triangle, shares)) = around.max_by(|a, b| a.1.min_element().total_cmp(&b.1.min_element()))
        else {
            return Weights::new();
        };
        let mut weights = Weights::new();
        // What rounding leaves of a far corner must not count, or a key view would not be its drawing.
        for (&(_, key), share) in triangle.iter().zip(shares.to_array()).filter(|(_, share)| *share > 1e-5) {
            match weights.iter_mut().find(|(other, _)| *other == key) {
                Some((_, sum)) => *sum += share,
                None => weights.push((key, share)),
            }
        }
        let sum: f32 = weights.iter().map(|(_, share)| share).sum();
        weights.iter_mut().for_each(|(_, share)| *share /= sum);
        weights
    }

    /// The drawn view that this is, if it is one.
    pub fn drawn_at(&self, from: Bearing) -> Option<usize> {
        let is_here = |key: &&Key| !key.is_mirrored && key.from.degrees_to(from) < SAME_DEGREES;
        self.keys.iter().find(is_here).map(|key| key.view)
    }
}
