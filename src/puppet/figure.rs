//! A puppet that is ready to be turned.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3};
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::blend::Blend;
use super::region::{self, Loops};
use super::views::{Views, Weights};
use super::{Placing, PosedBone, Puppet, Stance, Stroke};
use crate::document::Problem;
use crate::mesh::{Bearing, Bounds, Extent};

/// The most that an outline may be off, as a share of the puppet's size.
const TOLERANCE: f32 = 1.0 / 2_500.0;

pub struct Figure {
    pub puppet: Puppet,
    pub views: Views,
    /// One for each material of its mesh.
    pub paints: IndexSet<Paint>,
    /// In the drawings' units. They hold it from every side and in every pose, and stay while it is edited.
    pub bounds: Bounds,
    pub extent: Extent,
    pub(super) strokes: Vec<Ready>,
    pub(super) tolerance: f32,
}

/// How some of a puppet's triangles are drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub is_lit: bool,
    pub is_opaque: bool,
    pub look: Option<PathBuf>,
}

pub(super) struct Ready {
    /// Its parts, and its holes.
    blends: Arc<[Vec<Blend>; 2]>,
    /// Whether a fan from its middle can fill it.
    pub is_round: bool,
    bone: Option<usize>,
    /// The first stroke of its group.
    leader: usize,
    pub fill: usize,
    pub line: usize,
}

/// A stroke as it is seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub stroke: usize,
    /// Anticlockwise around what is filled. A point may be there several times in a row.
    pub loops: Loops,
    pub open: Vec<Vec<Vec2>>,
    pub pivot: Vec2,
    /// Where its drawing's x axis now points.
    pub turn: Vec2,
}

/// How all strokes of one bone are seen.
struct Seen {
    from: Bearing,
    weights: Weights,
    turn: Vec2,
}

impl Figure {
    /// What is the same as in an `earlier` version is not worked out again.
    pub fn new(puppet: Puppet, earlier: Option<&Self>) -> Result<Self, Problem> {
        puppet.check().map_err(|(_, message)| Problem::new(message))?;
        let views = Views::new(puppet.views.values().map(|view| view.from));
        let shapes = puppet.strokes.values().flat_map(Stroke::outlines).flat_map(|part| part.0.values());
        let size = || {
            Extent::of(shapes.flat_map(|shape| shape.bounds()).map(|corner| corner.extend(0.0)))
                .size()
                .max_element()
        };
        let earlier = earlier.filter(|earlier| !earlier.puppet.strokes.is_empty());
        let tolerance = earlier.map_or_else(
            || TOLERANCE * if puppet.strokes.is_empty() { 800.0 } else { size().max(1e-3) },
            |earlier| earlier.tolerance,
        );
        let reusable = earlier
            .filter(|earlier| earlier.views == views && earlier.puppet.views.keys().eq(puppet.views.keys()));
        let prepare = |index: usize| {
            let (name, stroke) = (&puppet.strokes.keys()[index], &puppet.strokes[index]);
            let is_same = |old: &Stroke| {
                (&old.parts, &old.holes, old.fill.is_some())
                    == (&stroke.parts, &stroke.holes, stroke.fill.is_some())
            };
            let kept = reusable.and_then(|earlier| {
                earlier
                    .puppet
                    .strokes
                    .get_full(name)
                    .filter(|old| is_same(old.2))
                    .map(|old| &earlier.strokes[old.0])
            });
            let blend = |part| Blend::new(part, stroke.fill.is_some(), &puppet, &views, tolerance);
            let make = || {
                Arc::new([&stroke.parts, &stroke.holes].map(|parts| parts.iter().filter_map(blend).collect()))
            };
            let blends: Arc<[Vec<Blend>; 2]> = kept.map_or_else(make, |kept| kept.blends.clone());
            let is_round = kept.map_or_else(
                || matches!((&blends[0][..], &blends[1][..]), ([only], []) if only.is_always_round()),
                |kept| kept.is_round,
            );
            (blends, is_round)
        };
        let prepared: Vec<_> = (0..puppet.strokes.len()).into_par_iter().map(prepare).collect();

        let plain = |is_lit| Paint { is_lit, is_opaque: true, look: None };
        let (mut paints, mut leaders) = (IndexSet::from([plain(true), plain(false)]), FxHashMap::default());
        let strokes =
            puppet.strokes.values().zip(prepared).enumerate().map(|(index, (stroke, (blends, is_round)))| {
                let mut paint = |color: Option<crate::value::Color>, is_lit: bool| {
                    let is_opaque = color.is_none_or(|color| color.linear()[3] >= 1.0);
                    paints
                        .insert_full(Paint {
                            is_lit,
                            is_opaque,
                            look: stroke.look.clone().filter(|_| is_lit),
                        })
                        .0
                };
                Ready {
                    blends,
                    is_round,
                    bone: stroke.bone.as_ref().and_then(|bone| puppet.bones.get_index_of(bone)),
                    leader: stroke
                        .group
                        .as_ref()
                        .map_or(index, |group| *leaders.entry(group).or_insert(index)),
                    fill: paint(stroke.fill, !stroke.unlit),
                    line: paint(stroke.line, false),
                }
            });
        let strokes = strokes.collect();
        let (bounds, extent) = earlier.map_or(
            (
                Bounds { center: Vec3::ZERO, radius: 400.0 },
                Extent::of([Vec3::splat(-300.0), Vec3::splat(300.0)]),
            ),
            |earlier| (earlier.bounds, earlier.extent),
        );
        let mut figure = Self { puppet, views, paints, bounds, extent, strokes, tolerance };
        if earlier.is_none() {
            figure.measure();
        }
        Ok(figure)
    }

