//! What can be dragged on the board, and what that does.

use glam::{Affine2, Vec2, Vec3};

use super::{Bench, Picked};
use crate::document::Name;
use crate::puppet::{Anchor, Shape, Stroke, moved_in_view};
use crate::scene::Bearing;

/// All but a joint are of the picked stroke.
pub enum Grip {
    /// In the outline of this index, the anchor itself or one of its handles.
    Point {
        outline: usize,
        anchor: usize,
        handle: Option<usize>,
    },
    Pivot,
    /// Its drawing in this view.
    Whole {
        scales: bool,
    },
    /// The end of this bone.
    Joint(Name),
}

impl Bench<'_> {
    /// The picked stroke, with a drawing of its own in the view that is being looked from, and that view.
    fn drawn_here(&mut self) -> Option<(&mut Stroke, Name)> {
        let (Picked::Stroke(name), Some(view)) = (&self.picked, self.view()) else { return None };
        let (index, _, stroke) = self.draft.strokes.get_full_mut(name)?;
        self.figure.draw_in(stroke, index, &view, self.figure.puppet.views[&view].from);
        Some((stroke, view))
    }

    fn shape_mut(&mut self, outline: usize) -> Option<&mut Shape> {
        let (stroke, view) = self.drawn_here()?;
        stroke.outlines_mut().nth(outline)?.0.get_mut(&view)
    }

    /// Returns whether an outline was near enough.
    pub(super) fn add_anchor(&mut self, point: Vec2, reach: f32) -> bool {
        let Some((stroke, view)) = self.drawn_here() else { return false };
        let shapes = stroke.outlines_mut().filter_map(|part| part.0.get_mut(&view));
        let nearest = shapes
            .map(|shape| (shape.with_anchor_near(point), shape))
            .find(|((_, distance), _)| *distance < reach);
        nearest.map(|((new, _), shape)| *shape = new).is_some()
    }
}

impl Grip {
    /// While a stroke is picked, the joints are out of the way.
    pub fn near(bench: &Bench<'_>, from: Bearing, point: Vec2, reach: f32) -> Option<Self> {
        let (puppet, seen) =
            (&bench.draft, |point: Vec3| from.rotation().transpose_mul_vec3(point).truncate());
        let mut grips = Vec::new();
        if let Some(stroke) =
            if let Picked::Stroke(name) = &bench.picked { puppet.strokes.get(name) } else { None }
        {
            grips.push((seen(stroke.pivot), Self::Pivot));
            let shapes = stroke
                .outlines()
                .enumerate()
                .filter_map(|(outline, part)| Some((outline, part.0.get(&bench.view()?)?)));
            for (outline, shape) in shapes {
                for (anchor, Anchor { point, handles }) in shape.anchors().into_iter().enumerate() {
                    let all = [(point, None), (handles[0], Some(0)), (handles[1], Some(1))];
                    grips.extend(all.map(|(place, handle)| (place, Self::Point { outline, anchor, handle })));
                }
            }
        } else {
            grips.extend(puppet.bones.iter().map(|(name, bone)| (seen(bone.end), Self::Joint(name.clone()))));
            // From the side, both hands are at one place.
            grips.sort_by_key(
                |(_, grip)| !matches!((grip, &bench.picked), (Self::Joint(a), Picked::Bone(b)) if a == b),
            );
        }
        let nearest = grips.into_iter().min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        nearest.filter(|(place, _)| place.distance(point) < reach).map(|(_, grip)| grip)
    }

    /// Returns whether it was an anchor.
    pub fn remove(&self, bench: &mut Bench<'_>) -> bool {
        let Self::Point { outline, anchor, handle: None } = *self else { return false };
        if let Some(shape) = bench.shape_mut(outline) {
            let mut anchors = shape.anchors();
            if anchors.len() > 2 + usize::from(shape.is_closed()) {
                anchors.remove(anchor);
                *shape = shape.through(&anchors);
            }
        }
        true
    }

    pub fn drag(&self, bench: &mut Bench<'_>, from: Bearing, [taken_at, pointer]: [Vec2; 2]) -> Option<()> {
        let shift = pointer - taken_at;
        let shifted = |point: Vec3| {
            moved_in_view(point, from, from.rotation().transpose_mul_vec3(point).truncate() + shift)
        };
        match (self, &bench.picked) {
            (Self::Joint(bone), _) => {
                let end = &mut bench.draft.bones.get_mut(bone)?.end;
                *end = shifted(*end);
            }
            (Self::Pivot, Picked::Stroke(name)) => {
                let pivot = &mut bench.draft.strokes.get_mut(name)?.pivot;
                *pivot = shifted(*pivot);
            }
            (&Self::Point { outline, anchor, handle }, _) => {
                let shape = bench.shape_mut(outline)?;
                let mut anchors = shape.anchors();
                let Anchor { point, handles: [into, out] } = anchors.get_mut(anchor)?;
                let moved = [(point, None), (into, Some(0)), (out, Some(1))]
                    .into_iter()
                    .filter(|(_, own)| handle.is_none() || *own == handle);
                moved.for_each(|(place, _)| *place += shift);
                *shape = shape.through(&anchors);
            }
            (&Self::Whole { scales }, _) => {
                let (stroke, view) = bench.drawn_here()?;
                let center = stroke.center_in(&view)?;
                let factors = ((taken_at - center).signum() * shift
                    / (taken_at - center).abs().max(Vec2::splat(0.3 * taken_at.distance(center) + 1e-3))
                    + 1.0)
                    .max(Vec2::splat(0.02));
                let by = if scales {
                    Affine2::from_scale_angle_translation(factors, 0.0, center - center * factors)
                } else {
                    Affine2::from_translation(shift)
                };
                stroke
                    .outlines_mut()
                    .filter_map(|part| part.0.get_mut(&view))
                    .for_each(|shape| *shape = shape.transformed(by));
                stroke.pivot = if scales { stroke.pivot } else { shifted(stroke.pivot) };
            }
            (Self::Pivot, _) => {}
        }
        Some(())
    }
}
