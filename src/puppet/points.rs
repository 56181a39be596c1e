//! A shape as the points that an artist drags.

use glam::Vec2;
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, PathSeg};

use super::Shape;
use super::shape::{to_point, to_vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub point: Vec2,
    /// Of the curves that come in and go out. Beside a straight line, one lies on the point.
    pub handles: [Vec2; 2],
}

fn anchors_of(segments: impl Iterator<Item = PathSeg>, is_closed: bool) -> Vec<Anchor> {
    let mut anchors: Vec<Anchor> = Vec::new();
    for segment in segments {
        let [from, to] = [segment.start(), segment.end()].map(to_vec2);
        let [out, into] =
            if let PathSeg::Cubic(cubic) = segment { [cubic.p1, cubic.p2].map(to_vec2) } else { [from, to] };
        let last = anchors.pop().map_or(from, |last| last.handles[0]);
        anchors.extend([
            Anchor { point: from, handles: [last, out] },
            Anchor { point: to, handles: [into, to] },
        ]);
    }
    if let Some(end) = anchors.pop_if(|_| is_closed) {
        anchors[0].handles[0] = end.handles[0];
    }
    anchors
}

impl Shape {
    pub fn anchors(&self) -> Vec<Anchor> {
        anchors_of(self.path().segments(), self.is_closed())
    }

    /// Closed if this one is. Where they make no shape, it stays as it is.
    pub fn through(&self, anchors: &[Anchor]) -> Self {
        let mut path = BezPath::new();
        let Some(first) = anchors.first() else { return self.clone() };
        path.move_to(to_point(first.point));
        for (from, to) in anchors.iter().zip(anchors[1..].iter().chain(self.is_closed().then_some(first))) {
            match [from.handles[1], to.handles[0]] == [from.point, to.point] {
                true => path.line_to(to_point(to.point)),
                false => {
                    path.curve_to(to_point(from.handles[1]), to_point(to.handles[0]), to_point(to.point))
                }
            }
        }
        if self.is_closed() {
            path.close_path();
        }
        Self::new(&path).unwrap_or_else(|_| self.clone())
    }

    /// The same curve with one more point, where it comes nearest to this one, and how near that is.
    pub fn with_anchor_near(&self, point: Vec2) -> (Self, f32) {
        let nearest =
            self.path().segments().map(|segment| segment.nearest(to_point(point), 1e-3)).enumerate();
        let Some((at, nearest)) = nearest.min_by(|a, b| a.1.distance_sq.total_cmp(&b.1.distance_sq)) else {
            return (self.clone(), f32::MAX);
        };
        let cut = self.path().segments().enumerate().flat_map(|(index, segment)| match index == at {
            true => vec![segment.subsegment(0.0..nearest.t), segment.subsegment(nearest.t..1.0)],
            false => vec![segment],
        });
        (self.through(&anchors_of(cut, self.is_closed())), nearest.distance_sq.sqrt() as f32)
    }
}
