//! The menu bar, the command palette and the keyboard shortcuts, from one table.

mod palette;
mod shortcuts;
mod table;

use std::path::PathBuf;

use egui::{Button, Ui};

pub use shortcuts::{read_shortcuts, take_tab_key};

use super::canvas::Action;
use super::command::Command;
use super::command::Command::Graph;
use super::dock::Pane;
use super::paths::file_name;
use super::{Editor, theme};
use shortcuts::shortcut_text;
use table::{FILE, Item, MENUS, items};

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
