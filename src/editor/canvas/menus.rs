//! The menu of a node or a frame, which also renames it.

use egui::{Id, Key, Pos2, Rect, TextEdit, Ui, vec2};

use super::{Action, Canvas, Scope};
use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::{menu, theme, widgets};
use crate::library::Library;
use crate::look::{Edit, Frame, INSIDE, Input, Look, PARAMETER};
use crate::value::Color;

const WIDTH: f32 = 240.0;
const FRAME_COLORS: [[u8; 3]; 7] = [
    [0x5a, 0x6a, 0xa8],
    [0x3f, 0x8f, 0x9a],
    [0x4f, 0x94, 0x5c],
    [0xb0, 0x8d, 0x3c],
    [0xb5, 0x5a, 0x4a],
    [0x9a, 0x5a, 0xa8],
    [0x74, 0x77, 0x84],
];

#[derive(Clone)]
pub enum Subject {
    Node(Name),
    Frame(Name),
}

pub struct Menu {
    position: Pos2,
    subject: Subject,
    /// Whether it is only a field for the name.
    only_renames: bool,
    is_new: bool,
}

impl Menu {
    pub fn new(position: Pos2, subject: Subject, only_renames: bool) -> Self {
        Self { position, subject, only_renames, is_new: true }
    }

    /// A row with the name, which starts out being typed over if renaming is all that the menu is for.
    fn name_field(&mut self, ui: &mut Ui, label: &str, current: &str) -> Option<Name> {
        let (_, rect) = ui.allocate_space(vec2(WIDTH, 22.0));
        let ([left, right], id) = (widgets::columns(ui, rect, [1.0, 3.0]), Id::new(("rename", label)));
        widgets::text(ui, left, egui::Align::Min, label, theme::DIM);
        // The first pass over a new area only measures it, and cannot take the focus.
        if ui.is_visible() && std::mem::take(&mut self.is_new) && self.only_renames {
            widgets::start_typing(ui, id, current.to_owned());
        }
        widgets::editable_text(ui, right, id, current).filter(|typed| !typed.is_empty()).map(Name::from)
    }
}

impl Canvas {
    pub(super) fn show_menu(&mut self, ui: &Ui, scope: &Scope<'_>, commands: &mut Vec<Command>) {
        let Some(mut menu) = self.menu.take() else { return };
        let (graph, is_new) = (scope.open.graph(), menu.is_new);
        let id = Id::new(("canvas menu", menu.only_renames, std::mem::discriminant(&menu.subject)));
        let (is_done, rect) = widgets::floating(ui.ctx(), id, self.view.screen.clamp(menu.position), |ui| {
            ui.set_width(WIDTH);
            match menu.subject.clone() {
                Subject::Node(name) if graph.nodes.contains_key(&name) => {
                    self.node_menu(ui, &mut menu, &name, scope, commands)
                }
                Subject::Frame(name) if graph.frames.contains_key(&name) => {
                    frame_menu(ui, &mut menu, &name, graph, commands)
                }
                _ => true,
            }
        });
        let is_entered = menu.only_renames && ui.input(|input| input.key_pressed(Key::Enter));
        if is_done || is_entered || (!is_new && widgets::is_dismissed(ui.ctx(), rect)) {
            ui.memory_mut(egui::Memory::stop_text_input);
            ui.ctx().request_repaint();
        } else {
            self.menu = Some(menu);
        }
    }

