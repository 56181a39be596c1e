//! The menu bar and the keyboard shortcuts, from one table.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::command::Command;
use super::open_look::OpenLook;
use super::theme;

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// A label, a command, and its shortcuts, of which the menu shows the first.
type Item = (&'static str, Command, &'static [(Modifiers, Key)]);

const FILE: &[Item] = &[
    ("New look", Command::New, &[(COMMAND, Key::N)]),
    ("Open look…", Command::ChooseLook, &[(COMMAND, Key::O)]),
    ("Open model…", Command::ChooseModel, &[(COMMAND_SHIFT, Key::O)]),
    ("Save", Command::Save, &[(COMMAND, Key::S)]),
    ("Save as…", Command::SaveAs, &[(COMMAND_SHIFT, Key::S)]),
    ("Save as preset…", Command::SaveAsPreset, &[]),
    ("Export WGSL…", Command::Export, &[(COMMAND, Key::E)]),
    ("Quit", Command::Quit, &[(COMMAND, Key::Q)]),
];
const EDIT: &[Item] = &[
    ("Undo", Command::Undo, &[(COMMAND, Key::Z)]),
    ("Redo", Command::Redo, &[(COMMAND_SHIFT, Key::Z), (COMMAND, Key::Y)]),
    ("Add node…", Command::AddNode, &[(PLAIN, Key::Space), (Modifiers::SHIFT, Key::A)]),
    ("Delete", Command::DeleteSelection, &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
    ("Select all", Command::SelectAll, &[(COMMAND, Key::A)]),
    ("Tidy the graph", Command::Tidy, &[]),
];
const VIEW: &[Item] = &[
    ("Frame the graph", Command::FrameGraph, &[(PLAIN, Key::F), (PLAIN, Key::Home)]),
    ("Frame the model", Command::FrameModel, &[(Modifiers::SHIFT, Key::F)]),
    ("Generated WGSL", Command::ToggleCode, &[(COMMAND, Key::U)]),
];

pub fn read_shortcuts(context: &egui::Context, commands: &mut Vec<Command>) {
    // A text field keeps the keys that mean something in text.
    let menus: &[&[Item]] = if context.wants_keyboard_input() { &[FILE] } else { &[FILE, EDIT, VIEW] };
    context.input_mut(|input| {
        input.events.retain(|event| match *event {
            egui::Event::Key { key, pressed: true, modifiers, .. } => {
                let is_pressed = |&(wanted, wanted_key): &(Modifiers, Key)| {
                    wanted_key == key && modifiers.matches_exact(wanted)
                };
                let item = menus.iter().copied().flatten().find(|item| item.2.iter().any(is_pressed));
                commands.extend(item.map(|item| item.1.clone()));
                item.is_none()
            }
            _ => true,
        });
    });
}

pub fn show(ui: &mut Ui, open: &OpenLook, code_is_open: bool, commands: &mut Vec<Command>) {
    egui::menu::bar(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, items) in [("File", FILE), ("Edit", EDIT), ("View", VIEW)] {
            ui.menu_button(title, |ui| {
                ui.set_min_width(220.0);
                for (label, command, shortcuts) in items {
                    let shortcut =
                        shortcuts.first().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key));
                    let shortcut =
                        shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
                    let is_enabled = match command {
                        Command::Undo => open.history().can_undo(),
                        Command::Redo => open.history().can_redo(),
                        _ => true,
                    };
                    if ui.add_enabled(is_enabled, Button::new(*label).shortcut_text(shortcut)).clicked() {
                        commands.push(command.clone());
                        ui.close_menu();
                    }
                }
            });
        }
        ui.separator();
        commands.extend(ui.button("Add node").clicked().then_some(Command::AddNode));
        commands.extend(ui.selectable_label(code_is_open, "WGSL").clicked().then_some(Command::ToggleCode));
        commands.extend(ui.button("Export…").clicked().then_some(Command::Export));
        ui.separator();
        let state = if open.history().has_unsaved_work() { " (unsaved)" } else { "" };
        ui.colored_label(theme::DIM, format!("{}{state}", open.title()));
    });
}
