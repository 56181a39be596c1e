//! The lines above the graph: where in the look it is, what it changes, and what needs the artist's attention.

use egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, ScrollArea, TopBottomPanel, Ui};

use crate::document::{Name, Problem};
use crate::editor::command::Command;
use crate::editor::open_look::{Conflict, OpenLook, Winner, reference_to};
use crate::editor::theme;
use crate::look::INSIDE;
use crate::model::Part;
use crate::scene::{Cast, Scene, Slot};

const MOST_NAMED: usize = 3;

pub struct Banners<'a> {
    pub open: &'a OpenLook,
    pub wearers: &'a [Slot],
    /// How many materials wear a look that has this one as a group or a parent.
    pub users: usize,
    /// The tab from which this group's was opened, and its title.
    pub came_from: Option<(usize, String)>,
    pub scene: &'a Scene,
    pub cast: &'a Cast,
}

impl Banners<'_> {
    pub fn show(self, ui: &mut Ui, commands: &mut Vec<Command>) {
        match &self.open.conflict {
            Some(Conflict::Both(reason)) => {
                banner(ui, "conflict", &format!("The file changed on disk. {reason}"), theme::ERROR, |ui| {
                    commands
                        .extend(ui.button("Keep mine").clicked().then_some(Command::Reload(Winner::Editor)));
                    commands.extend(
                        ui.button("Take the file's").clicked().then_some(Command::Reload(Winner::File)),
                    );
                })
            }
            Some(Conflict::Unreadable(problem)) => banner(
                ui,
                "conflict",
                &format!("The file changed, and cannot be read: {problem}"),
                theme::ERROR,
                |ui| {
                    commands.extend(ui.button("Save over it…").clicked().then_some(Command::SaveLook));
                },
            ),
            None => {}
        }
        if let Some(parent) = self.open.look().ancestors().next() {
            banner(
                ui,
                "variant",
                &format!("A variant of “{}”: change its parameters under Look.", parent.title()),
                theme::TEXT,
                |ui| {
                    commands.extend(
                        ui.button("Edit the parent")
                            .clicked()
                            .then(|| Command::EditLook(reference_to(&parent.source))),
                    );
                },
            );
        }
        if let Some(message) = self.message() {
            let is_unseen = self.wearers.is_empty() && self.users == 0;
            banner(ui, "reach", &message, if is_unseen { theme::PARAMETER } else { theme::TEXT }, |ui| {
                ui.menu_button("Edit the look of…", |ui| self.materials(ui, commands));
                let can_be_worn =
                    self.wearers.is_empty() && !self.open.is_own() && !self.open.look().is_group;
                commands.extend(
                    (can_be_worn && ui.button("Put this look on").clicked()).then_some(Command::WearOpenLook),
                );
            });
        }
        self.path(ui, commands);
    }

    /// The way out of the groups that were entered.
    fn path(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let entered = self.open.entered_nodes();
        if entered.is_empty() && self.came_from.is_none() {
            return;
        }
        bar(ui, "path", |ui| {
            if let Some((tab, title)) = &self.came_from {
                commands.extend(ui.button(title).clicked().then_some(Command::ShowTab(*tab)));
                ui.colored_label(theme::DIM, INSIDE.trim());
            }
            let groups = self
                .open
                .look()
                .follow(&entered.join(INSIDE))
                .into_iter()
                .map(|(_, node)| node.kind.to_string());
            for (depth, title) in [self.open.title()].into_iter().chain(groups).enumerate() {
                if depth == entered.len() {
                    ui.strong(title);
                } else {
                    commands.extend(
                        ui.button(title)
                            .clicked()
                            .then(|| Command::Enter(entered[..depth].join(INSIDE).into())),
                    );
                    ui.colored_label(theme::DIM, INSIDE.trim());
                }
            }
        });
    }

    fn message(&self) -> Option<String> {
        let (count, all) = (
            self.wearers.len(),
            self.cast.parts(self.scene).filter(|(_, part)| !part.material.keeps_own_look).count(),
        );
        let names: Vec<String> =
            self.wearers.iter().take(MOST_NAMED).map(|(_, name)| format!("“{name}”")).collect();
        let wears_own =
            |(model, part): (&Name, &Part)| self.scene.own_look_of(model, &part.material).is_some();
        Some(match count {
            1.. if self.open.is_own() => {
                format!(
                    "This graph is the model's own look for {}. Saving makes a look file of it.",
                    names[0]
                )
            }
            _ if count >= all || self.scene.screen.as_ref() == Some(&self.open.reference) => return None,
            0 if self.users > 0 => format!(
                "This graph changes {} of the {all} materials, through the looks that use it.",
                self.users
            ),
            0 if self.open.look().is_group => {
                "This group is not in the picture: no look there uses it.".into()
            }
            0 if self.cast.parts(self.scene).all(wears_own) => {
                "This graph is not in the picture: the model shows its own materials.".into()
            }
            0 => "This graph is not in the picture: no material wears it.".into(),
            1..=MOST_NAMED => format!("This graph changes only {}.", names.join(", ")),
            _ => format!("This graph changes {count} of the {all} materials."),
        })
    }

    fn materials(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for (model, part) in self.cast.parts(self.scene) {
                let slot = (model.clone(), part.material.name.clone());
                let label = if self.scene.models.len() > 1 {
                    format!("{model}: {}", slot.1)
                } else {
                    slot.1.to_string()
                };
                let is_open = self.wearers.contains(&slot);
                if ui.selectable_label(is_open, label).clicked() {
                    commands.extend((!is_open).then_some(Command::EditLookOf(slot)));
                    ui.close_menu();
                }
            }
        });
    }
}

/// What is wrong with the whole editor, whichever panels are open.
pub fn alarms(ui: &mut Ui, is_code_paused: bool, failed_copy: Option<&Problem>, commands: &mut Vec<Command>) {
    if is_code_paused {
        let message = "Custom code is paused: it was running when the editor or the graphics device stopped. \
                       Check that its loops end.";
        banner(ui, "paused", message, theme::ERROR, |ui| {
            commands.extend(ui.button("Run the code").clicked().then_some(Command::ResumeCode));
        });
    }
    if let Some(problem) = failed_copy {
        let message = format!("No copy of your unsaved work can be kept: {problem}");
        banner(ui, "uncopied", &message, theme::ERROR, |_| {});
    }
}

fn bar(ui: &mut Ui, id: &'static str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::none().fill(theme::PANEL).inner_margin(Margin::symmetric(10.0, 6.0));
    TopBottomPanel::top(id).frame(frame).show_inside(ui, |ui| ui.horizontal(contents));
}

/// The buttons go from the right.
fn banner(ui: &mut Ui, id: &'static str, message: &str, color: Color32, buttons: impl FnOnce(&mut Ui)) {
    bar(ui, id, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(message).color(color)).truncate())
            });
        });
    });
}
