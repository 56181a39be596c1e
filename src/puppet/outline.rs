//! A shape as a function of a parameter from 0 to 1, such that the same parameter means the same place on every
//! drawing of a stroke.
//!
//! Half of the parameter is spent on length and half on turning. So it rests on each corner for a while, and corners
//! blend into corners. A closed curve runs anticlockwise, and starts where the phase of its first harmonic is 0. That
//! does not depend on how it was drawn, and turns with it.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use kurbo::{ParamCurve, ParamCurveExtrema, PathSeg, Shape as _};

use super::Shape;
use super::shape::to_vec2;

/// In radians.
const LEAST_CORNER: f32 = 0.17;
/// A corner counts as turning at least this far, so that sampling does not step over it.
const LEAST_CORNER_SHARE: f32 = 0.5;
/// As a share of the size of its shape.
const SPECK: f64 = 0.005;
/// Each is even, so that a mirror image has the same samples.
const COUNTS: [usize; 11] = [12, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1_024];

pub struct Outline {
    /// Parameters that never fall, each with its point. They run from 0 to 1.
    knots: Vec<(f32, Vec2)>,
    /// Where a closed one starts.
    start: Option<f32>,
    narrowest_corner: f32,
}

/// Twice the area, which is negative for a clockwise polygon.
pub fn doubled_area(points: &[Vec2]) -> f32 {
    edges(points).map(|[a, b]| (a - points[0]).perp_dot(b - points[0])).sum()
}

/// Those of a closed polygon.
pub fn edges(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    points.iter().zip(points.iter().skip(1).chain(points.first())).map(|(a, b)| [*a, *b])
}

pub fn distance_to_edge(point: Vec2, [a, b]: [Vec2; 2]) -> f32 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / (b - a).length_squared().max(1e-12)).clamp(0.0, 1.0)))
}

impl Outline {
    pub fn new(shape: &Shape, is_closed: bool, tolerance: f32) -> Self {
        let mut points = corners_and_bends(shape, is_closed, tolerance);
        if is_closed && doubled_area(&points.iter().map(|own| own.0).collect::<Vec<_>>()) < 0.0 {
            points.reverse();
        }
        let count = points.len();
        let step = |index: usize| points[(index + 1) % count].0 - points[index].0;
        let turn = |index: usize| match is_closed || (index > 0 && index + 1 < count) {
            true => {
                let (before, after) = (step((index + count - 1) % count), step(index));
                before.perp_dot(after).atan2(before.dot(after)).abs().max(if points[index].1 {
                    LEAST_CORNER_SHARE
                } else {
                    0.0
                })
            }
            false => 0.0,
        };
        let steps = if is_closed { count } else { count - 1 };
        let turns: Vec<f32> = (0..count).map(turn).collect();
        let (length, turning) = (
            (0..steps).map(|index| step(index).length()).sum::<f32>().max(1e-9),
            turns.iter().sum::<f32>().max(PI),
        );

        let (mut knots, mut spent, mut narrowest_corner) = (vec![(0.0, points[0].0)], 0.0, f32::MAX);
        for index in 0..steps {
            let next = (index + 1) % count;
            if points[index].1 && turns[index] > 0.0 {
                spent += turns[index] / turning;
                narrowest_corner = narrowest_corner.min(turns[index] / turning);
                knots.push((spent, points[index].0));
            }
            let bends = [index, next].into_iter().filter(|&end| !points[end].1).map(|end| turns[end] / 2.0);
            spent += step(index).length() / length + bends.sum::<f32>() / turning;
            knots.push((spent, points[next].0));
        }
        knots.iter_mut().for_each(|knot| knot.0 /= spent.max(1e-9));
        let mut outline = Self {
            knots,
            start: is_closed.then_some(0.0),
            narrowest_corner: narrowest_corner / spent.max(1e-9),
        };
        if is_closed {
            let samples = outline.samples(256).into_iter().zip(0_u16..);
            let harmonic: Vec2 = samples
                .map(|(point, index)| {
                    (point - points[0].0).rotate(Vec2::from_angle(-TAU * f32::from(index) / 256.0))
                })
                .sum();
            outline.start = Some(-harmonic.to_angle() / TAU);
        }
        outline
    }