    /// Returns whether the menu has done its work.
    fn node_menu(
        &mut self,
        ui: &mut Ui,
        menu: &mut Menu,
        name: &Name,
        scope: &Scope<'_>,
        commands: &mut Vec<Command>,
    ) -> bool {
        let graph = scope.open.graph();
        let (node, taken) = (&graph.nodes[name], |new: &Name| {
            Command::Say(format!("Not renamed: the name “{new}” is taken."))
        });
        let kind = graph.kinds.get(&node.kind).filter(|kind| kind.group().is_some());
        let is_own_group = kind.is_some_and(|kind| kind.file.is_none());
        if is_own_group && let Some(new) = menu.name_field(ui, "Group", &node.kind) {
            let new = Name::from(new.replace(INSIDE.trim(), ">"));
            let is_free = !graph.kinds.contains_key(&new) && Library::builtin().text(&new).is_none();
            let rename = |look: &mut Look| look.rename_group(&node.kind, &new);
            self.select(
                name.strip_prefix(&*node.kind)
                    .map(|ending| format!("{new}{ending}").into())
                    .into_iter()
                    .chain([name.clone()]),
            );
            commands.push(if is_free {
                Command::EditOutside(scope.open.look().edits_by(rename))
            } else {
                taken(&new)
            });
            return true;
        }
        if let (PARAMETER, Some(Input::Parameter(old))) = (node.kind.as_str(), node.inputs.get("value"))
            && let Some(parameter) = graph.parameters.get(old)
        {
            if let Some(new) = menu.name_field(ui, "Name", old) {
                commands.push(Command::redefine_parameter(graph, old, new, parameter.clone()));
                return true;
            }
        } else if !(is_own_group && menu.only_renames)
            && let Some(new) = menu.name_field(ui, "Name", name)
        {
            let new = Name::from(new.replace(INSIDE.trim(), ">"));
            if graph.nodes.contains_key(&new)
                || graph.output_known_as(&new).is_some_and(|other| other != name)
            {
                commands.push(taken(&new));
            } else {
                commands.push(Command::Edit(graph.edits_by(|look| look.rename_node(name, &new))));
                self.select([new]);
            }
            return true;
        }
        if menu.only_renames {
            return false;
        }

        let mut note = node.note.clone();
        let field =
            TextEdit::multiline(&mut note).id(Id::new(("note", name))).hint_text("A note on this node");
        if ui.add(field.desired_rows(2).desired_width(WIDTH)).changed() {
            commands.push(Command::edit(Edit::Note(name.clone(), note)));
        }
        ui.separator();
        let items = [
            (kind.is_some() || node.code.is_some(), Command::Graph(Action::Open)),
            (true, Command::Graph(Action::Thumbnail)),
            (true, Command::Graph(Action::ShowOnModel)),
            (true, Command::Graph(Action::Bypass)),
            (true, Command::Graph(Action::Duplicate)),
            (true, Command::Graph(Action::Comment)),
            (true, Command::Graph(Action::Group)),
            (kind.is_some(), Command::Graph(Action::Ungroup)),
            (is_own_group, Command::SaveGroup),
            (true, Command::Graph(Action::Dissolve)),
            (true, Command::Graph(Action::Delete)),
        ];
        let before = commands.len();
        commands.extend(
            items
                .into_iter()
                .filter(|(applies, command)| *applies && menu::button_for(ui, command))
                .map(|(_, command)| command),
        );
        commands.len() > before
    }
}

fn frame_menu(ui: &mut Ui, menu: &mut Menu, name: &Name, graph: &Look, commands: &mut Vec<Command>) -> bool {
    let old = &graph.frames[name];
    let mut frame = Frame {
        title: menu.name_field(ui, "Title", &old.title).map_or(old.title.clone(), String::from),
        ..old.clone()
    };
    let (id, row): (Id, Rect) = ui.allocate_space(vec2(WIDTH, 20.0));
    for (rect, [r, g, b]) in
        widgets::columns(ui, row, [1.0; FRAME_COLORS.len()]).into_iter().zip(FRAME_COLORS)
    {
        let color = Color::Hex([r, g, b, 255]);
        let border = if color == frame.color { egui::Color32::WHITE } else { egui::Color32::TRANSPARENT };
        ui.painter().rect(rect, 3.0, widgets::to_egui(color), (1.5, border));
        if ui.interact(rect, id.with([r, g, b]), egui::Sense::click()).clicked() {
            frame.color = color;
        }
    }
    commands.extend((frame != *old).then(|| Command::edit(Edit::Frame(name.clone(), Some(frame)))));
    let removes = !menu.only_renames && ui.button("Remove the frame").clicked();
    commands.extend(removes.then(|| Command::edit(Edit::Frame(name.clone(), None))));
    removes
}
