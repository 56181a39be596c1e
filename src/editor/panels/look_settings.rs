//! The look's description, parameters and render state.

use egui::{CollapsingHeader, Color32, Id, Rect, Sense, TextEdit, Ui, vec2};

use super::heading;
use super::render_state::render_state;
use crate::document::{Name, Place};
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::theme;
use crate::editor::widgets::{self, Change, ROW, ValueEditor};
use crate::library::{InputPin, Library};
use crate::look::{Edit, Input, Look, Parameter};
use crate::value::{Type, Value};

pub fn look_settings(ui: &mut Ui, look: &Look, library: &Library, commands: &mut Vec<Command>) {
    let mut description = look.description.clone();
    let field = TextEdit::multiline(&mut description)
        .hint_text("Describe this look")
        .text_color(theme::DIM)
        .frame(false);
    if ui.add(field.desired_rows(1).desired_width(f32::INFINITY).margin(vec2(0.0, 0.0))).changed() {
        commands.push(Command::edit(Edit::Description(description)));
    }
    parameters(ui, look, library, commands);
    ui.add_space(6.0);
    CollapsingHeader::new("Render state").show(ui, |ui| {
        let mut state = render_state(ui, look.state);
        let help = "On, what a model's file says of its material's alpha, sides and order is left out.";
        widgets::form::switch(ui, "Overrides material", help, &mut state.overrides_material);
        commands.extend((state != look.state).then(|| Command::edit(Edit::State(state))));
    });
}

fn parameters(ui: &mut Ui, look: &Look, library: &Library, commands: &mut Vec<Command>) {
    if look.parameters.is_empty() {
        heading(ui, "Parameters");
        ui.colored_label(
            theme::DIM,
            "Right-click a value's name in a node to expose it here and in exports.",
        );
    }
    let mut sections: indexmap::IndexMap<&str, Vec<_>> = Default::default();
    for entry in &look.parameters {
        sections.entry(&entry.1.section).or_default().push(entry);
    }
    for (section, parameters) in sections {
        heading(ui, if section.is_empty() { "Parameters" } else { section });
        for (name, parameter) in parameters {
            let id = Id::new(("parameter", look.parameters.get_index_of(name)));
            let Some((rect, change)) =
                parameter_row(ui, id, (look, library), name, &parameter.value, theme::TEXT)
            else {
                continue;
            };
            let row = ui
                .interact(rect, id.with("row"), Sense::hover())
                .on_hover_text("Right-click to rename or remove");
            let removal = widgets::context_menu(ui, &row, |ui| {
                commands.extend(parameter_settings(ui, id, look, name, parameter));
                ui.separator();
                ui.button("Remove parameter")
                    .clicked()
                    .then(|| look.edits_by(|look| look.remove_parameter(name)))
            });
            commands.extend(removal.map(Command::Edit));
            commands.extend(change.map(|change| match change {
                Change::Value(value) => Command::edit(Edit::ParameterValue(name.clone(), value)),
                Change::Browse => Command::Browse(Purpose::Texture(Place::Parameter(name.clone()))),
            }));
        }
        ui.add_space(2.0);
    }
}

/// One parameter's editor, on this value. It gives its place and any change, or nothing if it is out of sight.
pub fn parameter_row(
    ui: &mut Ui,
    id: Id,
    (look, library): (&Look, &Library),
    name: &Name,
    value: &Value,
    label_color: Color32,
) -> Option<(Rect, Option<Change>)> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW * widgets::rows_for(value.ty())));
    ui.add_space(-ui.spacing().item_spacing.y);
    ui.is_rect_visible(rect).then(|| {
        let pin = first_pin_using(look, library, name);
        let range = look.parameters[name].range.or(pin.and_then(|pin| pin.range));
        (rect, ValueEditor { id, label: name, label_color, value, range, pin }.show(ui, rect))
    })
}

fn first_pin_using<'a>(look: &Look, library: &'a Library, parameter: &Name) -> Option<&'a InputPin> {
    let mut uses =
        look.inputs().filter(|(_, _, input)| matches!(input, Input::Parameter(used) if used == parameter));
    uses.find_map(|(node, pin, _)| library.get(&look.nodes[node].kind)?.input(pin))
}

fn parameter_settings(ui: &mut Ui, id: Id, look: &Look, name: &Name, old: &Parameter) -> Option<Command> {
    let mut new = old.clone();

    let row = |ui: &mut Ui, label: &str| -> Rect {
        let (_, rect) = ui.allocate_space(vec2(220.0, 20.0));
        let [left, right] = widgets::columns(ui, rect, [1.0, 2.5]);
        widgets::text(ui, left, egui::Align::Min, label, theme::DIM);
        right
    };
    let rect = row(ui, "Name");
    let typed = widgets::editable_text(ui, rect, id.with("name"), name).filter(|typed| !typed.is_empty());
    let new_name = typed.map_or(name.clone(), Name::from);
    let rect = row(ui, "Section");
    new.section = widgets::editable_text(ui, rect, id.with("section"), &old.section).unwrap_or(new.section);
    if old.value.ty() == Type::Float {
        let rect = row(ui, "Range");
        let [left, right] = widgets::columns(ui, rect, [1.0, 1.0]);
        let (low, high) = old.range.unwrap_or((0.0, 1.0));
        let range = (
            widgets::number(ui, left, id.with("low"), low, None),
            widgets::number(ui, right, id.with("high"), high, None),
        );
        if range != (None, None) {
            let range = (range.0.unwrap_or(low), range.1.unwrap_or(high));
            new.range = Some(range).filter(|&range| Parameter::is_range(range)).or(old.range);
        }
    }
    ui.checkbox(&mut new.is_static, "Static")
        .on_hover_text("Written into the shader, so not adjustable in an export");
    if new_name != *name && look.parameters.contains_key(&new_name) {
        return Some(Command::Say(format!("Not renamed: there is a parameter “{new_name}” already")));
    }
    (new != *old || new_name != *name)
        .then(|| Command::Edit(look.edits_by(|look| look.redefine_parameter(name, &new_name, new))))
}
