//! Changes to a puppet that touch several of its parts.

use glam::{Vec2, Vec3};
use indexmap::IndexMap;

use super::{Figure, Part, Puppet, Shape, Stroke, View};
use crate::document::{Name, free_name};
use crate::mesh::{Bearing, Extent};

/// Keeps its place. Returns whether the new name was free.
fn rename<V>(map: &mut IndexMap<Name, V>, old: &Name, new: &Name) -> bool {
    map.get_index_of(old).is_some_and(|index| map.replace_index(index, new.clone()).is_ok())
}

impl Stroke {
    /// The middle of its drawings in a view.
    pub fn center_in(&self, view: &str) -> Option<Vec2> {
        let corners = self.parts.iter().filter_map(|part| part.0.get(view)).flat_map(Shape::bounds);
        Some(Extent::of(corners.map(|corner| corner.extend(0.0))))
            .filter(|own| !own.is_empty())
            .map(|own| own.center().truncate())
    }
}

/// `point`, moved across a view's line of sight until it is seen at `to`.
pub fn moved_in_view(point: Vec3, from: Bearing, to: Vec2) -> Vec3 {
    let axes = from.rotation();
    (axes * to.extend(axes.z_axis.dot(point))).map(|part| (part * 100.0).round() / 100.0 + 0.0)
}

impl Puppet {
    /// Adds a stroke that has this shape around its pivot in every view, and returns its name.
    pub fn add_stroke(&mut self, wanted: &str, stroke: Stroke, shape: &Shape) -> Name {
        let around = |view: &View| {
            glam::Affine2::from_translation(view.from.rotation().transpose_mul_vec3(stroke.pivot).truncate())
        };
        let part = Part(
            self.views.iter().map(|(name, view)| (name.clone(), shape.transformed(around(view)))).collect(),
        );
        let name = free_name(wanted, ' ', |name| self.strokes.contains_key(name));
        self.strokes.insert(name.clone(), Stroke { parts: vec![part], ..stroke });
        name
    }

    pub fn rename_stroke(&mut self, old: &Name, new: &Name) -> bool {
        rename(&mut self.strokes, old, new)
    }

    pub fn rename_pose(&mut self, old: &Name, new: &Name) -> bool {
        rename(&mut self.poses, old, new)
    }

    pub fn rename_view(&mut self, old: &Name, new: &Name) -> bool {
        let is_free = rename(&mut self.views, old, new);
        self.strokes
            .values_mut()
            .flat_map(Stroke::outlines_mut)
            .filter(|_| is_free)
            .for_each(|part| _ = rename(&mut part.0, old, new));
        is_free
    }

    pub fn rename_bone(&mut self, old: &Name, new: &Name) -> bool {
        let is_free = rename(&mut self.bones, old, new);
        if is_free {
            self.poses.values_mut().for_each(|pose| _ = rename(&mut pose.0, old, new));
            self.replace_bone(old, Some(new.clone()));
        }
        is_free
    }

    /// Its children and its strokes go to its parent.
    pub fn remove_bone(&mut self, name: &Name) {
        let parent = self.bones.shift_remove(name).and_then(|bone| bone.parent);
        self.poses.values_mut().for_each(|pose| _ = pose.0.shift_remove(name));
        self.replace_bone(name, parent);
    }

    fn replace_bone(&mut self, old: &Name, new: Option<Name>) {
        let named = self
            .bones
            .values_mut()
            .map(|bone| &mut bone.parent)
            .chain(self.strokes.values_mut().map(|stroke| &mut stroke.bone));
        named.filter(|name| name.as_ref() == Some(old)).for_each(|name| name.clone_from(&new));
    }

    /// What was only drawn there goes with it.
    pub fn remove_view(&mut self, name: &Name) {
        self.views.shift_remove(name);
        self.strokes
            .values_mut()
            .flat_map(Stroke::outlines_mut)
            .for_each(|part| _ = part.0.shift_remove(name));
        self.drop_undrawn();
    }

    pub(super) fn drop_undrawn(&mut self) {
        for stroke in self.strokes.values_mut() {
            [&mut stroke.parts, &mut stroke.holes]
                .into_iter()
                .for_each(|parts| parts.retain(|part| !part.0.is_empty()));
        }
        self.strokes.retain(|_, stroke| !stroke.parts.is_empty());
    }
}

impl Figure {
    /// Its puppet with a new key view, which starts as what is seen from there. Also gives the view's name.
    pub fn with_view(&self, from: Bearing) -> (Puppet, Name) {
        let mut puppet = self.puppet.clone();
        let usual = super::svg::NAMED_VIEWS
            .iter()
            .find(|(_, own)| own.degrees_to(from) < 0.5)
            .map(|(name, _)| name.to_string());
        let name =
            free_name(&usual.unwrap_or_else(|| format!("{:.0}_{:.0}", from.yaw, from.pitch)), ' ', |name| {
                puppet.views.contains_key(name)
            });
        puppet.views.insert(name.clone(), View { from, ..View::default() });
        for stroke in 0..puppet.strokes.len() {
            self.draw_in(&mut puppet.strokes[stroke], stroke, &name, from);
        }
        (puppet, name)
    }

    /// Gives each part of a copy of a stroke that has no drawing in this view the one that is seen there.
    pub fn draw_in(&self, copy: &mut Stroke, stroke: usize, view: &Name, from: Bearing) {
        for (part, (mut points, is_closed)) in copy
            .outlines_mut()
            .zip(self.outlines_from(stroke, from))
            .filter(|(part, _)| !part.0.contains_key(view))
        {
            points.dedup();
            part.0.extend(
                Shape::fitted(&points, is_closed, 2.0 * self.tolerance)
                    .ok()
                    .map(|shape| (view.clone(), shape)),
            );
        }
    }
}
