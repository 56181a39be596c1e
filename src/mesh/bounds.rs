use glam::{BVec3, Vec3};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::document::fields::{finite, positive};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: Vec3,
    pub high: Vec3,
}

impl Extent {
    pub const EMPTY: Self = Self { low: Vec3::MAX, high: Vec3::MIN };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        // In SIMD registers, since a puppet is measured in every frame.
        let wide = points.into_iter().map(glam::Vec3A::from);
        let (low, high) = wide.fold(
            (Self::EMPTY.low.into(), Self::EMPTY.high.into()),
            |(low, high): (glam::Vec3A, glam::Vec3A), point| (low.min(point), high.max(point)),
        );
        Self { low: low.into(), high: high.into() }
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn is_empty(self) -> bool {
        self.low.cmpgt(self.high).any()
    }

    pub fn center(self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    pub fn size(self) -> Vec3 {
        self.high - self.low
    }

    /// Bits 0, 1 and 2 of a corner's index are set where it is high in x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|at| {
            Vec3::select(BVec3::new(at & 1 > 0, at & 2 > 0, at & 4 > 0), self.high, self.low)
        })
    }
}

/// A sphere that holds a whole model, round the centre of its box.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    #[serde(deserialize_with = "finite")]
    pub center: Vec3,
    #[serde(deserialize_with = "positive")]
    pub radius: f32,
}

impl Bounds {
    pub fn around(points: impl ParallelIterator<Item = Vec3> + Clone) -> (Self, Extent) {
        let extent = points
            .clone()
            .map(|point| Extent { low: point, high: point })
            .reduce(|| Extent::EMPTY, Extent::join);
        let center = extent.center();
        let radius = points.map(|point| point.distance(center)).reduce(|| 0.0, f32::max);
        (Self { center, radius: if radius > 0.0 { radius } else { 1.0 } }, extent)
    }
}
