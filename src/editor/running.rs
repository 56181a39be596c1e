//! Carries out commands.

use super::canvas::{Action, Scope};
use super::command::Command;
use super::compare::Compared;
use super::dock::{Dock, Pane};
use super::loader::Arrival;
use super::open_look::OpenLook;
use super::{Editor, files, viewport};
use crate::document::{History, Reversible};
use crate::look::INSIDE;
use crate::scene::Placed;

impl Editor {
    pub(super) fn run_commands(&mut self) {
        if self.commands.is_empty() && !self.dialogs.is_open() && !self.given_up.is_empty() {
            // The artist did not quit after all.
            self.given_up.clear();
            self.read_library();
        }
        let mut commands = std::mem::take(&mut self.commands);
        // Edits were made on the look as it was shown, so they go before whatever saves or replaces it.
        commands.sort_by_key(|command| {
            !matches!(command, Command::Edit(_) | Command::EditOutside(_) | Command::Puppet(_))
        });
        for command in commands {
            self.run_or_ask(command);
            self.context.request_repaint();
        }
    }

    fn run_or_ask(&mut self, command: Command) {
        let keeps_scene = matches!(command, Command::OpenModel(_)) && !self.scene.is_arranged();
        let unsaved = match command {
            Command::CloseTab => self.tabs.open().has_unsaved_work().then_some(self.tabs.index),
            _ if command.quits() => {
                self.tabs.position(|open| open.has_unsaved_work() && !self.given_up.contains(&open.reference))
            }
            _ => None,
        };
        if matches!(command, Command::Quit) && !self.captures.is_empty() {
            (self.quits_after_captures, self.status) =
                (true, "Quitting once the capture is written or cancelled".into());
        } else if let Some(file) = self.unsaved_puppet().filter(|_| command.quits()) {
            self.dialogs.ask_about_unsaved_puppet(&self.puppets.open[&file].title(), file, command);
        } else if command.discards_scene() && self.scene.has_unsaved_work() && !keeps_scene {
            self.dialogs.ask_about_unsaved_scene(&self.scene.title(), command);
        } else if let Some(tab) = unsaved {
            self.show_tab(tab);
            self.dialogs.ask_about_unsaved_look(&self.tabs.open().title(), command);
        } else {
            self.run(command);
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        match command {
            Command::Edit(edits) => self.apply(edits, false),
            Command::EditOutside(edits) => self.apply(edits, true),
            Command::Graph(action) => self.act(action, false),
            Command::Key(action) => self.act(action, true),
            Command::Puppet(change) => self.change_puppet(change),
            Command::SavePuppetAs => {
                match self.current_puppet().map(|(name, _)| self.scene.scene().models[name].file.clone()) {
                    Some(file) => self.browse(super::dialogs::Purpose::SavePuppet(file)),
                    None => self.status = "There is no puppet in the scene.".into(),
                }
            }
            Command::Undo => self.step_through_history(true),
            Command::Redo => self.step_through_history(false),
            Command::RequestPaste => self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),

            Command::New => self.open_new(OpenLook::blank(&self.shelf)),
            Command::NewVariant => self.open_variant(),
            Command::Browse(purpose) => self.browse(purpose),
            Command::OpenLook(source) => self.open_look(source, false),
            Command::TryPreset(source) => self.open_look(source, true),
            Command::OpenFile(path) => self.commands.push(files::opening(path)),
            Command::ShowTab(index) => self.switch_to_tab(index),
            Command::NextTab => self.switch_to_tab((self.tabs.index + 1) % self.tabs.all.len()),
            Command::CloseTab => self.close_tab(),
            Command::Reload(winner) => {
                self.status =
                    self.tabs.all[self.tabs.index].open.reload(Some(winner), &self.shelf).unwrap_or_default();
                self.look_changed();
            }
            Command::EditLook(reference) => {
                self.dock.reveal(Pane::Graph);
                self.edit_look(&reference);
            }
            Command::EditLookOf(slot) => {
                self.dock.reveal(Pane::Graph);
                self.edit_look_of(&slot);
            }
            Command::WearOpenLook => self.wear_open_look(),
            Command::WearOwnLooks => self.wear_own_looks(),
            Command::Import => self.ask_where_to_import(),
            Command::OpenModel(path) => {
                self.opening_since = self.scene.history.last_change();
                self.loader.expect(Arrival::Alone, Placed::as_authored(&path));
            }
            Command::AddModel(path) => self.loader.expect(Arrival::Added, Placed::as_authored(&path)),
            Command::OpenScene(path) => self.open_scene(&path),
            Command::Save => self.save_what_needs_it(),
            Command::SaveLook => self.save_look(),
            Command::SaveAsPreset => self.ask_for_preset_name(),
            Command::SaveGroup => self.ask_for_group_name(),
            Command::SaveScene => self.save_scene(false),
            Command::SaveSceneAs => self.save_scene(true),
            Command::Export => self.export_again(),
            Command::ExportProject => self.export_project(),
            Command::Capture => self.dialogs.ask_about_capture(),
            Command::Bake(bake) => self.open_bake(bake),
            Command::CancelJobs if self.loader.status().is_some() => self.loader.cancel(),
            Command::CancelJobs => self.captures.clear(),
            Command::ResumeCode => {
                self.code_guard.resume();
                self.compared.iter_mut().for_each(Compared::invalidate);
                self.read_library();
            }
            Command::Quit => self.has_quit = true,
            Command::DiscardingScene(command) => self.run(*command),

            Command::ShowNode(path) => self.show_node(&path),
            Command::Enter(path) => _ = self.enter(&path),
            Command::Leave => {
                let outer =
                    self.tabs.open().entered_nodes().split_last().map(|(_, outer)| outer.join(INSIDE));
                match outer {
                    Some(outer) => _ = self.enter(&outer),
                    None => self.tabs.came_from().into_iter().for_each(|tab| self.show_tab(tab)),
                }
            }
            Command::ShowOnModel(output) => {
                let tab = self.tabs.current_mut();
                tab.on_model =
                    output.clone().filter(|(node, pin)| tab.open.survey().is_on_screen(node, pin).is_some());
                if tab.on_model != output {
                    self.status =
                        "This output reads both the mesh and the screen, so it cannot be shown alone.".into();
                }
                self.swap.invalidate();
            }
            Command::ToggleProbe => {
                (self.viewport.is_probing, self.viewport.probed) = (!self.viewport.is_probing, None)
            }
            Command::PinVersion => self.pin_version(),
            Command::CompareWithPicture => self.compared = Some(Compared::Picture),
            Command::StopComparing => self.compared = None,
            Command::RampFromPicture(place) => self.pick_ramp_from_picture(place),
            Command::SetRamp(tones) => self.set_ramp(tones),
            Command::FitBands(place) => self.fit_bands(place),

            Command::Palette => self.palette = Some(self.palette()),
            Command::Reveal(pane) => self.dock.reveal(pane),
            Command::TogglePane(pane) => self.dock.toggle(pane),
            Command::ResetPanels => {
                self.dock = Dock::default();
                self.dock.has_changed = true;
            }
            Command::ToggleLargeViewport => {
                self.dock.is_large ^= true;
                self.dock.reveal(if self.shows_scene { Pane::Scene } else { Pane::Look });
            }
            Command::Select(selection) => {
                self.selection = selection;
                self.dock.reveal(Pane::Scene);
            }
            Command::Say(status) => self.status = status,
            Command::FrameModels => self.change_scene(|scene| viewport::reset_camera(&mut scene.camera)),
        }
    }

