//! Rows of a label and an editor, for the side panel. Each changes its value in place.

use std::fmt::Debug;

use egui::{Align, Id, Rect, Response, ScrollArea, Sense, Ui, vec2};
use glam::Vec3;

use super::{ROW, button, columns, editable_text, number_by, popup, text, value};
use crate::editor::theme;
use crate::value::Color;

/// Draws the label, and gives the place and the id for the editor. Rows that are out of sight give nothing.
pub fn row(ui: &mut Ui, label: &str, help: &str) -> Option<(Rect, Id)> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    ui.add_space(-ui.spacing().item_spacing.y);
    let [left, right] = columns(ui, rect.shrink2(vec2(0.0, ROW / 12.0)), [0.38, 0.62]);
    let id = ui.id().with(label);
    ui.is_rect_visible(rect).then(|| {
        text(ui, left, Align::Min, label, theme::TEXT);
        if !help.is_empty() {
            ui.interact(left, id.with("label"), Sense::hover()).on_hover_text(help);
        }
        (right, id)
    })
}

pub fn fact(ui: &mut Ui, label: &str, value: &str) {
    if let Some((rect, id)) = row(ui, label, "") {
        text(ui, rect, Align::Min, value, theme::DIM);
        ui.interact(rect, id, Sense::hover()).on_hover_text(value);
    }
}

/// A typed value stays within the range too.
pub fn slider(ui: &mut Ui, label: &str, help: &str, value: &mut f32, range: (f32, f32)) {
    number(ui, label, help, value, Some(range), (range.1 - range.0) / 200.0);
    *value = value.clamp(range.0, range.1);
}

/// A drag changes it by `step` a point.
pub fn number(ui: &mut Ui, label: &str, help: &str, value: &mut f32, range: Option<(f32, f32)>, step: f32) {
    let new = row(ui, label, help).and_then(|(rect, id)| number_by(ui, rect, id, *value, range, step));
    *value = new.unwrap_or(*value);
}

pub fn integer(ui: &mut Ui, label: &str, help: &str, value: i32, range: Option<(i32, i32)>) -> i32 {
    let (mut new, (low, high)) = (value as f32, range.unwrap_or((i32::MIN, i32::MAX)));
    number(ui, label, help, &mut new, range.map(|(low, high)| (low as f32, high as f32)), 0.1);
    if new == value as f32 { value } else { (new.round() as i32).clamp(low, high) }
}

pub fn numbers<const N: usize>(ui: &mut Ui, label: &str, help: &str, values: [&mut f32; N], step: f32) {
    let Some((rect, id)) = row(ui, label, help) else { return };
    for (index, (value, column)) in values.into_iter().zip(columns(ui, rect, [1.0; N])).enumerate() {
        *value = number_by(ui, column, id.with(index), *value, None, step).unwrap_or(*value);
    }
}

pub fn vector(ui: &mut Ui, label: &str, help: &str, Vec3 { x, y, z }: &mut Vec3, step: f32) {
    numbers(ui, label, help, [x, y, z], step);
}

pub fn switch(ui: &mut Ui, label: &str, help: &str, on: &mut bool) {
    *on = row(ui, label, help).and_then(|(rect, id)| value::switch(ui, rect, id, *on)).unwrap_or(*on);
}

pub fn color(ui: &mut Ui, label: &str, help: &str, color: &mut Color, has_alpha: bool) {
    let new =
        row(ui, label, help).and_then(|(rect, id)| super::color::color(ui, rect, id, *color, has_alpha));
    *color = new.unwrap_or(*color);
}

/// The text that was typed, unless it is empty.
pub fn name(ui: &mut Ui, label: &str, current: &str) -> Option<String> {
    row(ui, label, "")
        .and_then(|(rect, id)| editable_text(ui, rect, id, current))
        .filter(|typed| !typed.is_empty())
}

pub fn action(ui: &mut Ui, label: &str, help: &str, shown: &str) -> Option<Response> {
    row(ui, label, help)
        .map(|(rect, id)| button(ui, rect, if label.is_empty() { id.with(shown) } else { id }, shown))
}

/// The option that was picked from a list below a button that reads `shown`.
pub fn pick<T>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    shown: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let (rect, id) = row(ui, label, help)?;
    options_below(ui, &list_button(ui, rect, id, shown), shown, options)
}

/// A button with the arrow that says that it opens a list.
pub fn list_button(ui: &Ui, rect: Rect, id: Id, shown: &str) -> Response {
    let response = button(ui, rect, id, "");
    text(ui, rect.shrink2(vec2(18.0, 0.0)), Align::Center, shown, theme::TEXT);
    let arrow =
        [vec2(-13.0, -2.0), vec2(-6.0, -2.0), vec2(-9.5, 2.5)].map(|offset| rect.right_center() + offset);
    ui.painter().add(egui::Shape::convex_polygon(arrow.into(), theme::DIM, egui::Stroke::NONE));
    response
}

pub fn options_below<T>(
    ui: &Ui,
    response: &Response,
    shown: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    popup(ui, response, |ui| {
        let list = ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            options.into_iter().filter(|(_, name)| ui.selectable_label(name == shown, name).clicked()).last()
        });
        list.inner.inspect(|_| ui.memory_mut(egui::Memory::close_popup)).map(|(option, _)| option)
    })
}

/// For an enum whose variants are named as the artist knows them.
pub fn choice<T: Copy + Debug>(ui: &mut Ui, label: &str, help: &str, value: &mut T, options: &[T]) {
    let name = |option: &T| {
        let name = format!("{option:?}");
        let words = name.char_indices().flat_map(|(at, c)| {
            (at > 0 && c.is_uppercase()).then_some('_').into_iter().chain(c.to_lowercase())
        });
        theme::label(&words.collect::<String>())
    };
    *value = pick(ui, label, help, &name(value), options.iter().map(|option| (*option, name(option))))
        .unwrap_or(*value);
}
