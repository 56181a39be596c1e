//! Keeps the models, the looks and the watched files in step with the scene.

use std::path::Path;

use rayon::prelude::*;

use super::Editor;
use super::command::Command;
use super::loader::{Arrival, Loaded};
use super::open_look::OpenLook;
use super::open_scene::OpenScene;
use super::selection::Selection;
use crate::document::{Problem, Source, free_name};
use crate::look::DEFAULT_PRESET;
use crate::mesh::Bounds;
use crate::scene::{Finish, Placed, Scene, Shown};

impl Editor {
    pub(super) fn change_scene(&mut self, change: impl FnOnce(&mut Scene)) {
        let mut draft = self.scene.scene().clone();
        change(&mut draft);
        self.take_scene(draft);
    }

    pub(super) fn take_scene(&mut self, mut draft: Scene) {
        let (old, cast) = (self.scene.scene(), &self.viewport.stage.cast);
        let changes =
            || draft.models.iter().filter_map(|(name, placed)| Some((old.models.get(name)?, placed)));
        // The camera and the ground follow the models only until the artist moves one, or it would not seem to move.
        if changes().any(|(old, new)| old.matrix() != new.matrix()) {
            draft.camera.focus.get_or_insert(cast.bounds);
        }
        if changes().any(|(old, new)| {
            old.position.y != new.position.y && (old.scale, old.rotation) == (new.scale, new.rotation)
        }) {
            draft.ground.iter_mut().for_each(|ground| _ = ground.height.get_or_insert(cast.floor));
        }
        let dresses_alike = draft.dresses_like(old);
        if self.scene.take(draft) {
            self.open.forget_redo();
            self.status.clear();
            self.viewport.invalidate();
            self.context.request_repaint();
            if !dresses_alike {
                self.swap.invalidate();
            }
        }
    }

    pub(super) fn open_scene(&mut self, path: &Path) {
        match OpenScene::load(path) {
            Ok(scene) => {
                self.loader.forget_arrivals();
                self.replace_scene(scene);
                self.edit_look(&self.scene.scene().look.clone());
            }
            Err(problem) => self.dialogs.report("The scene could not be opened", vec![problem]),
        }
    }

    fn replace_scene(&mut self, scene: OpenScene) {
        (self.scene, self.selection, self.viewport.is_playing) = (scene, Selection::Scene, None);
        self.viewport.shown.take_if(|shown| matches!(shown, Shown::Uv(_) | Shown::Color(..)));
        self.swap.invalidate();
    }

    pub(super) fn edit_look(&mut self, reference: &Path) {
        match OpenLook::named(reference, &self.presets, self.library) {
            Ok(open) => self.put_in_graph(open),
            Err(problem) => self.dialogs.report("The look could not be opened", vec![problem]),
        }
    }

    pub(super) fn put_in_graph(&mut self, open: OpenLook) {
        // A new look that was never saved is gone once it leaves the graph.
        if self.open.source.is_none() {
            self.scene.rename_look(|look| look == self.open.reference, DEFAULT_PRESET.as_ref());
        }
        self.replace_look(open);
    }

    /// Takes in the models that have been read, and the files that other programs have saved.
    pub(super) fn catch_up_with_files(&mut self) {
        while let Some((arrival, placed, outcome)) = self.loader.take_arrival() {
            match outcome {
                Ok(Some(loaded)) => self.welcome(arrival, placed, loaded),
                Ok(None) => self.add_clips_to_selection(&placed.file),
                Err(problem) => self.dialogs.report("The model could not be opened", vec![problem]),
            }
            self.context.request_repaint();
        }
        let changed = self.watcher.take_changed();
        if !changed.is_empty() {
            self.loader.reload(&changed);
            self.wardrobe.looks.retain(|_, file| {
                file.as_ref().is_ok_and(|file| !changed.iter().any(|path| path == file.source.path()))
            });
            self.swap.look_at_files_again();
        }
        if self.loader.catch_up(self.scene.scene(), &mut self.viewport.stage) {
            self.keep_graph_on_the_models();
            self.swap.invalidate();
            self.viewport.invalidate();
            self.context.request_repaint();
        }
    }

