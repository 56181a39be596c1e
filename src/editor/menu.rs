//! The menu bar, the command palette and the keyboard shortcuts, from one table.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Context, Event, Key, KeyboardShortcut, Modifiers, Ui, vec2};

use super::baking::Bake;
use super::canvas::Action;
use super::command::Command;
use super::command::Command::Graph;
use super::dialogs::Purpose;
use super::dock::Pane;
use super::widgets::{Entry, Search};
use super::{Editor, theme};

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

/// A label, a command, and its shortcuts, of which the menu shows the first.
type Item = (&'static str, Command, &'static [(Modifiers, Key)]);

/// A line goes between the sections.
type Menu = (&'static str, &'static [&'static [Item]]);

const FILE: Menu = (
    "File",
    &[
        &[
            ("New look", Command::New, &[(COMMAND, Key::N)]),
            ("New variant of this look", Command::NewVariant, &[]),
            ("Open look…", Command::Browse(Purpose::OpenLook), &[(COMMAND, Key::O)]),
            ("Open model…", Command::Browse(Purpose::OpenModel), &[(COMMAND_SHIFT, Key::O)]),
            ("Open scene…", Command::Browse(Purpose::OpenScene), &[]),
            ("Add a model to the scene…", Command::Browse(Purpose::AddModel), &[]),
            ("Import the model's materials…", Command::Import, &[]),
        ],
        &[
            ("Save", Command::Save, &[(COMMAND, Key::S)]),
            ("Save look as…", Command::Browse(Purpose::SaveLook), &[(COMMAND_SHIFT, Key::S)]),
            ("Save as preset…", Command::SaveAsPreset, &[]),
            ("Save for sharing…", Command::Browse(Purpose::Pack), &[]),
            ("Save scene as…", Command::SaveSceneAs, &[]),
        ],
        &[
            ("Capture…", Command::Capture, &[(PLAIN, Key::F12)]),
            ("Bake face map…", Command::Bake(Bake::FaceMap), &[]),
            ("Bake outline normals…", Command::Bake(Bake::Normals), &[]),
            ("Export to the look's targets", Command::Export, &[(COMMAND, Key::E)]),
            ("Export the project", Command::ExportProject, &[]),
        ],
        &[
            ("Next tab", Command::NextTab, &[(Modifiers::CTRL, Key::Tab), (Modifiers::CTRL, Key::PageDown)]),
            ("Close tab", Command::CloseTab, &[(COMMAND, Key::W)]),
            ("Quit", Command::Quit, &[(COMMAND, Key::Q)]),
        ],
    ],
);
const EDIT: Menu = (
    "Edit",
    &[
        &[
            ("Undo", Command::Undo, &[(COMMAND, Key::Z)]),
            ("Redo", Command::Redo, &[(COMMAND_SHIFT, Key::Z), (COMMAND, Key::Y)]),
        ],
        &[
            ("Cut", Graph(Action::Cut), &[(COMMAND, Key::X)]),
            ("Copy", Graph(Action::Copy), &[(COMMAND, Key::C)]),
            ("Paste", Command::RequestPaste, &[(COMMAND, Key::V)]),
            ("Duplicate", Graph(Action::Duplicate), &[(COMMAND, Key::D), (SHIFT, Key::D)]),
            ("Delete", Graph(Action::Delete), &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
            (
                "Delete and reconnect",
                Graph(Action::Dissolve),
                &[(COMMAND, Key::Delete), (COMMAND, Key::Backspace)],
            ),
        ],
        &[
            ("Select all", Graph(Action::SelectAll), &[(COMMAND, Key::A)]),
            ("Find a node…", Graph(Action::Find), &[(COMMAND, Key::F)]),
            (
                "Command palette…",
                Command::Palette,
                &[(COMMAND, Key::P), (COMMAND_SHIFT, Key::P), (PLAIN, Key::F3)],
            ),
        ],
    ],
);
const NODE: Menu = (
    "Node",
    &[
        &[
            ("Add node…", Graph(Action::Add), &[(PLAIN, Key::Space), (SHIFT, Key::A)]),
            ("Rename…", Graph(Action::Rename), &[(PLAIN, Key::F2)]),
            ("Bypass", Graph(Action::Bypass), &[(PLAIN, Key::M)]),
            ("Thumbnail", Graph(Action::Thumbnail), &[(PLAIN, Key::T)]),
            ("Show on the model", Graph(Action::ShowOnModel), &[(PLAIN, Key::V)]),
            ("Comment frame", Graph(Action::Comment), &[(PLAIN, Key::C), (COMMAND, Key::J)]),
        ],
        &[
            ("Group", Graph(Action::Group), &[(COMMAND, Key::G)]),
            ("Ungroup", Graph(Action::Ungroup), &[(COMMAND_SHIFT, Key::G), (COMMAND.plus(ALT), Key::G)]),
            ("Open the group or code", Graph(Action::Open), &[(PLAIN, Key::Enter)]),
            ("Leave the group", Command::Leave, &[(SHIFT, Key::Enter)]),
            ("Save the group to the library…", Command::SaveGroup, &[]),
        ],
        &[
            ("Tidy the graph", Graph(Action::Tidy), &[(PLAIN, Key::L)]),
            ("Align left", Graph(Action::Align(0, Align::Min)), &[(ALT, Key::ArrowLeft)]),
            ("Align right", Graph(Action::Align(0, Align::Max)), &[(ALT, Key::ArrowRight)]),
            ("Align top", Graph(Action::Align(1, Align::Min)), &[(ALT, Key::ArrowUp)]),
            ("Align bottom", Graph(Action::Align(1, Align::Max)), &[(ALT, Key::ArrowDown)]),
        ],
    ],
);
const VIEW: Menu = (
    "View",
    &[
        &[
            ("Frame the selection", Graph(Action::FrameSelection), &[(PLAIN, Key::F)]),
            ("Frame the whole graph", Graph(Action::FrameAll), &[(PLAIN, Key::Home)]),
            ("Frame the models", Command::FrameModels, &[(SHIFT, Key::F)]),
            ("Large viewport", Command::ToggleLargeViewport, &[(COMMAND, Key::Space)]),
        ],
        &[
            ("Pixel probe", Command::ToggleProbe, &[(PLAIN, Key::P)]),
            ("Pin this version to compare", Command::PinVersion, &[(COMMAND, Key::K)]),
            ("Compare with a picture…", Command::Browse(Purpose::Picture { compares: true }), &[]),
            ("Stop comparing", Command::StopComparing, &[(COMMAND_SHIFT, Key::K)]),
        ],
        &[
            ("Light sweep", Command::TogglePane(Pane::Sweep), &[(COMMAND, Key::L)]),
            ("Generated WGSL", Command::TogglePane(Pane::Wgsl), &[(COMMAND, Key::U)]),
            ("Code node", Command::TogglePane(Pane::Code), &[]),
            ("Ramp from a picture", Command::TogglePane(Pane::Picture), &[]),
            ("Reset the panels", Command::ResetPanels, &[]),
        ],
    ],
);
const PUPPET: Menu = (
    "Puppet",
    &[&[
        ("Puppet workspace", Command::TogglePane(Pane::Puppet), &[]),
        ("New puppet…", Command::Browse(Purpose::NewPuppet), &[]),
        ("Import SVG views…", Command::Browse(Purpose::SvgViews), &[]),
        ("Save the puppet as…", Command::SavePuppetAs, &[]),
    ]],
);
const MENUS: [Menu; 5] = [FILE, EDIT, NODE, PUPPET, VIEW];

fn items(menus: &[Menu]) -> impl Iterator<Item = &'static Item> {
    menus.iter().flat_map(|(_, sections)| sections.iter().copied().flatten())
}

/// A bare letter changes the graph only while the pointer is over `canvas`, since it may be meant for a field that
/// was missed.
pub fn read_shortcuts(context: &Context, canvas: egui::Rect, commands: &mut Vec<Command>) {
    // A text field keeps the keys that mean something in text.
    let is_typing = context.wants_keyboard_input();
    let is_free = |item: &&Item, modifiers: Modifiers| {
        !is_typing
            || items(&[FILE]).any(|own| own.0 == item.0)
            || (modifiers.command
                && !matches!(item.1, Graph(_) | Command::Undo | Command::Redo | Command::RequestPaste))
    };
    let is_delete_taken = super::widgets::is_delete_taken(context);
    let has_marked_text = egui::text_selection::LabelSelectionState::load(context).has_selection();
    let is_elsewhere = context.pointer_hover_pos().is_some_and(|pointer| !canvas.contains(pointer));
    context.input_mut(|input| {
        input.events.retain(|event| {
            let command = match *event {
                Event::Key { key: Key::M | Key::T | Key::C | Key::L, modifiers: PLAIN, .. }
                    if is_elsewhere =>
                {
                    None
                }
                Event::Key { key: Key::Delete | Key::Backspace, .. } if is_delete_taken => None,
                Event::Key { key, pressed: true, modifiers, .. } => {
                    let is_pressed = |&(wanted, wanted_key): &(Modifiers, Key)| {
                        wanted_key == key && modifiers.matches_exact(wanted)
                    };
                    items(&MENUS)
                        .find(|item| item.2.iter().any(is_pressed))
                        .filter(|item| is_free(item, modifiers))
                        .map(|item| match item.1.clone() {
                            Graph(action) => Command::Key(action),
                            command => command,
                        })
                }
                _ if is_typing => None,
                Event::Copy if !has_marked_text => Some(Graph(Action::Copy)),
                Event::Cut => Some(Graph(Action::Cut)),
                Event::Paste(ref text) => Some(Graph(Action::Paste(text.clone()))),
                _ => None,
            };
            command.map(|command| commands.push(command)).is_none()
        });
    });
}

/// egui takes Tab for moving the focus before a frame starts, so it becomes the other key for the same command.
pub fn take_tab_key(input: &mut egui::RawInput) {
    for event in &mut input.events {
        if let Event::Key { key: key @ Key::Tab, modifiers, .. } = event
            && (modifiers.is_none() || modifiers.ctrl)
        {
            *key = if modifiers.ctrl { Key::PageDown } else { Key::Space };
        }
    }
}

fn shortcut_text(context: &Context, (.., shortcuts): &Item) -> String {
    let text = |&(modifiers, key): &(Modifiers, Key)| {
        context.format_shortcut(&KeyboardShortcut::new(modifiers, key))
    };
    shortcuts.first().map(text).unwrap_or_default()
}

fn button(ui: &Ui, item: &Item) -> Button<'static> {
    Button::new(item.0).shortcut_text(shortcut_text(ui.ctx(), item))
}

/// The button that the menu bar has for a command. Returns whether it was clicked.
pub fn button_for(ui: &mut Ui, command: &Command) -> bool {
    let is_same = |item: &&Item| match (&item.1, command) {
        (Graph(a), Graph(b)) => std::mem::discriminant(a) == std::mem::discriminant(b),
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    items(&MENUS).find(is_same).is_some_and(|item| ui.add(button(ui, item)).clicked())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Editor {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for (title, sections) in MENUS {
                ui.menu_button(title, |ui| {
                    ui.set_min_width(250.0);
                    let before = self.commands.len();
                    for (index, section) in sections.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        section.iter().for_each(|item| self.menu_item(ui, item));
                        if title == FILE.0 && index == 0 {
                            recent_files(ui, &self.preferences.recent, &mut self.commands);
                        }
                    }
                    if self.commands.len() > before {
                        ui.close_menu();
                    }
                });
            }
            ui.separator();
            self.commands.extend(ui.button("Add node").clicked().then_some(Graph(Action::Add)));
            for (label, pane) in [("Sweep", Pane::Sweep), ("WGSL", Pane::Wgsl)] {
                self.commands.extend(
                    ui.selectable_label(self.dock.is_showing(pane), label)
                        .clicked()
                        .then_some(Command::TogglePane(pane)),
                );
            }
            let export = ui.button("Export…");
            self.commands.extend(super::panels::choose_target(ui, &export));
            ui.separator();
            if self.scene.is_worth_saving() {
                let mark = if self.scene.has_unsaved_work() { " •" } else { "" };
                ui.colored_label(theme::DIM, format!("Scene: {}{mark}", self.scene.title()));
                ui.separator();
            }
            for open in self.puppets.open.values() {
                ui.colored_label(
                    theme::DIM,
                    format!(
                        "Puppet: {}{}",
                        open.title(),
                        if open.history.has_unsaved_work() { " •" } else { "" }
                    ),
                );
                ui.separator();
            }
            self.tabs.show(ui, &mut self.commands);
        });
    }

    fn menu_item(&mut self, ui: &mut Ui, item: &Item) {
        let (look, scene) = (self.tabs.open().history(), &self.scene.history);
        let is_enabled = match item.1 {
            Command::Undo => {
                look.can_undo()
                    || scene.can_undo()
                    || self.puppets.open.values().any(|open| open.history.can_undo())
            }
            Command::Redo => {
                look.can_redo()
                    || scene.can_redo()
                    || self.puppets.open.values().any(|open| open.history.can_redo())
            }
            Command::Leave => !self.tabs.open().entered_nodes().is_empty() || self.tabs.came_from().is_some(),
            Command::StopComparing => self.compared.is_some(),
            Command::ExportProject => self.shelf.rack(None).project.is_some(),
            _ => true,
        };
        self.commands.extend(ui.add_enabled(is_enabled, button(ui, item)).clicked().then(|| item.1.clone()));
    }

    /// Every command, preset and recent file.
    pub(super) fn palette(&self) -> Search<Command> {
        let entry = |title: String, tag: String, item| Entry {
            item,
            title,
            id: String::new(),
            tag,
            color: None,
            keywords: Vec::new(),
            help: String::new(),
        };
        let commands = items(&MENUS).filter(|item| !matches!(item.1, Command::Palette));
        let commands =
            commands.map(|item| entry(item.0.into(), shortcut_text(&self.context, item), item.1.clone()));
        let recent = self
            .preferences
            .recent
            .iter()
            .map(|path| entry(file_name(path), "recent".into(), Command::OpenFile(path.clone())));
        let presets = self.browser.presets.iter().map(|own| {
            entry(theme::label(&own.name), "preset".into(), Command::TryPreset(own.source.clone()))
        });
        let position = self.context.screen_rect().center_top() + vec2(-210.0, 60.0);
        Search::new(
            position,
            420.0,
            "Search for a command, a preset or a file",
            commands.chain(recent).chain(presets).collect(),
        )
    }
}

fn recent_files(ui: &mut Ui, recent: &[PathBuf], commands: &mut Vec<Command>) {
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for path in recent {
                let button = ui.button(file_name(path)).on_hover_text(path.display().to_string());
                commands.extend(button.clicked().then(|| Command::OpenFile(path.clone())));
            }
        });
    });
}
