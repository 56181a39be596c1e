//! One row of a node: a pin's name, the editor of its value, and its menu.

use egui::{Align, Id, Sense, Ui};

use super::model::{Row, Side};
use super::node::NodeUi;
use crate::document::{Name, Place};
use crate::editor::command::Command;
use crate::editor::theme;
use crate::editor::widgets::{self, ValueEditor};
use crate::library::InputPin;
use crate::look::{Edit, Input, Look, Parameter};
use crate::value::{Type, Value};

pub fn show(ui: &Ui, shown: &NodeUi<'_>, row: &Row, id: Id, commands: &mut Vec<Command>) {
    let NodeUi { look, node, view, problems, .. } = *shown;
    let rect = view.rect_to_screen(node.row_rect(row));
    let label = theme::label(&row.pin);
    if row.side == Side::Output {
        widgets::text(
            ui,
            rect,
            Align::Max,
            &label,
            if row.ty.is_some() { theme::TEXT } else { theme::ERROR },
        );
        return;
    }

    let pin = node.definition.as_ref().and_then(|definition| definition.input(&row.pin));
    let input = look.input(&node.name, &row.pin);
    let parameter = match input {
        Some(Input::Parameter(name)) => look.parameters.get_key_value(name),
        _ => None,
    };
    let value = match input {
        Some(Input::Value(value)) => Some(value),
        Some(_) => parameter.map(|(_, parameter)| &parameter.value),
        None => pin.and_then(InputPin::default_value),
    };
    let value = value.filter(|value| row.ty.is_some_and(|ty| ty.accepts(value.ty())));
    let has_problem =
        problems.iter().any(|problem| matches!(&problem.place, Place::Pin(_, pin) if *pin == row.pin));

    if shown.is_near {
        // It only senses hovering, so that the node can be dragged by its labels.
        let response = ui.interact(rect, id.with("row"), Sense::hover());

        let menu = PinMenu {
            look,
            node: &node.name,
            title: &node.title,
            pin_name: &row.pin,
            pin,
            ty: row.ty,
            input,
            value,
        };
        commands.extend(widgets::context_menu(ui, &response, |ui| menu.show(ui)).map(Command::Edit));
        if let Some(pin) = pin.filter(|pin| !pin.help.is_empty() || parameter.is_some()) {
            response.on_hover_ui(|ui| {
                ui.strong(
                    parameter
                        .map_or(label.clone(), |(name, _)| format!("{label}, from the parameter “{name}”")),
                );
                if !pin.help.is_empty() {
                    ui.label(&pin.help);
                }
            });
        }
    }

    let label_color = match () {
        () if has_problem => theme::ERROR,
        () if parameter.is_some() => theme::PARAMETER,
        () if input.is_none() && value.is_none() => theme::DIM,
        () => theme::TEXT,
    };
    let Some(value) = value else {
        widgets::text(ui, rect, Align::Min, &label, label_color);
        if input.is_none() {
            let source = pin.map(|pin| pin.default.to_string()).unwrap_or_default();
            let source = source
                .strip_prefix("context.")
                .filter(|name| *name != row.pin)
                .map_or("auto".into(), theme::label);
            widgets::text(ui, rect, Align::Max, &source, theme::DIM.gamma_multiply(0.6));
        }
        return;
    };
    let label = parameter.filter(|(name, _)| **name != node.title).map_or(label.as_str(), |(name, _)| name);
    let range = parameter.and_then(|(_, parameter)| parameter.range).or(pin.and_then(|pin| pin.range));
    let change = ValueEditor { id, label, label_color, value, range, pin, is_in_look: true }.show(ui, rect);
    let place = || {
        parameter.map_or_else(
            || Place::Pin(node.name.clone(), row.pin.clone()),
            |(name, _)| Place::Parameter(name.clone()),
        )
    };
    commands.extend(change.map(|change| Command::change(place(), change)));
}

struct PinMenu<'a> {
    look: &'a Look,
    node: &'a Name,
    title: &'a str,
    pin_name: &'a Name,
    pin: Option<&'a InputPin>,
    ty: Option<Type>,
    input: Option<&'a Input>,
    value: Option<&'a Value>,
}

impl PinMenu<'_> {
    fn show(&self, ui: &mut Ui) -> Option<Vec<Edit>> {
        let set =
            |input: Option<Input>| Some(vec![Edit::Input(self.node.clone(), self.pin_name.clone(), input)]);
        let (Some(pin), Some(ty)) = (self.pin, self.ty) else {
            return if ui.button("Remove this pin").clicked() { set(None) } else { None };
        };
        let mut edits = None;
        match (self.input, self.value) {
            (Some(Input::Parameter(_)), Some(value)) if ui.button("Detach from the parameter").clicked() => {
                edits = set(Some(value.clone().into()));
            }
            (None | Some(Input::Value(_)), Some(value)) if ui.button("Expose as a parameter").clicked() => {
                let value = if let Value::Texture(texture) = value {
                    Value::Texture(Box::new(pin.complete(texture)))
                } else {
                    value.clone()
                };
                // A static switch that an export could adjust would keep both its branches.
                let is_static = pin.name == "switch_on";
                let parameter =
                    Parameter { section: self.title.into(), range: pin.range, is_static, ..value.into() };
                edits = Some(self.look.edits_by(|look| {
                    let name = look.add_parameter(&theme::label(self.pin_name), parameter);
                    look.set_input(self.node, self.pin_name, Some(Input::Parameter(name)));
                }));
            }
            (None, None) if ui.button("Use a fixed value").clicked() => {
                edits = set(Some(Value::Float(0.0).converted(ty).into()))
            }
            _ => {}
        }
        let reset =
            if matches!(self.input, Some(Input::Wire(..))) { "Disconnect" } else { "Reset to the default" };
        if ui.add_enabled(self.input.is_some(), egui::Button::new(reset)).clicked() {
            edits = set(None);
        }

        if let (None | Some(Input::Value(_)), Some(value)) =
            (self.input, self.value.filter(|_| ty.is_numeric() && ty != Type::Bool))
        {
            let fits = |other: &Type| {
                *other != value.ty()
                    && (pin.ty == Some(Type::Generic) || other.components() <= ty.components())
            };
            for (index, other) in [Type::Float, Type::Vec2, Type::Vec3, Type::Vec4, Type::Color]
                .into_iter()
                .filter(fits)
                .enumerate()
            {
                if index == 0 {
                    ui.separator();
                }
                if ui.button(format!("Make it a {}", other.label())).clicked() {
                    edits = set(Some(value.converted(other).into()));
                }
            }
        }
        let fitting = self.look.parameters.iter().filter(|(name, parameter)| {
            let same_kind = parameter.value.ty() == self.value.map_or(ty, Value::ty);
            same_kind && !matches!(self.input, Some(Input::Parameter(own)) if own == *name)
        });
        for (index, (name, _)) in fitting.enumerate() {
            if index == 0 {
                ui.separator();
            }
            if ui.button(egui::RichText::new(format!("Use “{name}”")).color(theme::PARAMETER)).clicked() {
                edits = set(Some(Input::Parameter(name.clone())));
            }
        }
        edits
    }
}
