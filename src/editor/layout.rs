//! Where each panel goes.

use egui::{CentralPanel, Frame, ScrollArea, SidePanel, TopBottomPanel, Ui};

use super::panels::{self, Inspector, Outliner, Reach};
use super::viewport::Surroundings;
use super::{Editor, menu, theme};
use crate::scene::Scene;

impl Editor {
    pub(super) fn show(&mut self, context: &egui::Context) {
        if !self.dialogs.is_open() {
            menu::read_shortcuts(context, &mut self.commands);
            self.take_dropped_files(context);
        }
        if !self.commands.is_empty() {
            // A value that is still being typed then counts, in time to be saved.
            context.memory_mut(egui::Memory::stop_text_input);
        }
        let mut draft = self.scene.scene().clone();
        TopBottomPanel::top("menu").show(context, |ui| {
            menu::show(ui, &self.open, &self.scene, self.code.is_open, &mut self.commands)
        });
        TopBottomPanel::bottom("status").show(context, |ui| panels::status(ui, &self.status));

        let (width, is_large) = (context.screen_rect().width(), self.viewport.is_large);
        let bare = Frame::none().fill(theme::PANEL);
        let lists =
            SidePanel::left("lists").frame(bare).default_width(176.0).width_range(120.0..=0.2 * width);
        lists.show(context, |ui| self.lists(ui, &mut draft));
        let (id, share) = if is_large { ("settings", 0.22) } else { ("preview", 0.3) };
        let side = SidePanel::right(id)
            .frame(bare)
            .default_width(share * width)
            .width_range(300.0..=(width - 560.0).max(300.0));
        side.show(context, |ui| {
            if !is_large {
                let height = ui.available_height();
                let viewport =
                    TopBottomPanel::top("viewport").frame(bare).resizable(true).default_height(0.54 * height);
                viewport
                    .height_range(160.0..=(height - 170.0).max(160.0))
                    .show_inside(ui, |ui| self.show_viewport(ui, &mut draft));
            }
            self.settings(ui, &mut draft);
        });

        self.code.show(context, self.open.look(), self.library);
        let warnings: Vec<_> = self.loader.warnings().chain(&self.scene_warnings).collect();
        panels::problems(context, self.swap.problems(), &warnings, &mut self.commands);
        if !is_large {
            let (scene, cast) = (self.scene.scene(), &self.viewport.stage.cast);
            Reach { open: &self.open, wearers: &self.wearers(), scene, cast }
                .show(context, &mut self.commands);
        }
        CentralPanel::default().frame(Frame::none().fill(theme::CANVAS)).show(context, |ui| {
            if is_large {
                return self.show_viewport(ui, &mut draft);
            }
            // Those with a file are another look's.
            let own: Vec<_> =
                self.swap.problems().iter().filter(|problem| problem.file.is_none()).cloned().collect();
            self.canvas.show(ui, self.open.look(), self.library, &own, &mut self.commands);
        });
        self.take_scene(draft);
        self.show_baking(context);
        if let Some(answer) = self.dialogs.show(context, &self.presets) {
            self.take_answer(answer);
        }
    }

    fn lists(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (height, padded) =
            (ui.available_height(), Frame::none().inner_margin(egui::Margin::symmetric(8.0, 4.0)));
        let outliner =
            TopBottomPanel::bottom("outliner").frame(padded).resizable(true).default_height(0.56 * height);
        let shown = outliner.height_range(80.0..=(height - 250.0).max(80.0)).show_inside(ui, |ui| {
            let selection = self.shows_scene.then_some(&self.selection);
            Outliner {
                scene,
                cast: &self.viewport.stage.cast,
                loader: &self.loader,
                selection,
                commands: &mut self.commands,
            }
            .show(ui);
        });
        self.outliner_rect = shown.response.rect;
        let parts =
            self.viewport.stage.cast.parts(scene).filter(|(_, part)| part.material.own_look.is_some());
        let wears_own = parts.map(|(model, part)| scene.own_look_of(model, &part.material).is_some()).min();
        padded.show(ui, |ui| {
            panels::presets(ui, &self.listed_presets, &self.open, wears_own, &mut self.commands)
        });
    }

    fn show_viewport(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let job = self.loader.status().or(self.captures.first().map(|job| job.status()));
        let around =
            Surroundings { swap: &self.swap, selection: self.shows_scene.then_some(&self.selection), job };
        self.viewport.show(ui, scene, around, &mut self.commands);
    }

    fn settings(&mut self, ui: &mut Ui, scene: &mut Scene) {
        Frame::none().inner_margin(egui::Margin { left: 8.0, right: 8.0, top: 6.0, bottom: 0.0 }).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_scene, false, "Look");
                    ui.selectable_value(&mut self.shows_scene, true, "Scene");
                });
            },
        );
        let salt = self.shows_scene.then(|| std::mem::discriminant(&self.selection));
        ScrollArea::vertical().id_salt(salt).auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            Frame::none()
                .inner_margin(egui::Margin { left: 10.0, right: 14.0, top: 2.0, bottom: 10.0 })
                .show(ui, |ui| {
                    if !self.shows_scene {
                        return panels::look_settings(ui, self.open.look(), self.library, &mut self.commands);
                    }
                    let inspector = Inspector {
                        scene,
                        cast: &self.viewport.stage.cast,
                        loader: &self.loader,
                        wardrobe: &self.wardrobe,
                        open: &self.open,
                        presets: &self.listed_presets,
                        library: self.library,
                        commands: &mut self.commands,
                    };
                    inspector.show(ui, &self.selection);
                });
        });
    }
}
