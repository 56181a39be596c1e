//! Opening, closing and editing tabs, and keeping each in step with the files that it uses.

use std::path::{Path, PathBuf};

use super::Editor;
use super::command::Command;
use super::dock::Pane;
use super::open_look::OpenLook;
use super::paths::is_image;
use super::tabs::Tab;
use super::widgets::ProjectImages;
use crate::document::{Name, Problem, Source, files_below, real_folder};
use crate::look::{DEFAULT_PRESET, Edit, INSIDE, Input, Project};

impl Editor {
    /// Shows the tab that `is_open` finds, or else a new one.
    pub(super) fn show_or_open(
        &mut self,
        is_open: impl Fn(&OpenLook) -> bool,
        load: impl FnOnce(&Self) -> Result<OpenLook, Problem>,
    ) -> bool {
        self.share_draft();
        match self.tabs.position(is_open).ok_or_else(|| load(self)) {
            Ok(index) => self.show_tab(index),
            Err(Ok(open)) => self.add_tab(open),
            Err(Err(problem)) => {
                self.dialogs.report("The look could not be opened", vec![problem]);
                return false;
            }
        }
        true
    }

    /// Opens a look and puts it on the scene, or opens a group.
    pub(super) fn open_look(&mut self, source: Source, is_on_trial: bool) {
        let is_open = |open: &OpenLook| open.holds(&source);
        let was_open = self.tabs.position(is_open).is_some();
        if self.show_or_open(is_open, |editor| OpenLook::load(source.clone(), &editor.shelf)) {
            let tab = self.tabs.current_mut();
            tab.is_on_trial = is_on_trial && (tab.is_on_trial || !was_open);
            if !is_on_trial {
                self.welcome_file(source.path());
            }
            self.wear_current();
        }
    }

    pub(super) fn open_new(&mut self, open: OpenLook) {
        self.add_tab(open);
        self.wear_current();
    }

    pub(super) fn open_variant(&mut self) {
        let open = self.tabs.open();
        match &open.source {
            _ if open.look().is_group => {
                self.status = "A variant is made of a look, and this is a group.".into()
            }
            Some(source) if open.path().is_some() || !open.has_unsaved_work() => {
                let source = source.clone();
                self.share_draft();
                self.open_new(OpenLook::variant_of(&source, &self.shelf));
            }
            _ => {
                self.dialogs.wait_with(Some(Command::NewVariant));
                self.ask_for_preset_name();
            }
        }
    }

    /// Puts a look that the scene names in the graph.
    pub(super) fn edit_look(&mut self, reference: &Path) {
        let index = self.tabs.position(|open| open.is_named_by(reference, &self.wardrobe));
        let source = self.shelf.presets().find(reference).ok();
        let known = index.map(|index| self.tabs.all[index].open.reference.clone());
        let is_open = |open: &OpenLook| {
            known.as_ref() == Some(&open.reference) || source.as_ref().is_some_and(|own| open.holds(own))
        };
        self.show_or_open(is_open, |editor| OpenLook::named(reference, &editor.shelf));
    }

    /// A group's tab leaves the look that uses it open.
    pub(super) fn add_tab(&mut self, open: OpenLook) {
        if self.tabs.current().gives_way()
            && !open.look().is_group
            && !open.is_used_by(self.tabs.open().look())
        {
            let old = std::mem::replace(self.tabs.current_mut(), Tab::new(open));
            self.forget_look(&old.open);
        } else {
            self.share_draft();
            self.tabs.all.push(Tab::new(open));
            self.tabs.index = self.tabs.all.len() - 1;
        }
        self.tab_changed();
    }

    pub(super) fn show_tab(&mut self, index: usize) {
        if index != self.tabs.index && index < self.tabs.all.len() {
            self.share_draft();
            self.tabs.open_mut().end_gesture();
            self.tabs.index = index;
            self.tab_changed();
        }
    }