    fn welcome(&mut self, arrival: Arrival, placed: Placed, loaded: Loaded) {
        let scene = self.scene.scene();
        let name = match &arrival {
            Arrival::Alone => Placed::name_for(&placed.file),
            Arrival::Added => {
                free_name(&Placed::name_for(&placed.file), ' ', |name| scene.models.contains_key(name))
            }
            Arrival::InPlaceOf(name) => name.clone(),
        };
        self.loader.put(name.clone(), placed.clone(), loaded, &mut self.viewport.stage);
        let rig = self.viewport.stage.cast.model(&name).map(|model| &model.rig);
        let newest_clip = rig
            .and_then(|rig| rig.clips.last())
            .filter(|clip| clip.is_borrowed())
            .map(|clip| clip.name.clone());
        match arrival {
            // Whatever was arranged while the file was being read is not thrown away for it.
            Arrival::Alone if self.scene.history.last_change() <= self.opening_since => {
                self.replace_scene(self.scene.followed_by(&placed.file));
            }
            Arrival::Alone | Arrival::Added => {
                let name = free_name(&name, ' ', |name| self.scene.scene().models.contains_key(name));
                self.commands.push(Command::Select(Selection::Model(name.clone())));
                self.change_scene(|scene| {
                    scene.models.insert(name, placed);
                    scene.camera.frame(None);
                });
            }
            Arrival::InPlaceOf(_) => self.change_scene(|scene| {
                let Some(own) = scene.models.get_mut(&name) else { return };
                if placed.clip_files.len() > own.clip_files.len() {
                    own.pose.clip = newest_clip;
                }
                (own.file, own.clip_files) = (placed.file, placed.clip_files);
            }),
        }
        self.scene.history.end_gesture();
        self.keep_graph_on_the_models();
        self.swap.invalidate();
        self.viewport.invalidate();
    }

    fn add_clips_to_selection(&mut self, file: &Path) {
        let is_rigged = |name: &&crate::document::Name| {
            self.viewport.stage.cast.model(name).is_some_and(|model| !model.rig.joints.is_empty())
        };
        match self
            .selection
            .model()
            .into_iter()
            .chain(self.scene.scene().models.keys())
            .find(is_rigged)
            .cloned()
        {
            Some(name) => self.change_model_files(&name, |placed| placed.clip_files.push(file.to_owned())),
            None => {
                let problem =
                    Problem::new("holds only clips, and no model in the scene has a rig to play them");
                self.dialogs.report("The model could not be opened", vec![problem.in_file(file.display())]);
            }
        }
    }

    /// The scene changes only once the files are known to open.
    pub(super) fn change_model_files(&mut self, name: &str, change: impl FnOnce(&mut Placed)) {
        if let Some(mut placed) =
            self.loader.next_version_of(name).or(self.scene.scene().models.get(name)).cloned()
        {
            change(&mut placed);
            self.loader.expect(Arrival::InPlaceOf(name.into()), placed);
        }
    }

    pub(super) fn frame_selected_model(&mut self) {
        let corners = self
            .selection
            .corners(self.scene.scene(), &self.viewport.stage.cast)
            .filter(|_| self.shows_scene);
        let focus = corners.map(|corners| Bounds::around(corners.into_par_iter()).0);
        self.change_scene(|scene| scene.camera.frame(focus));
    }

    /// Hands the hot swap each material's look, if anything has changed.
    pub(super) fn dress(&mut self) {
        if self.data_look.as_ref().map(|(shown, _)| *shown) != self.viewport.shown {
            self.data_look = self.viewport.shown.map(|shown| (shown, shown.look()));
            self.swap.invalidate();
        }
        self.viewport.stage.cast.update(self.scene.scene());
        let (scene, cast, open) = (self.scene.scene(), &self.viewport.stage.cast, &self.open);
        let (wardrobe, warnings, data_look) = (&mut self.wardrobe, &mut self.scene_warnings, &self.data_look);
        let costumes = || {
            let wardrobe = wardrobe;
            wardrobe.update(scene, &self.shelf);
            let is_open = |look: &Path| open.is_named_by(look, wardrobe);
            let edited = |(model, material): &crate::scene::Slot| {
                let is_worn = match cast.material(model, material) {
                    Some(material) => open.is_worn_by(model, material, scene, wardrobe),
                    None => is_open(scene.look_of(model, material)),
                };
                is_worn.then(|| open.look())
            };
            let (costumes, refused) = wardrobe.costumes(scene, cast, |slot| {
                data_look.as_ref().map(|(_, look)| look).or_else(|| edited(slot))
            });

            let unloaded = wardrobe
                .looks
                .iter()
                .filter(|(look, _)| !is_open(look))
                .filter_map(|(_, file)| file.as_ref().err().cloned());
            let strays = scene.stray_names(cast).into_iter().map(|(_, message)| Problem::new(message));
            *warnings =
                unloaded.chain(strays).chain(refused.into_iter().filter(|_| data_look.is_none())).collect();
            let textures = costumes
                .iter()
                .flat_map(|costume| costume.texture_files())
                .filter(|file| matches!(file, Source::File(_)));
            let looks = wardrobe
                .looks
                .iter()
                .map(|(path, file)| file.as_ref().map_or(path.as_path(), |file| file.source.path()));
            // Also those that are missing, since they may appear.
            let named = scene
                .models
                .values()
                .flat_map(|placed| placed.materials.values())
                .flat_map(Finish::image_files);
            self.watcher
                .watch(textures.map(Source::path).chain(named).chain(looks).chain(self.loader.files()));
            costumes
        };
        if self.swap.update(costumes, self.library) {
            self.viewport.invalidate();
        }
    }
}