    fn at(&self, parameter: f32) -> Vec2 {
        let parameter = self.start.map_or(parameter, |start| (parameter + start).rem_euclid(1.0));
        let after =
            self.knots.partition_point(|knot| knot.0 < parameter).clamp(1, self.knots.len().max(2) - 1);
        let ((low, from), (high, to)) =
            (self.knots[after - 1], *self.knots.get(after).unwrap_or(&self.knots[0]));
        from + (to - from) * ((parameter - low) / (high - low).max(1e-9)).clamp(0.0, 1.0)
    }

    /// At even steps. Those of an open one include both ends.
    pub fn samples(&self, count: usize) -> Vec<Vec2> {
        let steps = self.steps(count);
        (0..count).map(|index| self.at(index as f32 / steps)).collect()
    }

    fn steps(&self, count: usize) -> f32 {
        (count - usize::from(self.start.is_none())) as f32
    }

    /// The fewest samples that hit every corner and keep within `tolerance`.
    pub fn samples_needed(&self, tolerance: f32) -> usize {
        let suffices = |&count: &usize| {
            let (samples, steps) = (self.samples(count), self.steps(count));
            let is_near = |&(parameter, point): &(f32, Vec2)| {
                let index = (self.start.map_or(parameter, |start| (parameter - start).rem_euclid(1.0))
                    * steps) as usize
                    % count;
                distance_to_edge(point, [samples[index], samples[(index + 1) % count]]) <= tolerance
            };
            self.knots.iter().all(is_near)
        };
        let fine_enough =
            COUNTS.into_iter().filter(|&count| self.narrowest_corner * self.steps(count) >= 1.3);
        fine_enough.into_iter().find(suffices).unwrap_or(COUNTS[COUNTS.len() - 1])
    }
}

/// The flattened points, each with whether it is a corner.
fn corners_and_bends(shape: &Shape, is_closed: bool, tolerance: f32) -> Vec<(Vec2, bool)> {
    let mut path = shape.path().clone();
    if is_closed && !shape.is_closed() {
        path.close_path();
    }
    let bend = |before: PathSeg, after: PathSeg| {
        let (into, out) = (before.end() - before.eval(1.0 - 1e-4), after.eval(1e-4) - after.start());
        into.cross(out).atan2(into.dot(out)).abs() as f32
    };
    // Rounding leaves a speck of a segment where a smooth path closes, and that is no corner.
    let (all, speck): (Vec<_>, _) =
        (path.segments().collect(), SPECK * path.bounding_box().size().max_side());
    let is_speck = |index: usize| {
        ParamCurveExtrema::bounding_box(&all[index]).size().max_side() < speck
            && bend(all[(index + all.len() - 1) % all.len()], all[(index + 1) % all.len()]) <= LEAST_CORNER
    };
    let closing = all.len().checked_sub(1).filter(|&last| is_closed && last > 0 && is_speck(last));
    let segments = &all[..closing.unwrap_or(all.len())];
    let mut points = Vec::new();
    for (index, segment) in segments.iter().enumerate() {
        let before = segments[(index + segments.len() - 1) % segments.len()];
        points.push((to_vec2(segment.start()), bend(before, *segment) > LEAST_CORNER));
        let elements = [kurbo::PathEl::MoveTo(segment.start()), segment.as_path_el()];
        let first = points.len();
        kurbo::flatten(elements, f64::from(tolerance) / 8.0, |element| {
            points.extend(element.end_point().map(|point| (to_vec2(point), false)))
        });
        points.remove(first);
        points.truncate(points.len() - usize::from(is_closed || index + 1 < segments.len()));
    }
    // Flattening can give a curve's end twice, and a step of almost nothing has no direction.
    let gap = closing.map_or(0.0, |last| all[last].start().distance(all[last].end()) as f32);
    let is_repeat = |a: &(Vec2, bool), b: &(Vec2, bool), near: f32| {
        a.0.distance(b.0) <= if a.1 && b.1 { 0.0 } else { near }
    };
    points.dedup_by(|next, kept| {
        let is_dropped = is_repeat(next, kept, tolerance / 2.0);
        *kept = if is_dropped && next.1 { *next } else { *kept };
        is_dropped
    });
    if is_closed
        && points.len() > 3
        && is_repeat(&points[0], &points[points.len() - 1], tolerance + 2.0 * gap)
    {
        points.pop();
    }
    points
}
