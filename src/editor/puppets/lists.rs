//! The puppet's views, strokes and bones, and the buttons that add to them.

use egui::{Align, Layout, Ui};
use glam::{Vec2, Vec3, vec2};

use super::{Bench, Picked};
use crate::document::free_name;
use crate::editor::panels::heading;
use crate::editor::widgets::form;
use crate::puppet::{Bone, Shape, Stroke};
use crate::value::Color;

const SHAPES: [&str; 4] = ["ellipse", "box", "triangle", "line"];

impl Bench<'_> {
    pub(super) fn lists(&mut self, ui: &mut Ui) {
        let puppet = &self.figure.puppet;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (0.0, 1.0);
            heading(ui, "Key views");
            for (name, view) in &puppet.views {
                if ui.selectable_label(self.view().as_ref() == Some(name), name.as_str()).clicked() {
                    self.from = view.from;
                    // The stroke stays picked, to be shaped in the next view.
                    self.picked = if let Picked::Stroke(_) = self.picked {
                        self.picked.clone()
                    } else {
                        Picked::View(name.clone())
                    };
                }
            }
            let strokes = puppet.strokes.keys().rev().map(|name| (name, Picked::Stroke(name.clone())));
            let bones = puppet.bones.keys().map(|name| (name, Picked::Bone(name.clone())));
            for (title, items) in [("Bones", bones.collect::<Vec<_>>()), ("Strokes", strokes.collect())] {
                heading(ui, title);
                items
                    .into_iter()
                    .for_each(|(name, item)| _ = ui.selectable_value(&mut self.picked, item, name.as_str()));
            }
        });
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let button = ui.button("Add a shape…");
        if let Some(kind) =
            form::options_below(ui, &button, "", SHAPES.map(|kind| (kind, crate::editor::theme::label(kind))))
        {
            self.add_shape(kind);
        }
        if ui
            .button("Add a bone")
            .on_hover_text("It starts at the picked bone's end, or at the origin")
            .clicked()
        {
            let parent = if let Picked::Bone(name) = &self.picked {
                self.draft.bones.get_key_value(name)
            } else {
                None
            };
            let end = parent.map_or(Vec3::ZERO, |(_, bone)| bone.end)
                + Vec3::Y * (self.figure.bounds.radius / 4.0).round();
            let (parent, name) = (
                parent.map(|(name, _)| name.clone()),
                free_name("bone", ' ', |name| self.draft.bones.contains_key(name)),
            );
            self.draft.bones.insert(name.clone(), Bone { parent, end, ..Bone::default() });
            self.picked = Picked::Bone(name);
        }
        let button = ui.add_enabled(self.view().is_none(), egui::Button::new("Add a key view here"));
        if button.on_hover_text("It starts as what you see, and can then be shaped").clicked() {
            self.from = crate::scene::Bearing { yaw: self.from.yaw.round(), pitch: self.from.pitch.round() };
            self.draft = self.figure.with_view(self.from).0;
        }
    }

    /// On the picked stroke, and on its bone.
    fn add_shape(&mut self, kind: &str) {
        let size = (self.figure.bounds.radius / 5.0).round().max(1e-2);
        let corners = |points: &[Vec2], is_closed| {
            Shape::polygon(&points.iter().map(|point| *point * size).collect::<Vec<_>>(), is_closed)
        };
        let shape = match kind {
            "ellipse" => Shape::ellipse(Vec2::ZERO, Vec2::splat(size)),
            "box" => corners(&[vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)], true),
            "triangle" => corners(&[vec2(-1.0, -0.7), vec2(1.0, -0.7), vec2(0.0, 1.0)], true),
            _ => corners(&[vec2(-1.0, 0.2), vec2(0.0, -0.2), vec2(1.0, 0.2)], false),
        };
        let Ok(shape) = shape else { return };
        let under = if let Picked::Stroke(name) = &self.picked { self.draft.strokes.get(name) } else { None };
        let plain = Stroke {
            line: Some(Color::Hex([0x2a, 0x1a, 0x2e, 0xff])),
            width: size / 14.0,
            pivot: self.figure.bounds.center,
            ..Stroke::default()
        };
        let Stroke { line, width, pivot, bone, .. } = under.unwrap_or(&plain).clone();
        let fill = shape.is_closed().then_some(Color::Hex([0xff, 0xc8, 0x8a, 0xff]));
        let stroke = Stroke { fill, line: line.or(plain.line), width, pivot, bone, ..Stroke::default() };
        self.picked = Picked::Stroke(self.draft.add_stroke(kind, stroke, &shape));
    }

    pub(super) fn remove_picked(&mut self) {
        match std::mem::take(&mut self.picked) {
            Picked::Stroke(name) => _ = self.draft.strokes.shift_remove(&name),
            Picked::Bone(name) => self.draft.remove_bone(&name),
            Picked::View(name) => self.draft.remove_view(&name),
            Picked::Nothing => {}
        }
    }
}
