//! Saving looks, groups and scenes.

use std::path::{Path, PathBuf};

use super::Editor;
use super::command::Command;
use super::dialogs::{Answer, Purpose};
use super::open_look::{OpenLook, uses};
use crate::document::{Name, Problem, Source, free_name};
use crate::look::{Kinds, Look, title_for};

impl Editor {
    pub(super) fn save_what_needs_it(&mut self) {
        let needs_scene = self.scene.is_worth_saving();
        if let Some(file) = self.unsaved_puppet() {
            self.dialogs.wait_with(
                (needs_scene || self.tabs.open().has_unsaved_work() || self.puppets.unsaved().count() > 1)
                    .then_some(Command::Save),
            );
            return self.save_puppet(file);
        } else if self.dock.is_showing(super::dock::Pane::Puppet)
            && !needs_scene
            && !self.tabs.open().has_unsaved_work()
        {
            return self.status = "There is nothing to save.".into();
        }
        if needs_scene && !self.tabs.open().history().has_unsaved_work() {
            return self.save_scene(false);
        }
        self.dialogs.wait_with(needs_scene.then_some(Command::SaveScene));
        self.save_look();
    }

    pub(super) fn save_look(&mut self) {
        match self.tabs.open().path().map(Path::to_owned) {
            Some(path) if self.tabs.open().has_changed_on_disk() => {
                self.ask_to_replace(path, "was changed by another program", Purpose::SaveLook)
            }
            Some(path) => self.save_look_to(&path),
            None => self.ask_for_preset_name(),
        }
    }

    /// A scene only names its looks, so those that are open are saved first if the scene would lose them.
    pub(super) fn save_scene(&mut self, asks_for_name: bool) {
        let again = if asks_for_name { Command::SaveSceneAs } else { Command::SaveScene };
        let (scene, cast) = (self.scene.scene(), &self.viewport.stage.cast);
        let is_worn = |open: &OpenLook| {
            self.wardrobe.looks.keys().any(|look| open.is_named_by(look, &self.wardrobe))
                || cast
                    .parts(scene)
                    .any(|(model, part)| open.is_worn_by(model, &part.material, scene, &self.wardrobe))
        };
        if let Some(file) = self.unsaved_puppet() {
            self.dialogs.wait_with(Some(again));
            return self.save_puppet(file);
        }
        let is_new = |open: &OpenLook| open.source.is_none() && !open.is_own();
        if let Some(tab) =
            self.tabs.position(|open| (open.has_unsaved_work() || is_new(open)) && is_worn(open))
        {
            self.show_tab(tab);
            self.dialogs.wait_with(Some(again));
            return self.save_look();
        }
        match self.scene.path().filter(|_| !asks_for_name).map(Path::to_owned) {
            Some(path) if self.scene.has_changed_on_disk() => {
                self.ask_to_replace(path, "was changed by another program", Purpose::SaveScene)
            }
            Some(path) => self.save_scene_to(path),
            None => self.browse(Purpose::SaveScene),
        }
    }

    pub(super) fn ask_to_replace(&mut self, path: PathBuf, reason: &'static str, purpose: Purpose) {
        self.dialogs.ask_to_replace(
            &path,
            reason,
            Answer::Replace(purpose.clone(), path.clone()),
            Answer::Elsewhere(purpose),
        );
    }

    pub(super) fn ask_for_preset_name(&mut self) {
        let open = self.tabs.open();
        if open.look().is_group {
            return self.browse(Purpose::SaveLook);
        }
        let is_variant = open.look().parent.is_some();
        let prefix = if open.path().is_some() || is_variant { "" } else { "my_" };
        let title =
            if open.source.is_some() || open.is_own() || is_variant { open.title() } else { "look".into() };
        let is_taken = |name: &str| {
            open.path().is_none() && self.browser.presets.iter().any(|preset| preset.name == name)
        };
        let (name, presets) = (free_name(&format!("{prefix}{title}"), '_', is_taken), self.shelf.presets());
        self.dialogs.ask_for_name(
            name.into(),
            Purpose::SaveLook,
            [presets.user_folder, presets.project_folders.into_iter().next()],
        );
    }

