//! What each panel shows.

use egui::{CentralPanel, Frame, Margin, ScrollArea, TopBottomPanel, Ui};

use super::canvas::Scope;
use super::compare::Compared;
use super::dock::Pane;
use super::panels::{self, Banners, Inspector, Outliner};
use super::viewport::{Beside, Surroundings};
use super::widgets::Found;
use super::{Editor, menu, theme};
use crate::document::Problem;
use crate::scene::Scene;

impl Editor {
    pub(super) fn show(&mut self, context: &egui::Context) {
        if !self.dialogs.is_open() {
            menu::read_shortcuts(context, self.canvas_rect(), &mut self.commands);
            self.take_dropped_files(context);
        }
        if !self.commands.is_empty() {
            // A value that is still being typed then counts, in time to be saved.
            context.memory_mut(egui::Memory::stop_text_input);
        }
        let mut draft = self.scene.scene().clone();
        TopBottomPanel::top("menu").show(context, |ui| self.menu_bar(ui));
        let selected =
            if let super::Selection::Material(slot) = &self.selection { Some(slot.clone()) } else { None };
        let costed = selected.filter(|_| self.shows_scene).or_else(|| self.wearers().into_iter().next());
        let cost = costed.as_ref().and_then(|slot| Some((&slot.1, &**self.swap.looks().get(slot)?)));
        TopBottomPanel::bottom("status").show(context, |ui| panels::status(ui, &self.status, cost));

        let mut dock = self.dock.clone();
        (self.shows_scene, self.outliner_rect) = (dock.is_showing(Pane::Scene), egui::Rect::NOTHING);
        CentralPanel::default().frame(Frame::none().fill(theme::PANEL)).show(context, |ui| {
            panels::alarms(ui, self.code_guard.is_refusing(), self.recovery.failure(), &mut self.commands);
            dock.show(ui, &mut |ui, pane| self.show_pane(ui, pane, &mut draft));
        });
        self.dock = dock;
        self.take_scene(draft);
        self.take_unclaimed_image(context);
        self.show_baking(context);
        if let Some(mut palette) = self.palette.take() {
            match palette.show(context) {
                Found::NotYet => self.palette = Some(palette),
                Found::Cancelled => {}
                Found::Item(command) => self.commands.push(command),
            }
        }
        if let Some(answer) = self.dialogs.show(context) {
            self.take_answer(answer);
        }
    }

    fn show_pane(&mut self, ui: &mut Ui, pane: Pane, scene: &mut Scene) {
        let padded = Frame::none().inner_margin(Margin::symmetric(8.0, 4.0));
        let selection = self.shows_scene.then_some(&self.selection);
        let (tab, cast) = (self.tabs.current(), &self.viewport.stage.cast);
        match pane {
            Pane::Graph => self.show_graph(ui),
            Pane::Viewport => self.show_viewport(ui, scene),
            Pane::Presets => {
                let parts = cast
                    .parts(scene)
                    .filter(|(_, part)| part.material.own_look.is_some() && !part.material.keeps_own_look);
                let wears_own =
                    parts.map(|(model, part)| scene.own_look_of(model, &part.material).is_some()).min();
                padded.show(ui, |ui| self.browser.show(ui, &tab.open, wears_own, &mut self.commands));
            }
            Pane::Outliner => {
                self.outliner_rect = ui.max_rect();
                padded.show(ui, |ui| {
                    Outliner { scene, cast, loader: &self.loader, selection, commands: &mut self.commands }
                        .show(ui)
                });
            }
            Pane::Look => {
                scrolled(ui, (), |ui| panels::look_settings(ui, &tab.open, &self.shelf, &mut self.commands))
            }
            Pane::Scene => scrolled(ui, std::mem::discriminant(&self.selection), |ui| {
                let inspector = Inspector {
                    scene,
                    cast,
                    loader: &self.loader,
                    wardrobe: &self.wardrobe,
                    tabs: &self.tabs,
                    looks: self.swap.looks(),
                    presets: &self.browser.presets,
                    library: self.library,
                    commands: &mut self.commands,
                };
                inspector.show(ui, &self.selection);
            }),
            Pane::Wgsl => _ = padded.show(ui, |ui| self.wgsl.show(ui, tab, &mut self.commands)),
            Pane::Code => _ = padded.show(ui, |ui| panels::code_node(ui, tab, &mut self.commands)),
            Pane::Puppet => {
                self.list_problems(ui, &self.problems());
                self.show_puppet(ui, scene);
            }
            Pane::Sweep => panels::sweep(ui, &mut self.insights, scene),
            Pane::Picture => {
                _ = padded.show(ui, |ui| panels::picture(ui, self.picture.as_ref(), &mut self.commands))
            }
        }
    }

