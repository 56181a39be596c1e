//! The description, parameters and render state of the look, or the pins of a group.

use egui::{Align, CollapsingHeader, Color32, Id, Rect, RichText, Sense, TextEdit, Ui, vec2};

use super::heading;
use super::render_state::render_state;
use crate::document::{Name, Place};
use crate::editor::command::Command;
use crate::editor::open_look::OpenLook;
use crate::editor::theme;
use crate::editor::widgets::{self, Change, ROW, ValueEditor, form};
use crate::library::Library;
use crate::look::{Edit, Kinds, Look, Overrides, Parameter, Project, Shelf};
use crate::value::{Color, Type, Value};

pub fn look_settings(ui: &mut Ui, open: &OpenLook, shelf: &Shelf, commands: &mut Vec<Command>) {
    let look = open.graph();
    let mut description = look.description.clone();
    let hint = if look.is_group { "Describe this group" } else { "Describe this look" };
    let field = TextEdit::multiline(&mut description).hint_text(hint).text_color(theme::DIM).frame(false);
    if ui.add(field.desired_rows(1).desired_width(f32::INFINITY).margin(vec2(0.0, 0.0))).changed() {
        commands.push(Command::edit(Edit::Description(description)));
    }
    let project = || shelf.rack(open.home()).project.clone();
    Parameters { look, project: &project, commands }.show(ui);
    if look.is_group {
        return;
    }
    super::export_targets::export_targets(ui, open, commands);
    ui.add_space(6.0);
    let overrides = look.parent.as_ref().map(|parent| &parent.overrides).filter(|own| own.state.is_some());
    let title =
        RichText::new("Render state").color(if overrides.is_some() { theme::PARAMETER } else { theme::TEXT });
    CollapsingHeader::new(title).show(ui, |ui| {
        let mut state = render_state(ui, look.state);
        let help = "On, what a model's file says of its material's alpha, sides and order is left out.";
        form::switch(ui, "Overrides material", help, &mut state.overrides_material);
        commands.extend((state != look.state).then(|| Command::edit(Edit::State(state))));
        if let Some(overrides) = overrides.filter(|_| ui.button("Use the parent's state").clicked()) {
            commands.push(Command::edit(Edit::Overrides(Overrides { state: None, ..overrides.clone() })));
        }
    });
}

struct Parameters<'a> {
    look: &'a Look,
    /// Only a parameter's menu needs it.
    project: &'a dyn Fn() -> Option<Project>,
    commands: &'a mut Vec<Command>,
}

