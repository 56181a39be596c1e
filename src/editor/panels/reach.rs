//! A line above the graph that tells which materials it changes, whenever that is not all of them.

use egui::{Align, Context, Frame, Label, Layout, Margin, RichText, ScrollArea, TopBottomPanel, Ui};

use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::open_look::OpenLook;
use crate::editor::theme;
use crate::model::Part;
use crate::scene::{Cast, Scene, Slot};

const MOST_NAMED: usize = 3;

pub struct Reach<'a> {
    pub open: &'a OpenLook,
    pub wearers: &'a [Slot],
    pub scene: &'a Scene,
    pub cast: &'a Cast,
}

impl Reach<'_> {
    pub fn show(self, context: &Context, commands: &mut Vec<Command>) {
        let Some(message) = self.message() else { return };
        let frame = Frame::none().fill(theme::PANEL).inner_margin(Margin::symmetric(10.0, 6.0));
        TopBottomPanel::top("reach").frame(frame).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.menu_button("Edit the look of…", |ui| self.materials(ui, commands));
                    if self.wearers.is_empty()
                        && !self.open.is_own()
                        && ui.button("Put this look on").clicked()
                    {
                        commands.push(Command::WearOpenLook);
                    }
                    let color = if self.wearers.is_empty() { theme::PARAMETER } else { theme::TEXT };
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(RichText::new(message).color(color)).truncate())
                    });
                });
            });
        });
    }

    fn message(&self) -> Option<String> {
        let (count, all) = (self.wearers.len(), self.cast.parts(self.scene).count());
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
            _ if count == all || self.scene.screen.as_ref() == Some(&self.open.reference) => return None,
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
