//! The menu bar and the keyboard shortcuts, from one table.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::baking::Bake;
use super::command::Command;
use super::dialogs::Purpose;
use super::open_look::OpenLook;
use super::open_scene::OpenScene;
use super::theme;

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// A label, a command, and its shortcuts, of which the menu shows the first.
type Item = (&'static str, Command, &'static [(Modifiers, Key)]);

const FILE: &[Item] = &[
    ("New look", Command::New, &[(COMMAND, Key::N)]),
    ("Open look…", Command::Browse(Purpose::OpenLook), &[(COMMAND, Key::O)]),
    ("Open model…", Command::Browse(Purpose::OpenModel), &[(COMMAND_SHIFT, Key::O)]),
    ("Open scene…", Command::Browse(Purpose::OpenScene), &[]),
    ("Add a model to the scene…", Command::Browse(Purpose::AddModel), &[]),
    ("Import the model's materials…", Command::Import, &[]),
    ("Save", Command::Save, &[(COMMAND, Key::S)]),
    ("Save look as…", Command::Browse(Purpose::SaveLook), &[(COMMAND_SHIFT, Key::S)]),
    ("Save as preset…", Command::SaveAsPreset, &[]),
    ("Save scene as…", Command::SaveSceneAs, &[]),
    ("Capture…", Command::Capture, &[(PLAIN, Key::F12)]),
    ("Bake face map…", Command::Bake(Bake::FaceMap), &[]),
    ("Bake outline normals…", Command::Bake(Bake::Normals), &[]),
    ("Export WGSL…", Command::Browse(Purpose::Export), &[(COMMAND, Key::E)]),
    ("Quit", Command::Quit, &[(COMMAND, Key::Q)]),
];
const EDIT: &[Item] = &[
    ("Undo", Command::Undo, &[(COMMAND, Key::Z)]),
    ("Redo", Command::Redo, &[(COMMAND_SHIFT, Key::Z), (COMMAND, Key::Y)]),
    ("Add node…", Command::AddNode, &[(PLAIN, Key::Space), (Modifiers::SHIFT, Key::A)]),
    ("Delete", Command::Delete, &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
    ("Select all", Command::SelectAll, &[(COMMAND, Key::A)]),
    ("Tidy the graph", Command::Tidy, &[]),
];
const VIEW: &[Item] = &[
    ("Frame the selection", Command::Frame, &[(PLAIN, Key::F), (PLAIN, Key::Home)]),
    ("Frame the models", Command::FrameModels, &[(Modifiers::SHIFT, Key::F)]),
    ("Large viewport", Command::ToggleLargeViewport, &[(COMMAND, Key::Space)]),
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

pub fn show(
    ui: &mut Ui,
    open: &OpenLook,
    scene: &OpenScene,
    code_is_open: bool,
    commands: &mut Vec<Command>,
) {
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
                        Command::Undo => open.history().can_undo() || scene.history.can_undo(),
                        Command::Redo => open.history().can_redo() || scene.history.can_redo(),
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
        commands.extend(ui.button("Export…").clicked().then_some(Command::Browse(Purpose::Export)));
        ui.separator();
        let state = |is_unsaved| if is_unsaved { " (unsaved)" } else { "" };
        ui.colored_label(theme::DIM, format!("{}{}", open.title(), state(open.history().has_unsaved_work())));
        if scene.is_worth_saving() {
            ui.separator();
            ui.colored_label(
                theme::DIM,
                format!("Scene: {}{}", scene.title(), state(scene.has_unsaved_work())),
            );
        }
    });
}
