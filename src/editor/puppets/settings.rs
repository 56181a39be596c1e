//! The settings of what is picked, and the poses.

use egui::Ui;
use glam::Vec3;

use super::{Bench, Change, Picked};
use crate::document::{Name, free_name};
use crate::editor::command::Command;
use crate::editor::open_look::reference_to;
use crate::editor::panels::heading;
use crate::editor::widgets::form;
use crate::puppet::{Placing, Stance, ViewRange, moved_in_view};
use crate::value::Color;

/// A choice of one of these names, or of none.
fn pick_name<'a>(
    ui: &mut Ui,
    label: &str,
    none: &str,
    value: &mut Option<Name>,
    names: impl Iterator<Item = &'a Name>,
) {
    let options =
        [(None, none.to_owned())].into_iter().chain(names.map(|name| (Some(name.clone()), name.to_string())));
    *value = form::pick(ui, label, "", value.as_deref().unwrap_or(none), options).unwrap_or(value.clone());
}

fn paint(ui: &mut Ui, [has, label]: [&str; 2], paint: &mut Option<Color>, usual: Color) {
    let mut is_on = paint.is_some();
    form::switch(ui, has, "", &mut is_on);
    *paint = is_on.then(|| paint.unwrap_or(usual));
    paint.iter_mut().for_each(|color| form::color(ui, label, "", color, true));
}

fn clicked(ui: &mut Ui, help: &str, label: &str) -> bool {
    form::action(ui, "", "", label)
        .is_some_and(|button| if help.is_empty() { button } else { button.on_hover_text(help) }.clicked())
}

