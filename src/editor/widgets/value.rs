use egui::{Align, Color32, Id, Rect, Sense, Stroke, Ui, vec2};

use super::{button, color, columns, curve, field, number, popup, ramp, scale, text, texture};
use crate::editor::theme;
use crate::library::InputPin;
use crate::value::{Type, Value};

pub enum Change {
    Value(Value),
    /// The artist wants to choose an image file.
    Browse,
    /// The artist wants to take a ramp's tones from a picture.
    RampFromPicture,
    FitBands,
}

/// How many rows the editor of this type takes.
pub fn rows_for(ty: Type) -> f32 {
    match ty {
        Type::Ramp => 3.0,
        Type::Curve => 5.0,
        _ => 1.0,
    }
}

/// A label and the editor that suits a value.
pub struct ValueEditor<'a> {
    pub id: Id,
    pub label: &'a str,
    pub label_color: Color32,
    pub value: &'a Value,
    pub range: Option<(f32, f32)>,
    /// The pin that the value feeds, which knows its options and a texture's default settings.
    pub pin: Option<&'a InputPin>,
    /// Whether the value is the look's own, and not a material's.
    pub is_in_look: bool,
}

impl ValueEditor<'_> {
    pub fn show(self, ui: &Ui, rect: Rect) -> Option<Change> {
        let Self { id, value, pin, range, .. } = self;
        let height = rect.height() / rows_for(value.ty());
        let row = |index: f32| {
            Rect::from_min_size(rect.min + vec2(0.0, index * height), vec2(rect.width(), height))
                .shrink2(vec2(0.0, height / 12.0))
        };
        // Wide panels give the label a fixed share. In a node, each editor takes what it needs.
        let needed = match value.ty() {
            Type::Bool => 20.0,
            Type::Ramp => 68.0,
            Type::Float => 72.0,
            Type::Color | Type::Vec2 | Type::Choice => 96.0,
            _ => 116.0,
        };
        let is_wide = rect.width() > 240.0 * scale(ui) && value.ty() != Type::Ramp;
        let width = if is_wide { 0.62 * rect.width() } else { needed * scale(ui) };
        let [label, editor] = columns(ui, row(0.0), [rect.width() - width, width]);
        text(ui, label, Align::Min, self.label, self.label_color);

        let new = match value {
            Value::Bool(on) => switch(ui, editor, id, *on).map(Value::Bool),
            Value::Float(x) => number(ui, editor, id, *x, range).map(Value::Float),
            Value::Vec2(components) => vector(ui, editor, id, *components).map(Value::Vec2),
            Value::Vec3(components) => vector(ui, editor, id, *components).map(Value::Vec3),
            Value::Vec4(components) => vector(ui, editor, id, *components).map(Value::Vec4),
            Value::Color(old) => {
                color::color(ui, editor, id, *old, pin.is_none_or(|pin| pin.ty == Some(Type::Vec4)))
                    .map(Value::Color)
            }
            Value::Choice(chosen) => popup(ui, &button(ui, editor, id, &theme::label(chosen)), |ui| {
                let options = pin.iter().flat_map(|pin| &pin.options).map(|option| &option.name);
                let clicked =
                    options.filter(|name| ui.selectable_label(*name == chosen, theme::label(name)).clicked());
                let clicked = clicked.last()?;
                ui.memory_mut(egui::Memory::close_popup);
                Some(Value::Choice(clicked.clone()))
            }),
            Value::Ramp(old) => {
                let [add, remove, tools] = columns(ui, editor, [1.0; 3]);
                let new = ramp::ramp(ui, [add, remove], row(1.0), row(2.0), id, old)
                    .map(|new| Change::Value(Value::Ramp(new)));
                return new.or(self.is_in_look.then(|| ramp::tools(ui, tools, id)).flatten());
            }
            Value::Curve(old) => {
                curve::curve(ui, editor, row(1.0).union(row(4.0)), id, old).map(Value::Curve)
            }
            Value::Texture(old) => {
                return texture::texture(
                    ui,
                    editor,
                    id,
                    &pin.map_or_else(|| (**old).clone(), |pin| pin.complete(old)),
                );
            }
        };
        new.filter(|new| new != value).map(Change::Value)
    }
}

pub fn switch(ui: &Ui, rect: Rect, id: Id, on: bool) -> Option<bool> {
    let square = rect.with_max_x(rect.left() + rect.height());
    let response = field(ui, square, id, Sense::click());
    if on {
        let tick = [vec2(0.25, 0.52), vec2(0.43, 0.72), vec2(0.76, 0.3)].map(|at| square.lerp_inside(at));
        ui.painter().add(egui::Shape::line(tick.to_vec(), Stroke::new(2.0 * scale(ui), theme::ACCENT)));
    }
    response.clicked().then_some(!on)
}

fn vector<const N: usize>(ui: &Ui, rect: Rect, id: Id, mut components: [f32; N]) -> Option<[f32; N]> {
    let mut changed = false;
    for (index, column) in columns(ui, rect, [1.0; N]).into_iter().enumerate() {
        if let Some(new) = number(ui, column, id.with(index), components[index], None) {
            components[index] = new;
            changed = true;
        }
    }
    changed.then_some(components)
}