impl Parameters<'_> {
    fn show(&mut self, ui: &mut Ui) {
        let look = self.look;
        let plain = if look.is_group { "Input pins" } else { "Parameters" };
        if look.parameters.is_empty() {
            heading(ui, plain);
            let reach = if look.is_group { "as a pin of this group" } else { "here and in exports" };
            ui.colored_label(
                theme::DIM,
                format!("Right-click a value's name in a node to expose it {reach}."),
            );
        }
        let mut sections: indexmap::IndexMap<&str, Vec<_>> = Default::default();
        for entry in &look.parameters {
            sections.entry(&entry.1.section).or_default().push(entry);
        }
        for (section, parameters) in sections {
            heading(ui, if section.is_empty() { plain } else { section });
            parameters.into_iter().for_each(|(name, parameter)| self.row(ui, name, parameter));
            ui.add_space(2.0);
        }
        for overrides in look.parent.iter().map(|parent| &parent.overrides) {
            for name in overrides.parameters.keys().filter(|name| !look.parameters.contains_key(*name)) {
                let button =
                    form::action(ui, name, "The parent has no such parameter.", "Not in the parent: remove");
                self.commands
                    .extend(button.filter(|button| button.clicked()).map(|_| without(overrides, name)));
            }
        }
        if look.parent.is_none() {
            ui.add_space(4.0);
            let button = ui.button(if look.is_group { "Add an input pin…" } else { "Add a parameter…" });
            let values = [
                Value::Float(0.5),
                Value::Color(Color::Hex([255; 4])),
                Value::Bool(true),
                Value::Vec2([0.0; 2]),
                Value::Vec3([0.0; 3]),
            ];
            let of_pins = [("ramp", "stops"), ("curve", "points"), ("texture", "map")].into_iter();
            let of_pins = of_pins
                .filter_map(|(kind, pin)| Library::builtin().get(kind)?.input(pin)?.default_value().cloned());
            let options = values
                .into_iter()
                .chain(of_pins)
                .map(|value| (value.clone(), theme::label(value.ty().label())));
            if let Some(value) = form::options_below(ui, &button, "", options) {
                let name = theme::label(value.ty().label());
                widgets::start_typing(
                    ui,
                    Id::new(("parameter", Some(look.parameters.len()))).with("label"),
                    name.clone(),
                );
                self.commands
                    .push(Command::Edit(look.edits_by(|look| _ = look.add_parameter(&name, value.into()))));
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, name: &Name, parameter: &Parameter) {
        let (look, id) = (self.look, Id::new(("parameter", self.look.parameters.get_index_of(name))));
        let overrides = look
            .parent
            .as_ref()
            .map(|parent| &parent.overrides)
            .filter(|own| own.parameters.contains_key(name));
        let label = parameter.shared.as_ref().map_or(name.to_string(), |shared| format!("{name} = {shared}"));
        let color = if overrides.is_some() { theme::PARAMETER } else { theme::TEXT };
        let margin = if look.parent.is_some() { ROW } else { 0.0 };
        let shown = ParameterRow {
            id,
            look,
            name,
            label: &label,
            value: &parameter.value,
            color,
            margin,
            is_in_look: true,
        }
        .show(ui);
        let Some((rect, change)) = shown else { return };
        self.commands.extend(change.map(|change| Command::change(Place::Parameter(name.clone()), change)));
        if let Some(overrides) = overrides {
            let square =
                Rect::from_min_size(rect.right_top() - vec2(ROW - 2.0, -2.0), vec2(ROW - 2.0, ROW - 4.0));
            if widgets::button(ui, square, id.with("revert"), "↺")
                .on_hover_text("Use the parent's value")
                .clicked()
            {
                self.commands.push(without(overrides, name));
            }
        }
        let label = Rect::from_min_size(rect.min, vec2(0.36 * rect.width(), ROW)).shrink2(vec2(0.0, 2.0));
        let title = ui
            .interact(label, id.with("label"), Sense::click())
            .on_hover_text("Double-click to rename it. Right-click for its settings.");
        if title.double_clicked() {
            widgets::start_typing(ui, id.with("label"), name.to_string());
        }
        let typed = widgets::typed_over(ui, label, id.with("label"))
            .filter(|typed| !typed.is_empty() && typed != name);
        self.commands.extend(
            typed.map(|typed| Command::redefine_parameter(look, name, typed.into(), parameter.clone())),
        );
        let row = ui.interact(rect, id.with("row"), Sense::hover());
        let done = widgets::context_menu(ui, &row, |ui| self.menu(ui, id, name, parameter));
        self.commands.extend(done.map(Command::Edit));
    }

    /// Gives the edits that also close the menu.
    fn menu(&mut self, ui: &mut Ui, id: Id, name: &Name, old: &Parameter) -> Option<Vec<Edit>> {
        let (look, is_own) = (self.look, self.look.parent.is_none());
        let redefined = |new: Parameter| Some(look.edits_by(|look| look.redefine_parameter(name, name, new)));
        let mut edits = None;
        if is_own {
            self.commands.extend(settings(ui, id, look, name, old));
            ui.separator();
        }
        let shared = (self.project)().into_iter().flat_map(|project| project.shared);
        for (shared, value) in shared.filter(|(_, value)| value.ty() == old.value.ty()) {
            if ui
                .selectable_label(
                    old.shared.as_ref() == Some(&shared),
                    format!("Use the project's “{shared}”"),
                )
                .clicked()
            {
                edits = redefined(Parameter { value, shared: Some(shared), ..old.clone() });
            }
        }
        if old.shared.is_some() && ui.button("Use a value of its own").clicked() {
            edits = redefined(Parameter { shared: None, ..old.clone() });
        }
        if !is_own {
            ui.colored_label(theme::DIM, "Its name, section and range are the parent's.");
            return edits;
        }
        let index = look.parameters.get_index_of(name)?;
        let mates = || {
            look.parameters
                .values()
                .enumerate()
                .filter(|(_, other)| other.section == old.section)
                .map(|(at, _)| at)
        };
        for (label, other) in
            [("Move up", mates().rfind(|at| *at < index)), ("Move down", mates().find(|at| *at > index))]
        {
            if let Some(other) = other.filter(|_| ui.button(label).clicked()) {
                edits = Some(look.edits_by(|look| look.parameters.swap_indices(index, other)));
            }
        }
        edits.or(ui
            .button("Remove parameter")
            .clicked()
            .then(|| look.edits_by(|look| look.remove_parameter(name))))
    }
}

fn without(overrides: &Overrides, parameter: &Name) -> Command {
    let mut overrides = overrides.clone();
    overrides.parameters.shift_remove(parameter);
    Command::edit(Edit::Overrides(overrides))
}

/// One parameter's editor, on this value.
pub struct ParameterRow<'a> {
    pub id: Id,
    pub look: &'a Look,
    pub name: &'a Name,
    pub label: &'a str,
    pub value: &'a Value,
    pub color: Color32,
    /// Left free at the right.
    pub margin: f32,
    pub is_in_look: bool,
}

impl ParameterRow<'_> {
    /// Gives its place and any change, or nothing if it is out of sight.
    pub fn show(self, ui: &mut Ui) -> Option<(Rect, Option<Change>)> {
        let Self { id, look, name, label, value, color, margin, is_in_look } = self;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW * widgets::rows_for(value.ty())));
        ui.add_space(-ui.spacing().item_spacing.y);
        ui.is_rect_visible(rect).then(|| {
            let pin = Kinds::of(look, Library::builtin()).pin_using(look, name);
            let range = look.parameters[name].range.or(pin.and_then(|pin| pin.range));
            let editor = ValueEditor { id, label, label_color: color, value, range, pin, is_in_look };
            (rect, editor.show(ui, rect.with_max_x(rect.right() - margin)))
        })
    }
}

fn settings(ui: &mut Ui, id: Id, look: &Look, name: &Name, old: &Parameter) -> Option<Command> {
    let mut new = old.clone();
    let row = |ui: &mut Ui, label: &str| -> Rect {
        let (_, rect) = ui.allocate_space(vec2(220.0, 20.0));
        let [left, right] = widgets::columns(ui, rect, [1.0, 2.5]);
        widgets::text(ui, left, Align::Min, label, theme::DIM);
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
    if !look.is_group {
        ui.checkbox(&mut new.is_static, "Static")
            .on_hover_text("Written into the shader, so not adjustable in an export");
    }
    (new != *old || new_name != *name).then(|| Command::redefine_parameter(look, name, new_name, new))
}
