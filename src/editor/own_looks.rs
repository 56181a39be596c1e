//! A model's own looks in the editor: in the graph, back on the model, and imported as files.

use std::path::{Path, PathBuf};

use super::Editor;
use super::command::Command;
use super::dialogs::Purpose;
use super::open_look::OpenLook;
use crate::document::{Name, Problem};
use crate::import::{Replacing, add_own_looks};
use crate::look::OWN_LOOK;
use crate::model::Model;
use crate::scene::{self, Slot};

const NOT_IMPORTED: &str = "The materials were not imported";

impl Editor {
    /// The materials that show the look in the graph.
    pub(super) fn wearers(&self) -> Vec<Slot> {
        self.wearers_of(self.tabs.open())
    }

    pub(super) fn wearers_of(&self, open: &OpenLook) -> Vec<Slot> {
        let scene = self.scene.scene();
        let parts = self.viewport.stage.cast.parts(scene);
        let wearing =
            parts.filter(|(model, part)| open.is_worn_by(model, &part.material, scene, &self.wardrobe));
        wearing.map(|(model, part)| (model.clone(), part.material.name.clone())).collect()
    }

    pub(super) fn edit_look_of(&mut self, (model, name): &Slot) {
        let (scene, material) = (self.scene.scene(), self.viewport.stage.cast.material(model, name));
        let worn = self.tabs.worn_by(
            &(model.clone(), name.clone()),
            scene,
            &self.viewport.stage.cast,
            &self.wardrobe,
        );
        let is_current = |tab: &usize| {
            !(self.tabs.all[*tab].open.is_disposable()
                && material.is_some_and(|own| self.tabs.all[*tab].open.is_behind(own)))
        };
        if let Some(tab) = worn.filter(is_current) {
            return self.show_tab(tab);
        }
        match material.and_then(|material| scene.own_look_of(model, material)) {
            Some(own) => self.add_tab(OpenLook::own(name, own, &self.shelf)),
            None => self.edit_look(&PathBuf::from(scene.look_of(model, name))),
        }
    }

    pub(super) fn wear_open_look(&mut self) {
        let reference = self.tabs.open().reference.clone();
        self.change_scene(|scene| {
            scene.look = reference;
            scene.models.values_mut().for_each(|placed| placed.dress_in(None));
        });
    }

    pub(super) fn wear_own_looks(&mut self) {
        let mut draft = self.scene.scene().clone();
        for (name, placed) in &mut draft.models {
            if self.viewport.stage.cast.model(name).is_some_and(|model| model.has_own_looks()) {
                placed.dress_in(Some(OWN_LOOK.as_ref()));
            }
        }
        self.take_scene(draft);
        self.keep_graph_on_the_models();
    }

    /// As models come and go, a preset that shows nowhere gives way to a model's own look, and the other way
    /// round. The artist's work is never taken from the graph.
    pub(super) fn keep_graph_on_the_models(&mut self) {
        if !self.tabs.open().is_disposable() {
            return;
        }
        let (scene, cast, wearers) = (self.scene.scene(), &self.viewport.stage.cast, self.wearers());
        let in_own = cast.parts(scene).filter(|(model, part)| {
            scene.own_look_of(model, &part.material).is_some() && !part.material.keeps_own_look
        });
        let largest = in_own.max_by_key(|(_, part)| part.indices.len());
        match (wearers.first(), largest) {
            (Some(slot), _)
                if cast.material(&slot.0, &slot.1).is_some_and(|own| self.tabs.open().is_behind(own)) =>
            {
                self.edit_look_of(slot)
            }
            (None, Some((model, part))) => self.edit_look_of(&(model.clone(), part.material.name.clone())),
            (None, None) if self.tabs.open().is_own() => self.edit_look(&scene.look.clone()),
            _ => {}
        }
    }

    pub(super) fn ask_where_to_import(&mut self) {
        let has_materials = |name: &&Name| {
            let parts = self.viewport.stage.cast.model(name).into_iter().flat_map(|model| &model.parts);
            parts.map(|part| &part.material).any(|own| own.authored.is_some() || own.own_look.is_some())
        };
        match self.selection.model().into_iter().chain(self.scene.scene().models.keys()).find(has_materials) {
            Some(name) => self.browse(Purpose::Import(name.clone())),
            None => self.dialogs.report(NOT_IMPORTED, Problem::new("Open a VRM or glTF model first.").into()),
        }
    }

    pub(super) fn import_into(&mut self, name: &str, folder: &Path) {
        let placed = self.scene.scene().models.get(name);
        let Some((placed, model)) = placed.zip(self.viewport.stage.cast.model(name)) else { return };
        let mut model = Model::clone(model);
        add_own_looks(&mut model);
        match scene::import(&model, &placed.file, folder, Replacing::Untouched) {
            Ok(mut files) => {
                let status = format!("Imported {} files into {}", files.len(), folder.display());
                self.commands.extend(files.pop().map(Command::OpenScene));
                self.commands.push(Command::Say(status));
            }
            Err(problems) => self.dialogs.report(NOT_IMPORTED, problems),
        }
    }
}