    pub(super) fn save_look_to(&mut self, path: &Path) {
        let worn_as: Vec<PathBuf> = self
            .wardrobe
            .looks
            .keys()
            .filter(|look| self.tabs.open().is_named_by(look, &self.wardrobe))
            .cloned()
            .collect();
        let is_new_file = self.tabs.open().path() != Some(path);
        let as_their_own = if self.tabs.open().is_own() { self.wearers() } else { Vec::new() };
        let old_path = self.tabs.open().path().map(Path::to_owned);
        let holds_it = |other: &OpenLook| other.holds(&Source::File(path.to_owned()));
        let twin = self.tabs.position(holds_it).filter(|tab| *tab != self.tabs.index);
        let refusal = match twin {
            _ if uses(self.look(), path) => {
                Some("is a parent or a group of this look, which cannot take its place")
            }
            Some(tab) if self.tabs.all[tab].open.has_unsaved_work() => {
                Some("is open in another tab, with unsaved work")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return self
                .dialogs
                .report("The look was not saved", vec![Problem::new(refusal).in_file(path.display())]);
        }
        match self
            .save_what_it_uses()
            .and_then(|others| self.save_tab(self.tabs.index, path).map(|()| others))
        {
            Ok(others) => {
                if let Some(twin) = twin {
                    self.tabs.all.remove(twin);
                    self.tabs.index -= usize::from(twin < self.tabs.index);
                }
                old_path.iter().for_each(|old| self.shelf.set_draft(old, None));
                let tab = self.tabs.current_mut();
                (tab.is_on_trial, tab.label.source) = (false, Source::File(path.to_owned()));
                tab.canvas.invalidate();
                for (model, material) in as_their_own {
                    self.change_model(&model, |placed| {
                        placed.change_finish(&material, |finish| finish.look = Some(path.to_owned()))
                    });
                }
                if is_new_file {
                    self.scene.rename_look(|look| worn_as.iter().any(|old| old == look), path);
                }
                self.read_library();
                self.saved(path);
                self.status.extend(others.iter().map(|title| format!(", and “{title}”, which it uses")));
            }
            Err(problem) => self.dialogs.report("The look was not saved", vec![problem]),
        }
    }

    pub(super) fn save_scene_to(&mut self, path: PathBuf) {
        match self.scene.save(path.clone()) {
            Ok(()) => self.saved(&path),
            Err(problem) => self.dialogs.report("The scene was not saved", vec![problem]),
        }
    }

    pub(super) fn saved(&mut self, path: &Path) {
        self.welcome_file(path);
        self.status = format!("Saved {}", path.display());
        self.commands.extend(self.dialogs.take_waiting_command());
    }

    /// As one file that needs no other.
    pub(super) fn pack_to(&mut self, path: &Path) {
        if uses(self.look(), path) {
            return self.dialogs.report(
                "The look was not saved",
                vec![Problem::new("is a parent or a group of this look").in_file(path.display())],
            );
        }
        let packed = self.tabs.open().look().packed(self.library);
        match packed.and_then(|packed| Ok(packed.save(path, self.library)?)) {
            Ok(()) => self.status = format!("Saved {} with its images, groups and nodes", path.display()),
            Err(problems) => self.dialogs.report("The look was not saved", problems),
        }
    }

    pub(super) fn ask_for_group_name(&mut self) {
        let (tab, graph) = (self.tabs.current(), self.tabs.open().graph());
        let selected = tab.canvas.selection().into_iter().map(|name| graph.nodes[&name].kind.clone());
        let is_own =
            |id: &Name| graph.kinds.get(id).is_some_and(|kind| kind.file.is_none() && kind.group().is_some());
        let Some(id) = selected.chain(tab.open.groups_around().into_iter().map(|(id, _)| id)).find(is_own)
        else {
            return self.status = "Select a group that is not in the library yet.".into();
        };
        let rack = self.shelf.rack(None);
        let folders = [
            self.shelf.user_folder.as_ref().map(|own| own.join("groups")),
            rack.project.as_ref().and_then(|own| own.groups.first().cloned()),
        ];
        self.dialogs.ask_for_name(id.to_string(), Purpose::SaveGroup(id), folders);
    }

    /// Moves one of the look's own groups into a file, which the look then uses.
    pub(super) fn save_group_to(&mut self, id: &Name, path: &Path) {
        let (look, new) = (self.tabs.open().look(), Name::from(title_for(&Source::File(path.to_owned()))));
        let kinds = Kinds::of(look, self.library);
        let Some(group) = kinds.group(id) else { return };
        let used = kinds.used_by(group.nodes.values().map(|node| &node.kind));
        let mut file = Look { is_group: true, kinds: look.kinds.clone(), ..group.clone() };
        file.kinds.retain(|id, _| used.contains(id));
        self.shelf.prepare_for(&mut file, path);
        let is_taken = new != *id && look.kinds.contains_key(&new);
        let saved = if is_taken {
            Err(Problem::new(format!("this look uses another {new:?} already")))
        } else {
            file.save(path, self.library)
        };
        if let Err(problem) = saved {
            return self.dialogs.report("The group was not saved", vec![problem]);
        }
        let edits = look.edits_by(|look| {
            look.rename_group(id, &new);
            look.kinds.remove(&new);
        });
        self.live_link.saved.push(path.to_owned());
        self.tabs.open_mut().enter(Vec::new());
        self.read_library();
        // The look keeps its own where it would not find that file, or would find another in its place.
        let found = self.shelf.rack(self.tabs.open().home()).files.get(&new).cloned().unwrap_or_default();
        if matches!(&found[..], [only] if Source::File(only.clone()).is_file_at(path)) {
            self.apply(edits, true);
        }
        self.status = format!("Saved {}", path.display());
    }

    /// The unsaved groups and parents that the look uses go first, since it may name their new pins. Returns their titles.
    fn save_what_it_uses(&mut self) -> Result<Vec<String>, Problem> {
        let mut titles = Vec::new();
        for tab in 0..self.tabs.all.len() {
            let other = &self.tabs.all[tab].open;
            let is_wanted = other.has_unsaved_work()
                && !other.has_changed_on_disk()
                && !self.given_up.contains(&other.reference);
            if let Some(path) =
                other.path().filter(|_| is_wanted && tab != self.tabs.index && other.is_used_by(self.look()))
            {
                titles.push(other.title());
                self.save_tab(tab, &PathBuf::from(path))?;
            }
        }
        Ok(titles)
    }

    fn save_tab(&mut self, tab: usize, path: &Path) -> Result<(), Problem> {
        let finishes = self.scene.scene().models.values().flat_map(|placed| placed.materials.values());
        let names: Vec<Name> = finishes.flat_map(|finish| finish.values.keys().cloned()).collect();
        self.tabs.all[tab].open.save(path, &names, &self.shelf)?;
        self.shelf.set_draft(path, None);
        self.live_link.saved.push(path.to_owned());
        Ok(())
    }
}