    /// Where a look is only being tried on a model, the viewport follows the tabs.
    pub(super) fn switch_to_tab(&mut self, index: usize) {
        self.show_tab(index);
        if !self.scene.is_arranged() && !self.tabs.open().is_own() && self.wearers().is_empty() {
            self.wear_current();
        }
    }

    /// Whatever it has unsaved is lost.
    pub(super) fn close_tab(&mut self) {
        let closed = self.tabs.all.remove(self.tabs.index);
        if self.tabs.all.is_empty() {
            let preset = OpenLook::named(DEFAULT_PRESET.as_ref(), &self.shelf);
            self.tabs.all.push(Tab::new(preset.unwrap_or_else(|_| OpenLook::blank(&self.shelf))));
        }
        self.tabs.index = self
            .tabs
            .position(|open| closed.came_from.as_ref() == Some(&open.reference))
            .unwrap_or(self.tabs.index.saturating_sub(1));
        self.forget_look(&closed.open);
        self.tab_changed();
        self.switch_to_tab(self.tabs.index);
    }

    fn forget_look(&mut self, closed: &OpenLook) {
        if let Some(path) = closed.path() {
            self.shelf.set_draft(path, None);
            self.update_users_of(closed.path().map(Path::to_owned));
        } else if closed.source.is_none() {
            self.scene.rename_look(|look| look == closed.reference, DEFAULT_PRESET.as_ref());
        }
    }

    fn wear_current(&mut self) {
        if !self.tabs.open().look().is_group {
            let reference = self.tabs.open().reference.clone();
            self.change_scene(|scene| scene.wear(&reference));
        }
        self.dock.reveal(Pane::Look);
    }

    fn tab_changed(&mut self) {
        self.status.clear();
        self.swap.start_over();
        self.wgsl = Default::default();
    }

    pub(super) fn apply(&mut self, edits: Vec<Edit>, is_outside: bool) {
        if edits.is_empty() {
            return;
        }
        let open = &mut self.tabs.all[self.tabs.index].open;
        if let [Edit::Input(node, pin, Some(Input::Value(_)))] = edits.as_slice() {
            self.swap.touch(&open.path_to(node), pin);
        }
        let entered = open.look().follow(&open.entered_nodes().join(INSIDE)).pop().map(|(_, node)| node);
        let is_unseen = matches!(&edits[..], [Edit::ParameterValue(pin, _)] if entered.is_some_and(|node| node.inputs.contains_key(pin)));
        let remark = if is_unseen {
            "That is the pin's default. This use of the group has a value or a wire of its own there."
        } else {
            ""
        };
        let before = open.revision.picture;
        let outcome =
            if is_outside { open.apply_outside(edits, &self.shelf) } else { open.apply(edits, &self.shelf) };
        self.status = outcome.err().unwrap_or(remark.into());
        self.scene.history.forget_redo();
        if open.revision.picture != before {
            self.look_changed();
        }
    }

    pub(super) fn look_changed(&mut self) {
        self.swap.invalidate();
        let open = self.tabs.open();
        let others = self.tabs.all.iter().map(|tab| tab.open.look());
        if others
            .chain(self.wardrobe.looks.values().flatten().map(|file| &file.look))
            .any(|look| open.is_used_by(look))
        {
            self.share_draft();
            self.update_users_of(self.tabs.open().path().map(Path::to_owned));
        }
    }

    /// From now on, what uses the current tab's file gets its unsaved version.
    pub(super) fn share_draft(&mut self) {
        self.share_draft_of(self.tabs.index);
    }

    fn share_draft_of(&mut self, tab: usize) {
        let open = &self.tabs.all[tab].open;
        if let Some(path) = open.path() {
            let counts = open.has_unsaved_work() && !self.given_up.contains(&open.reference);
            self.shelf.set_draft(path, counts.then(|| open.look().clone()));
        }
    }