    /// Makes the bounds fit it as it is now.
    pub fn measure(&mut self) {
        let points_from = |(from, stance): (Bearing, &Stance)| {
            let layers = self.layers(from.rotation(), stance).into_iter();
            let points = layers.flat_map(|layer| {
                let half_width = self.puppet.strokes[layer.stroke].width / 2.0;
                layer.loops.into_iter().chain(layer.open).flatten().map(move |point| (point, half_width))
            });
            points.collect::<Vec<_>>()
        };
        let rest = Stance::default();
        let around = (0..8).map(|step| Bearing { yaw: 45.0 * step as f32, pitch: 0.0 });
        let standing = Extent::of(
            around.clone().flat_map(|from| points_from((from, &rest))).map(|(point, _)| point.extend(0.0)),
        );
        if standing.is_empty() {
            return;
        }
        let center = Vec3::Y * standing.center().y;
        let poses: Vec<Stance> = self
            .puppet
            .poses
            .keys()
            .take(16)
            .map(|name| Stance { name: Some(name.clone()), ..Stance::default() })
            .collect();
        let posed = poses.iter().flat_map(|stance| around.clone().step_by(2).map(move |from| (from, stance)));
        let views: Vec<_> = around
            .clone()
            .chain(self.views.keys.iter().map(|key| key.from))
            .map(|from| (from, &rest))
            .chain(posed)
            .collect();
        let reach = |view: (Bearing, &Stance)| {
            let middle = view.0.rotation().transpose_mul_vec3(center).truncate();
            points_from(view)
                .into_iter()
                .map(|(point, margin)| point.distance(middle) + margin)
                .fold(0.0, f32::max)
        };
        let radius = views.into_par_iter().map(reach).reduce(|| 1e-3, f32::max);
        let across = standing.low.x.abs().max(standing.high.x.abs());
        self.extent = Extent {
            low: Vec3::new(-across, standing.low.y, -across),
            high: Vec3::new(across, standing.high.y, across),
        };
        self.bounds = Bounds { center, radius };
    }

    /// The camera's axes with the stance's roll.
    pub fn rolled(axes: Mat3, stance: &Stance) -> Mat3 {
        axes * Mat3::from_rotation_z(-stance.roll.to_radians())
    }

    /// What a camera with these axes sees, from the back to the front. It leaves out the stance's roll.
    pub fn layers(&self, axes: Mat3, stance: &Stance) -> Vec<Layer> {
        let bones = self.puppet.posed_bones(stance);
        let see = |bone: &PosedBone| {
            let own = Mat3::from_quat(bone.rotation.inverse()) * axes;
            let from = Bearing::of_axes(own);
            Seen {
                from,
                weights: self.views.weights(from),
                turn: own.transpose_mul_vec3(from.rotation().x_axis).truncate().normalize(),
            }
        };
        let (still, seen): (_, Vec<Seen>) = (see(&PosedBone::default()), bones.iter().map(see).collect());
        let carried =
            self.puppet.strokes.values().zip(&self.strokes).map(|(stroke, ready)| {
                ready.bone.map_or(stroke.pivot, |bone| bones[bone].carry(stroke.pivot))
            });
        let pivots: Vec<Vec3> = carried.map(|pivot| axes.transpose_mul_vec3(pivot)).collect();

        let layer = |index: usize| {
            let (stroke, ready) = (&self.puppet.strokes[index], &self.strokes[index]);
            let seen = ready.bone.map_or(&still, |bone| &seen[bone]);
            if stroke.hidden.iter().any(|range| range.contains(seen.from)) {
                return None;
            }
            let mut layer = self.layer(index, seen, pivots[index].truncate());
            if let Some(bone) =
                ready.bone.filter(|&bone| self.puppet.bones[bone].placing == Placing::AlongBone)
            {
                let [start, end] =
                    [bones[bone].start, bones[bone].end].map(|joint| axes.transpose_mul_vec3(joint));
                layer.place_along(start.truncate(), (end - start).normalize_or_zero().truncate());
            }
            Some(layer)
        };
        self.depth_order(&pivots).into_iter().filter_map(layer).collect()
    }

