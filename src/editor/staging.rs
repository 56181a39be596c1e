//! Keeps the models, the looks and the watched files in step with the scene.

use std::path::Path;

use rayon::prelude::*;

use super::Editor;
use super::command::Command;
use super::loader::{Arrival, Loaded};
use super::open_scene::OpenScene;
use super::selection::Selection;
use crate::compile::preview::showing;
use crate::document::{Problem, Source, free_name};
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
            self.tabs.open_mut().forget_redo();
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

    /// Hands the hot swap each material's look, if anything has changed.
    pub(super) fn dress(&mut self) {
        if self.data_look.as_ref().map(|(shown, _)| *shown) != self.viewport.shown {
            self.data_look = self.viewport.shown.map(|shown| (shown, shown.look()));
            self.swap.invalidate();
        }
        self.viewport.stage.cast.update(self.scene.scene());
        let tab = self.tabs.current_mut();
        if tab.on_model.take_if(|(node, pin)| tab.open.survey().is_on_screen(node, pin).is_none()).is_some() {
            self.swap.invalidate();
        }
        let (scene, cast, tabs) = (self.scene.scene(), &self.viewport.stage.cast, &self.tabs);
        let (wardrobe, warnings, data_look) = (&mut self.wardrobe, &mut self.scene_warnings, &self.data_look);
        let (open, mut one_output) = (tabs.open(), None);
        let costumes = || {
            let (wardrobe, one_output) = (wardrobe, &mut one_output);
            wardrobe.update(scene, &self.shelf);
            *one_output = tabs.current().on_model.clone().map(|output| {
                let is_on_screen = open.survey().is_on_screen(&output.0, &output.1) == Some(true);
                showing(open.look(), &[output], is_on_screen, true, self.library)
            });
            let one_output = Option::as_ref(one_output);
            let is_open = |look: &Path| tabs.position(|open| open.is_named_by(look, wardrobe)).is_some();
            let edited = |slot: &crate::scene::Slot| match tabs.worn_by(slot, scene, cast, wardrobe) {
                tab if one_output.is_some() && (tab == Some(tabs.index) || open.look().is_group) => {
                    one_output
                }
                tab => tab.map(|tab| tabs.all[tab].open.look()),
            };
            let (mut costumes, refused) = wardrobe.costumes(scene, cast, |slot| {
                data_look.as_ref().map(|(_, look)| look).or_else(|| edited(slot))
            });
            for costume in &mut costumes {
                let behind =
                    tabs.all.iter().find(|tab| costume.is_of(tab.open.look()) && !costume.is_of(open.look()));
                costume.file = costume.file.or(behind.map(|tab| &tab.label));
                costume.is_edited = costume.file.is_none() || open.is_used_by(&costume.look);
            }

            let unloaded = wardrobe
                .looks
                .iter()
                .filter(|(look, _)| !is_open(look))
                .filter_map(|(_, file)| file.as_ref().err().cloned());
            let strays = scene.stray_names(cast).into_iter().map(|(_, message)| Problem::new(message));
            *warnings = unloaded
                .chain(strays)
                .chain(refused.into_iter().filter(|_| data_look.is_none() && one_output.is_none()))
                .collect();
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
            let opened = tabs.all.iter().flat_map(|tab| tab.open.path()).chain(self.scene.path());
            let worn = tabs
                .all
                .iter()
                .map(|tab| tab.open.look())
                .chain(wardrobe.looks.values().flatten().map(|file| &file.look));
            let parents = worn.flat_map(|look| look.ancestors()).map(|file| file.source.path());
            let files = textures
                .map(Source::path)
                .chain(named)
                .chain(looks)
                .chain(opened)
                .chain(parents)
                .chain(self.loader.files());
            self.watcher.watch(files.map(Path::to_owned).chain(self.shelf.watched()));
            costumes
        };
        if self.swap.update(costumes, self.library) {
            self.looks_drawn += 1;
            self.viewport.invalidate();
        }
    }
}