impl Bench<'_> {
    pub(super) fn settings(&mut self, ui: &mut Ui) {
        self.poses(ui);
        let puppet = &self.figure.puppet;
        let (title, name) = match &self.picked {
            Picked::Stroke(name) if puppet.strokes.contains_key(name) => ("Stroke", name.clone()),
            Picked::Bone(name) if puppet.bones.contains_key(name) => ("Bone", name.clone()),
            Picked::View(name) if puppet.views.contains_key(name) => ("Key view", name.clone()),
            _ => return,
        };
        heading(ui, title);
        let typed = form::name(ui, "Name", &name).map(Name::from);
        match self.picked {
            Picked::Stroke(_) => self.stroke(ui, &name),
            Picked::Bone(_) => self.bone(ui, &name),
            _ => puppet.views[&name]
                .drawing
                .iter()
                .for_each(|file| form::fact(ui, "Drawn in", &file.to_string_lossy())),
        }
        if clicked(ui, "", "Remove") {
            self.remove_picked();
        }
        match (typed, &mut self.picked) {
            (Some(new), Picked::Stroke(old)) if self.draft.rename_stroke(old, &new) => *old = new,
            (Some(new), Picked::Bone(old)) if self.draft.rename_bone(old, &new) => *old = new,
            (Some(new), Picked::View(old)) if self.draft.rename_view(old, &new) => *old = new,
            (Some(new), _) => {
                self.commands.push(Command::Say(format!("Not renamed: the name “{new}” is taken.")))
            }
            (None, _) => {}
        }
    }

    fn poses(&mut self, ui: &mut Ui) {
        let (poses, stance) = (&self.figure.puppet.poses, &mut self.stance);
        heading(ui, "Pose");
        pick_name(ui, "Pose", "At rest", &mut stance.name, poses.keys());
        let old = stance.towards.clone();
        pick_name(ui, "Towards", "At rest", &mut stance.towards, poses.keys());
        stance.blend = if stance.towards != old && stance.blend == 0.0 { 0.5 } else { stance.blend };
        form::slider(ui, "Blend", "", &mut stance.blend, (0.0, 1.0));
        if self.picked != Picked::Nothing {
            return;
        }
        if let Some(old) = stance.name.clone().filter(|name| poses.contains_key(name)) {
            if let Some(new) = form::name(ui, "Its name", &old)
                .map(Name::from)
                .filter(|new| self.draft.rename_pose(&old, new))
            {
                [&mut stance.name, &mut stance.towards]
                    .into_iter()
                    .flatten()
                    .filter(|name| **name == old)
                    .for_each(|name| *name = new.clone());
            }
            if clicked(ui, "", "Remove this pose") {
                self.draft.poses.shift_remove(&old);
                *stance = Stance { roll: stance.roll, ..Stance::default() };
            }
        }
        if clicked(ui, "A copy of this one. Drag its bones in the viewport.", "New pose") {
            let name = free_name("pose", ' ', |name| poses.contains_key(name));
            self.draft.poses.insert(
                name.clone(),
                stance.name.as_ref().and_then(|name| poses.get(name)).cloned().unwrap_or_default(),
            );
            (stance.name, stance.blend) = (Some(name), 0.0);
        }
    }

    fn stroke(&mut self, ui: &mut Ui, name: &Name) {
        let (puppet, view, step) = (&self.figure.puppet, self.view(), self.figure.bounds.radius / 400.0);
        let Some((index, _, stroke)) = self.draft.strokes.get_full_mut(name) else { return };
        form::vector(
            ui,
            "Pivot",
            "Where it is in space, which decides what it covers.",
            &mut stroke.pivot,
            step,
        );
        if let Some((center, view)) = view.as_ref().and_then(|view| Some((stroke.center_in(view)?, view)))
            && clicked(
                ui,
                "Moves the pivot to the middle of the drawing in this view.",
                "Centre it in this view",
            )
        {
            stroke.pivot = moved_in_view(stroke.pivot, puppet.views[view].from, center);
        }
        pick_name(ui, "Bone", "None", &mut stroke.bone, puppet.bones.keys());
        if let Some((rect, id)) = form::row(ui, "Group", "Strokes with the same group are sorted as one.")
            && let Some(typed) = crate::editor::widgets::editable_text(
                ui,
                rect,
                id,
                stroke.group.as_deref().unwrap_or_default(),
            )
        {
            stroke.group = (!typed.is_empty()).then(|| typed.into());
        }
        paint(ui, ["Filled", "Fill"], &mut stroke.fill, Color::Hex([255; 4]));
        paint(ui, ["Outlined", "Line"], &mut stroke.line, Color::Hex([0x2a, 0x1a, 0x2e, 0xff]));
        form::number(ui, "Line width", "", &mut stroke.width, None, step / 10.0);
        stroke.width = stroke.width.clamp(0.0, 1e6);
        form::switch(ui, "Unlit", "Its fill keeps its colour, whatever the look.", &mut stroke.unlit);
        if !stroke.unlit {
            form::slider(
                ui,
                "Bulge",
                "1 is shaded like a ball, and 0 like a card.",
                &mut stroke.bulge,
                (0.0, 1.0),
            );
            let shown = stroke.look.as_deref().map_or("The scene's".into(), |look| {
                crate::look::title_for(&crate::document::Source::File(look.into()))
            });
            let presets =
                self.presets.iter().map(|preset| (Some(reference_to(&preset.source)), preset.name.clone()));
            stroke.look =
                form::pick(ui, "Look", "", &shown, [(None, "The scene's".into())].into_iter().chain(presets))
                    .unwrap_or(stroke.look.take());
        }
        let mut number = 0;
        stroke.hidden.retain_mut(|ViewRange { yaw, pitch }| {
            number += 1;
            let is_removed = ui.push_id(number, |ui| {
                form::numbers(
                    ui,
                    "Hidden at yaw",
                    "From the first upwards to the second.",
                    yaw.each_mut(),
                    0.5,
                );
                form::numbers(ui, "and pitch", "", pitch.each_mut(), 0.5);
                clicked(ui, "", "Show it there again")
            });
            !is_removed.inner
        });
        if clicked(ui, "", "Hide it around this view") {
            stroke.hidden.push(ViewRange {
                yaw: [-30.0, 30.0].map(|side| self.from.yaw.round() + side),
                ..ViewRange::default()
            });
        }
        let splits = clicked(
            ui,
            "Cuts a concave stroke into parts that blend better. They are drawn as one.",
            "Split into parts",
        )
        .then(|| self.figure.split(index));
        let joins = (stroke.parts.len() > 1 && clicked(ui, "", "Join its parts"))
            .then(|| self.figure.joined(index).map(|whole| vec![whole]));
        match splits.or(joins) {
            Some(Ok(parts)) => stroke.parts = parts,
            Some(Err(reason)) => {
                self.commands.push(Command::Say(format!("“{name}” was left as it is: {reason}.")))
            }
            None => {}
        }
        let last = puppet.strokes.len() - 1;
        for (label, to) in [("Bring forward", (index + 1).min(last)), ("Send back", index.saturating_sub(1))]
        {
            if clicked(ui, "Among strokes whose pivots are equally near.", label) {
                let mut moved = puppet.clone();
                moved.strokes.move_index(index, to);
                self.commands.push(Command::Puppet(Change::Puppet(Box::new(moved))));
            }
        }
    }

    fn bone(&mut self, ui: &mut Ui, name: &Name) {
        let puppet = &self.figure.puppet;
        let Some(bone) = self.draft.bones.get_mut(name) else { return };
        pick_name(ui, "Parent", "None", &mut bone.parent, puppet.bones.keys().filter(|other| *other != name));
        form::vector(
            ui,
            "End",
            "Its children start there.",
            &mut bone.end,
            self.figure.bounds.radius / 400.0,
        );
        let help =
            "By pivot carries its strokes round its start. Along bone lays each from its start outwards.";
        form::choice(ui, "Placing", help, &mut bone.placing, &[Placing::ByPivot, Placing::AlongBone]);
        let old = self.angles_of(name);
        let mut angles = old;
        let Vec3 { x, y, z } = &mut angles;
        for (label, angle) in [("Pitch", x), ("Yaw", y), ("Roll", z)] {
            form::slider(ui, label, "In this pose.", angle, (-180.0, 180.0));
        }
        let is_new = angles != old.clamp(Vec3::splat(-180.0), Vec3::splat(180.0));
        self.commands.extend(is_new.then(|| Command::Puppet(Change::Angles(name.clone(), angles))));
    }

    pub(super) fn angles_of(&self, bone: &Name) -> Vec3 {
        self.stance
            .name
            .as_ref()
            .and_then(|pose| self.figure.puppet.poses.get(pose)?.0.get(bone))
            .copied()
            .unwrap_or_default()
    }
}