    fn act(&mut self, action: Action, is_by_key: bool) {
        // The keys Delete and F go to what the pointer is over.
        let is_over = |rect: egui::Rect| {
            is_by_key && self.context.pointer_hover_pos().is_some_and(|pointer| rect.contains(pointer))
        };
        let has_graph = self.dock.is_showing(Pane::Graph);
        let means_scene = (!has_graph && !self.dock.is_showing(Pane::Puppet))
            || is_over(self.viewport.rect())
            || (self.shows_scene && is_over(self.outliner_rect));
        match action {
            Action::Delete if means_scene => {
                let doomed = self.shows_scene.then(|| self.selection.clone());
                self.change_scene(|scene| doomed.iter().for_each(|item| item.remove_from(scene)));
            }
            Action::FrameSelection | Action::FrameAll if means_scene => self.frame_selected_model(),
            // Nothing changes out of sight.
            _ if !has_graph && !matches!(action, Action::Add | Action::Find) => {}
            _ => {
                self.dock.reveal(Pane::Graph);
                let tab = &mut self.tabs.all[self.tabs.index];
                let scope = Scope {
                    open: &tab.open,
                    shelf: &self.shelf,
                    problems: &[],
                    readings: &self.insights.readings,
                };
                if let Some(command) = tab.canvas.act(action, &self.context, &scope) {
                    self.run(command);
                }
            }
        }
    }

    /// The look, the scene and each puppet have a history. Undo takes the latest step of them all, and redo the earliest.
    fn step_through_history(&mut self, is_back: bool) {
        fn turn<E: Reversible>(history: &History<E>, is_back: bool) -> Option<u64> {
            if is_back {
                history.can_undo().then(|| history.last_change())
            } else {
                history.can_redo().then(|| u64::MAX - history.next_change())
            }
        }

        let open = &mut self.tabs.all[self.tabs.index].open;
        let (look, scene) = (turn(open.history(), is_back), turn(&self.scene.history, is_back));
        let puppet = self.puppets.open.values_mut().max_by_key(|open| turn(&open.history, is_back));
        match (puppet.filter(|open| turn(&open.history, is_back) > look.max(scene)), scene > look, is_back) {
            (Some(puppet), ..) => puppet.step(is_back),
            (None, true, true) => self.scene.undo(),
            (None, true, false) => self.scene.redo(),
            (None, false, true) => open.undo(&self.shelf),
            (None, false, false) => open.redo(&self.shelf),
        }
        self.viewport.invalidate();
        self.look_changed();
    }
}
