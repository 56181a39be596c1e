//! Keeps the models in step with the scene and with their files.

use std::path::Path;

use rayon::prelude::*;

use super::Editor;
use super::command::Command;
use super::loader::{Arrival, Loaded};
use super::open_scene::OpenScene;
use super::selection::Selection;
use crate::document::{Problem, free_name};
use crate::mesh::Bounds;
use crate::scene::{Placed, Scene, Shown};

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
        let (dresses_alike, last_change) = (draft.dresses_like(old), self.scene.history.last_change());
        if self.scene.take(draft) {
            if self.scene.history.last_change() != last_change {
                self.tabs.open_mut().forget_redo();
            }
            self.status.clear();
            self.viewport.invalidate();
            self.context.request_repaint();
            if !dresses_alike {
                self.share_draft();
                self.swap.invalidate();
            }
        }
    }

    pub(super) fn open_scene(&mut self, path: &Path) {
        match OpenScene::load(path) {
            Ok(scene) => {
                self.welcome_file(path);
                self.replace_scene(scene);
                self.edit_look(&self.scene.scene().look.clone());
            }
            Err(problem) => self.dialogs.report("The scene could not be opened", vec![problem]),
        }
    }

    pub(super) fn replace_scene(&mut self, scene: OpenScene) {
        self.loader.forget_arrivals();
        self.put_scene(scene);
    }

    fn put_scene(&mut self, scene: OpenScene) {
        self.share_draft();
        (self.scene, self.selection, self.viewport.is_playing) = (scene, Selection::Scene, None);
        self.viewport.shown.take_if(|shown| matches!(shown, Shown::Uv(_) | Shown::Color(..)));
        self.swap.invalidate();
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
            self.take_changed_looks(&changed);
            self.take_changed_puppets(&changed);
            if self.scene.has_changed_on_disk() {
                self.status = match self.scene.has_unsaved_work() {
                    true => "The scene changed on disk. Saving asks before it replaces that.".into(),
                    false => self.scene.reload().map_or_else(
                        |problem| problem.to_string(),
                        |()| "The scene changed on disk, and was reloaded.".into(),
                    ),
                };
            }
            self.context.request_repaint();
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
        self.preferences.remember(&placed.file);
        self.loader.put(name.clone(), placed.clone(), loaded, &mut self.viewport.stage);
        let rig = self.viewport.stage.cast.model(&name).map(|model| &model.rig);
        let newest_clip = rig
            .and_then(|rig| rig.clips.last())
            .filter(|clip| clip.is_borrowed())
            .map(|clip| clip.name.clone());
        match arrival {
            // Whatever was arranged while the file was being read is not thrown away for it.
            Arrival::Alone if self.scene.history.last_change() <= self.opening_since => {
                self.put_scene(self.scene.followed_by(&placed.file));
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
}