    fn depth_order(&self, pivots: &[Vec3]) -> Vec<usize> {
        let mut groups = vec![(0.0, 0.0); pivots.len()];
        for (ready, pivot) in self.strokes.iter().zip(pivots) {
            groups[ready.leader] = (groups[ready.leader].0 + pivot.z, groups[ready.leader].1 + 1.0);
        }
        // In steps, so that what rounding leaves of a tie does not decide it.
        let step = |depth: f32| (depth / self.tolerance * 16.0).round() as i64;
        let mut order: Vec<usize> = (0..pivots.len()).collect();
        order.sort_by_cached_key(|&stroke| {
            let leader = self.strokes[stroke].leader;
            (step(groups[leader].0 / groups[leader].1), leader, step(pivots[stroke].z))
        });
        order
    }

    fn layer(&self, stroke: usize, seen: &Seen, pivot: Vec2) -> Layer {
        let ([parts, holes], own_pivot) = (&*self.strokes[stroke].blends, self.puppet.strokes[stroke].pivot);
        let outline = |blend: &Blend| {
            let mut points = blend.at(seen.from, &seen.weights, own_pivot);
            points.iter_mut().for_each(|point| *point = pivot + seen.turn.rotate(*point));
            points
        };
        let outlines = |blends: &[Blend], is_closed| {
            blends.iter().filter(|blend| blend.is_closed == is_closed).map(outline).collect::<Loops>()
        };
        let mut loops = outlines(parts, true);
        if loops.len() + holes.len() > 1 {
            loops = region::union(&loops, &outlines(holes, true));
            // A crumb between two parts would show as a dot of line.
            loops.retain(|points| super::outline::doubled_area(points).abs() > 50.0 * self.tolerance.powi(2));
        }
        Layer { stroke, loops, open: outlines(parts, false), pivot, turn: seen.turn }
    }

    /// Each part and then each hole of a stroke at rest, before they are joined, with whether it is closed.
    pub fn outlines_from(&self, stroke: usize, from: Bearing) -> Vec<(Vec<Vec2>, bool)> {
        let (pivot, weights) = (self.puppet.strokes[stroke].pivot, self.views.weights(from));
        let origin = from.rotation().transpose_mul_vec3(pivot).truncate();
        let outline = |blend: &Blend| {
            (
                blend.at(from, &weights, pivot).into_iter().map(|point| origin + point).collect(),
                blend.is_closed,
            )
        };
        self.strokes[stroke].blends.iter().flatten().map(outline).collect()
    }
}

impl Layer {
    /// Points, and the triangles of its fill.
    pub fn triangles(&self) -> (Vec<Vec2>, Vec<[usize; 3]>) {
        region::triangulate(&region::union(&self.loops, &[]), &[]).unwrap_or_default()
    }

    /// Whether its fill, or a line of this reach, covers the point.
    pub fn is_at(&self, point: Vec2, is_filled: bool, reach: f32) -> bool {
        let closed = self.loops.iter().flat_map(|points| super::outline::edges(points));
        let mut sides = closed.chain(self.open.iter().flat_map(|points| points.array_windows().copied()));
        (is_filled && region::contains(&self.loops, point))
            || sides.any(|side| super::outline::distance_to_edge(point, side) <= reach)
    }

    /// `direction` is shorter where the bone points at the viewer.
    fn place_along(&mut self, start: Vec2, direction: Vec2) {
        let own = Extent::of(self.loops.iter().chain(&self.open).flatten().map(|point| point.extend(0.0)));
        if !own.is_empty() {
            let shift = start + direction * own.size().length() / 2.0 - own.center().truncate();
            self.shift(shift);
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.loops
            .iter_mut()
            .chain(&mut self.open)
            .flatten()
            .chain([&mut self.pivot])
            .for_each(|point| *point += by);
    }
}