    /// Of this file, or with `None` of any.
    fn update_users_of(&mut self, path: Option<PathBuf>) {
        let is_user =
            |look: &crate::look::Look| path.as_ref().is_none_or(|path| super::open_look::uses(look, path));
        self.tabs
            .all
            .iter_mut()
            .filter(|tab| is_user(tab.open.look()))
            .for_each(|tab| tab.open.relink(&self.shelf));
        self.wardrobe.looks.retain(|_, file| {
            file.as_ref().is_ok_and(|file| {
                !is_user(&file.look) && path.as_ref().is_some_and(|path| !file.source.is_file_at(path))
            })
        });
        self.swap.invalidate();
    }

    /// Reads the folders of presets, groups and nodes again, and all that came from them.
    pub(super) fn read_library(&mut self) {
        (0..self.tabs.all.len()).for_each(|tab| self.share_draft_of(tab));
        self.shelf.forget();
        self.update_users_of(None);
        self.wardrobe.update(self.scene.scene(), &self.shelf);
        self.browser.list(&self.shelf);
        let rack = self.shelf.rack(None);
        let files = rack
            .project
            .iter()
            .flat_map(|project| &project.textures)
            .flat_map(|folder| files_below(folder, ""));
        let images = ProjectImages(files.filter(|path| is_image(path)).map(Source::File).collect());
        self.context.data_mut(|data| data.insert_temp(egui::Id::NULL, images));
    }

    /// Lists it as recent, and makes its project the one whose presets are listed.
    pub(super) fn welcome_file(&mut self, path: &Path) {
        self.preferences.remember(path);
        let [new, old] =
            [Some(real_folder(path)), self.shelf.home.clone()].map(|folder| Project::find(&folder?));
        if path.is_file() && new.is_some() && new != old {
            self.shelf.home = Some(real_folder(path));
            self.read_library();
        }
    }

    /// Takes in what other programs have saved.
    pub(super) fn take_changed_looks(&mut self, changed: &[PathBuf]) {
        for open in self.tabs.all.iter_mut().map(|tab| &mut tab.open) {
            if open.notice_removal() {
                self.status = format!("The file of “{}” is gone. Saving writes it again.", open.title());
            } else if open.has_changed_on_disk() {
                self.status = open
                    .reload(None, &self.shelf)
                    .unwrap_or_else(|| format!("“{}” changed on disk.", open.title()));
            }
        }
        if changed
            .iter()
            .any(|path| path.is_dir() || !(is_image(path) || crate::model::Model::is_named_like_one(path)))
        {
            self.read_library();
        }
    }

    /// Shows the inside of the group node at `path`. A group from the library opens in a tab of its own.
    pub(super) fn enter(&mut self, path: &str) -> bool {
        let look = self.tabs.open().look();
        let along = if path.is_empty() { Vec::new() } else { look.follow(path) };
        let names: Vec<Name> = along.iter().map(|(name, _)| (*name).clone()).collect();
        let linked = along
            .iter()
            .enumerate()
            .find_map(|(depth, (_, node))| Some((depth, look.kinds.get(&node.kind)?.file.clone()?)));
        self.dock.reveal(Pane::Graph);
        let Some((depth, file)) = linked else {
            self.tabs.open_mut().enter(names);
            return true;
        };
        let is_open = |open: &OpenLook| open.holds(&file);
        let came_from = self.tabs.open().reference.clone();
        let is_shown = self.show_or_open(is_open, |editor| OpenLook::load(file.clone(), &editor.shelf));
        if is_shown {
            self.tabs.current_mut().came_from = Some(came_from);
        }
        is_shown && self.enter(&names[depth + 1..].join(INSIDE))
    }

    pub(super) fn show_node(&mut self, path: &str) {
        let mut names: Vec<Name> =
            self.tabs.open().look().follow(path).into_iter().map(|(name, _)| name.clone()).collect();
        if let Some(node) = names.pop()
            && self.enter(&names.join(INSIDE))
        {
            self.tabs.current_mut().canvas.go_to(node);
        }
    }
}
