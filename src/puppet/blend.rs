//! One part of a stroke, sampled alike in every key view, and its blend between them.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use super::outline::Outline;
use super::views::{Key, Views, Weights};
use super::{Part, Puppet};
use crate::mesh::Bearing;

/// A closed drawing at a pole has this many times the samples, since its start moves as it turns.
const FINER: usize = 8;
/// The most that a curve may be off, as a share of its own size.
const OWN_TOLERANCE: f32 = 0.0033;

pub struct Blend {
    /// By key.
    drawings: Vec<Drawing>,
    count: usize,
    pub is_closed: bool,
}

struct Drawing {
    points: Vec<Vec2>,
    /// Of the view that it was drawn in, which is another where it is borrowed.
    axes: Mat3,
    /// The key's own axes, if that is a pole.
    pole: Option<Mat3>,
}

impl Blend {
    /// `None` for a part with no drawing.
    pub fn new(part: &Part, is_filled: bool, puppet: &Puppet, views: &Views, tolerance: f32) -> Option<Self> {
        let is_closed = is_filled || part.0.values().any(|shape| shape.is_closed());
        let outlines: Vec<Option<(Outline, usize)>> = puppet
            .views
            .keys()
            .map(|view| {
                let shape = part.0.get(view)?;
                let [low, high] = shape.bounds();
                let tolerance = tolerance.min(OWN_TOLERANCE * (high - low).max_element()).max(1e-4);
                let outline = Outline::new(shape, is_closed, tolerance);
                let count = outline.samples_needed(tolerance);
                Some((outline, count))
            })
            .collect();
        let count = outlines.iter().flatten().map(|(_, count)| *count).max()?;

        let draw = |key: &Key| {
            let drawn =
                views.keys.iter().filter_map(|other| Some((other, &outlines[other.view].as_ref()?.0)));
            let apart = |other: &Key| (other.from.degrees_to(key.from) * 10.0).round() as u32;
            // A view that is left out is best served by its own mirror image.
            let opposite = views
                .keys
                .iter()
                .filter(|other| apart(other) == 1_800)
                .find_map(|other| Some((other, &outlines[other.view].as_ref()?.0)));
            let nearest = drawn.min_by_key(|(other, _)| (apart(other), other.is_mirrored))?;
            let ((source, outline), flips) = opposite
                .filter(|_| apart(nearest.0) > 0)
                .map_or((nearest, false), |opposite| (opposite, true));
            let mut points = outline.samples(if key.is_pole() && is_closed { FINER * count } else { count });
            if source.is_mirrored != flips {
                mirror(&mut points, is_closed);
            }
            let axes = source.from.rotation();
            let axes = if flips { Mat3::from_cols(-axes.x_axis, axes.y_axis, -axes.z_axis) } else { axes };
            let pole = key.is_pole().then(|| if flips { axes } else { key.from.rotation() });
            Some(Drawing { points, axes, pole })
        };
        let mut blend =
            Self { drawings: views.keys.iter().map(draw).collect::<Option<_>>()?, count, is_closed };
        if !is_closed {
            blend.align_directions(views);
        }
        Some(blend)
    }

    /// Each open drawing runs the way of the nearest one that was aligned before it.
    fn align_directions(&mut self, views: &Views) {
        let (mut aligned, mut rest): (Vec<usize>, Vec<usize>) =
            (Vec::new(), (0..views.keys.len()).filter(|&key| !views.keys[key].is_pole()).collect());
        aligned.extend((!rest.is_empty()).then(|| rest.remove(0)));
        loop {
            let pairs = rest
                .iter()
                .enumerate()
                .flat_map(|(at, &key)| aligned.iter().map(move |&other| (at, key, other)));
            let apart = |&(_, key, other): &(usize, usize, usize)| {
                views.keys[key].from.degrees_to(views.keys[other].from).round() as u32
            };
            let Some((at, key, other)) = pairs.min_by_key(apart) else { return };
            if agreement(&self.drawings[key].points, &self.drawings[other].points) < 0.0 {
                self.drawings[key].points.reverse();
            }
            aligned.push(rest.remove(at));
        }
    }

    /// Whether every drawing can be seen whole from its middle.
    pub fn is_always_round(&self) -> bool {
        self.is_closed
            && self.drawings.iter().all(|drawing| super::relief::fan_center(&drawing.points).is_some())
    }

    /// The points as seen from there, around the pivot.
    pub fn at(&self, from: Bearing, weights: &Weights, pivot: Vec3) -> Vec<Vec2> {
        let (mut sum, mut open_pole) = (vec![Vec2::ZERO; self.count], None);
        for &(key, weight) in weights {
            let Drawing { points, axes, pole } = &self.drawings[key];
            let origin = axes.transpose_mul_vec3(pivot).truncate();
            let Some(pole) = pole else {
                sum.iter_mut().zip(points).for_each(|(sum, point)| *sum += (*point - origin) * weight);
                continue;
            };
            let here = Bearing { pitch: 90_f32.copysign(pole.z_axis.y), ..from }.rotation();
            let turn = here.transpose_mul_vec3(pole.x_axis).truncate();
            if self.is_closed {
                let start = (-turn.to_angle() / TAU).rem_euclid(1.0) * points.len() as f32;
                let (first, between) = (start as usize, start.fract());
                for (index, sum) in sum.iter_mut().enumerate() {
                    let wrapped = |at: usize| points[if at < points.len() { at } else { at - points.len() }];
                    let (a, b) = (wrapped(first + FINER * index), wrapped(first + FINER * index + 1));
                    *sum += turn.rotate(a + (b - a) * between - origin) * weight;
                }
            } else {
                let turned: Vec<Vec2> =
                    points.iter().map(|point| turn.rotate(*point - origin) * weight).collect();
                match open_pole {
                    // Between both poles, with no view around.
                    Some(_) => sum = turned,
                    None => open_pole = Some((turned, weight)),
                }
            }
        }
        if let Some((pole, weight)) = open_pole {
            add_open_pole(&mut sum, pole, weight);
        }
        sum
    }
}

/// Keeps a closed one anticlockwise, with the phase of its first harmonic at 0.
fn mirror(points: &mut [Vec2], is_closed: bool) {
    points.iter_mut().for_each(|point| point.x = -point.x);
    if is_closed {
        points.reverse();
        points.rotate_left(points.len() / 2 - 1);
    }
}

/// From -1 for open curves that run against each other, to 1.
fn agreement(a: &[Vec2], b: &[Vec2]) -> f32 {
    let swing = |points: &[Vec2]| {
        points.iter().zip(points.iter().rev()).map(|(own, other)| *own - *other).collect::<Vec<_>>()
    };
    let dot = |a: &[Vec2], b: &[Vec2]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f32>();
    let (a, b) = (swing(a), swing(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt().max(1e-12)
}

/// As a pole's drawing turns, it has to change direction to keep with the others. Where it lies across them, the
/// one that weighs less is folded in two, so that nothing jumps.
fn add_open_pole(sum: &mut [Vec2], mut pole: Vec<Vec2>, weight: f32) {
    let agreement = agreement(sum, &pole);
    if agreement < 0.0 {
        pole.reverse();
    }
    let across = (1.0 - agreement.abs() / 0.5).max(0.0);
    let folded = |points: &[Vec2], index: usize, other_weight: f32| {
        points[index].lerp(points[points.len() - 1 - index], 0.5 * across * (2.0 * other_weight).min(1.0))
    };
    let both: Vec<Vec2> =
        (0..sum.len()).map(|index| folded(sum, index, weight) + folded(&pole, index, 1.0 - weight)).collect();
    sum.copy_from_slice(&both);
}