    /// Also those of a look that no material wears, which is never compiled.
    fn problems(&self) -> Vec<Problem> {
        let open = self.tabs.open();
        let mut problems: Vec<Problem> =
            self.swap.problems().iter().take(panels::MOST_PROBLEMS).cloned().collect();
        if self.wearers().is_empty() {
            problems.extend(
                open.look().faults.iter().chain(&open.survey().problems).take(panels::MOST_PROBLEMS).cloned(),
            );
        }
        problems.extend(open.unsupported().iter().take(panels::MOST_PROBLEMS).cloned());
        problems
    }

    fn list_problems(&mut self, ui: &mut Ui, problems: &[Problem]) {
        let warnings: Vec<_> = self
            .loader
            .warnings()
            .chain(&self.scene_warnings)
            .chain(self.puppets.open.values().flat_map(|open| &open.warnings))
            .collect();
        panels::problems(ui, problems, &warnings, &mut self.commands);
    }

    fn show_graph(&mut self, ui: &mut Ui) {
        let problems = self.problems();
        self.list_problems(ui, &problems);
        let (scene, cast, open) = (self.scene.scene(), &self.viewport.stage.cast, self.tabs.open());
        let uses_it = |slot: &&crate::scene::Slot| {
            self.tabs.look_of(slot, scene, cast, &self.wardrobe).is_some_and(|look| open.is_used_by(look))
        };
        let users =
            self.swap.looks().keys().filter(|slot| **slot != crate::scene::SCREEN).filter(uses_it).count();
        let came_from = self.tabs.came_from().map(|tab| (tab, self.tabs.all[tab].open.title()));
        Banners { open, came_from, wearers: &self.wearers(), users, scene, cast }
            .show(ui, &mut self.commands);
        let tab = &mut self.tabs.all[self.tabs.index];
        let scope = Scope {
            open: &tab.open,
            shelf: &self.shelf,
            problems: &problems,
            readings: &self.insights.readings,
        };
        tab.canvas.show(ui, &scope, &mut self.commands);
    }

    fn show_viewport(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let is_posing = self.dock.is_showing(Pane::Puppet);
        if !self.dock.is_showing(Pane::Graph) && !is_posing {
            self.list_problems(ui, &self.problems());
        }
        let beside = match &self.compared {
            Some(Compared::Version(pinned)) => Some(Beside::Pinned(&pinned.title)),
            Some(Compared::Picture) => self.picture.as_ref().map(Beside::Picture),
            None => None,
        };
        let posed = self.current_puppet().filter(|_| is_posing).map(|(name, _)| name.clone());
        let around = Surroundings {
            rigging: posed
                .as_ref()
                .map(|model| super::puppets::Rigging { model, picked: &self.puppets.picked }),
            swap: &self.swap,
            selection: self.shows_scene.then_some(&self.selection),
            job: self.loader.status().or(self.captures.first().map(|job| job.status())),
            is_large: self.dock.is_large,
            on_model: self.tabs.current().on_model.as_ref(),
            probe_is_blank: self.insights.probe_is_blank(),
            beside,
        };
        self.viewport.show(ui, scene, around, &mut self.commands);
    }
}

fn scrolled(ui: &mut Ui, salt: impl std::hash::Hash, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
        Frame::none()
            .inner_margin(Margin { left: 10.0, right: 14.0, top: 6.0, bottom: 10.0 })
            .show(ui, contents);
    });
}
