use std::path::{Path, PathBuf};

use super::stamp::Stamp;
use crate::document::{History, Problem, Reversible, Source};
use crate::scene::{Bearing, Camera, EXTENSION, Light, Placed, Scene, SceneFile, is_own};

/// A little to the side and above, so that a model reads as solid at first sight.
pub const FIRST_VIEW: Bearing = Bearing { yaw: 12.0, pitch: 10.0 };

/// A scene is small, so an edit is the whole of the next one.
pub struct SceneEdit(Scene);

/// Looking around is not an edit: it is neither undone nor asked about.
fn with_view_of(scene: Scene, viewed: &Scene) -> Scene {
    let Scene { camera, seconds, spin, turn_degrees, .. } = *viewed;
    Scene { camera, seconds, spin, turn_degrees, ..scene }
}

impl Reversible for SceneEdit {
    type Document = Scene;

    fn apply(self, scene: &mut Scene) -> Self {
        // The scene's look goes with what the graph shows, which undo does not change.
        let next = Scene { look: scene.look.clone(), ..with_view_of(self.0, scene) };
        Self(std::mem::replace(scene, next))
    }

    fn has_same_target(&self, _: &Self) -> bool {
        true
    }
}

/// The scene being edited. Panels change a copy of it, which comes back through [`Self::take`].
pub struct OpenScene {
    scene: Scene,
    pub history: History<SceneEdit>,
    /// `None` until it is first saved.
    file: Option<Saved>,
}

struct Saved {
    source: Source,
    scene: Scene,
    stamp: Option<Stamp>,
}

/// All that it takes to open a scene again, apart from the scene itself.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct RescuedScene {
    pub is_unsaved: bool,
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
}

impl OpenScene {
    pub fn for_rescue(&self) -> (RescuedScene, Scene) {
        let path = self.path().and_then(|path| std::path::absolute(path).ok());
        let stamp = self.file.as_ref().and_then(|file| file.stamp);
        (RescuedScene { is_unsaved: self.has_unsaved_work(), path, stamp }, self.scene.clone())
    }

    pub fn rescued(RescuedScene { is_unsaved, path, stamp }: RescuedScene, scene: Scene) -> Self {
        match path.and_then(|path| Self::load(&path).ok()) {
            Some(on_disk) if !is_unsaved => on_disk,
            on_disk => {
                let file = on_disk.and_then(|own| own.file).map(|file| Saved { stamp, ..file });
                Self { scene, history: History::default(), file }
            }
        }
    }

    /// The file's newer contents, as a step of undo.
    pub fn reload(&mut self) -> Result<(), Problem> {
        let Some(newer) = self.path().map(Self::load).transpose()? else { return Ok(()) };
        self.history.end_gesture();
        self.take(with_view_of(newer.scene, &self.scene));
        self.file = newer.file;
        Ok(())
    }

    pub fn of(model: &Path) -> Self {
        let scene = Scene { camera: Camera { from: FIRST_VIEW, ..Camera::default() }, ..Scene::of(model) };
        Self { scene, history: History::default(), file: None }
    }

    pub fn load(path: &Path) -> Result<Self, Problem> {
        let (stamp, SceneFile { scene, source, .. }) = (Stamp::at(path), SceneFile::load(path)?);
        let file = Saved { stamp, source, scene: scene.clone() };
        Ok(Self { scene, history: History::default(), file: Some(file) })
    }

    /// A new scene of one model, in the look, the light and the surroundings of this one.
    pub fn followed_by(&self, model: &Path) -> Self {
        let (mut next, old) = (Self::of(model), &self.scene);
        let scene = &mut next.scene;
        (scene.look, scene.background, scene.shadows, scene.spin) =
            (old.look.clone(), old.background, old.shadows, old.spin);
        (scene.camera.orthographic, scene.ambient, scene.screen) =
            (old.camera.orthographic, old.ambient, old.screen.clone());
        scene.ground = old.ground.map(|ground| crate::scene::Ground { height: None, ..ground });
        old.lights.values().take(1).filter(|key| !key.is_lamp()).for_each(|key| scene.lights[0] = *key);
        next
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Returns whether more changed than the view.
    pub fn take(&mut self, draft: Scene) -> bool {
        let has_other_look = draft.look != self.scene.look;
        self.scene =
            Scene { look: draft.look.clone(), ..with_view_of(std::mem::take(&mut self.scene), &draft) };
        // Maps are equal whatever their order, but the first light is the key.
        let is_edited = draft != self.scene || !draft.lights.keys().eq(self.scene.lights.keys());
        if is_edited {
            self.history.apply(&mut self.scene, vec![SceneEdit(draft)]);
        }
        is_edited || has_other_look
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.scene);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.scene);
    }

    /// Makes what wore one look wear another, in every step of undo too, since a look was saved under a new name.
    pub fn rename_look(&mut self, is_old: impl Fn(&Path) -> bool, new: &Path) {
        self.change_throughout(|scene| {
            scene.looks_mut().filter(|look| is_old(look)).for_each(|look| *look = new.to_owned())
        });
    }

    /// As [`Self::rename_look`], for a puppet.
    pub fn rename_model_file(&mut self, old: &Path, new: &Path) {
        self.change_throughout(|scene| {
            scene
                .models
                .values_mut()
                .filter(|placed| placed.file == old)
                .for_each(|placed| placed.file = new.to_owned())
        });
    }

    fn change_throughout(&mut self, change: impl Fn(&mut Scene)) {
        change(&mut self.scene);
        self.history.edits_mut().for_each(|edit| change(&mut edit.0));
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.source.path())
    }

    pub fn title(&self) -> String {
        match self.path().and_then(Path::file_name).map(|name| name.to_string_lossy()) {
            Some(name) => name.get(..name.len().saturating_sub(EXTENSION.len())).unwrap_or(&name).to_owned(),
            None => self.scene.models.keys().next().map_or("untitled", |name| name).to_owned(),
        }
    }

    /// Whether there is more to it than trying a look on one model, which nobody wants to be asked to save.
    pub fn is_arranged(&self) -> bool {
        let Scene { models, lights, shots, .. } = &self.scene;
        let is_untouched = |placed: &Placed| {
            let mut fresh = Placed::new(&placed.file);
            fresh.pose.clip.clone_from(&placed.pose.clip);
            fresh.pose.puppet.clone_from(&placed.pose.puppet);
            fresh.look = placed.look.clone().filter(|look| is_own(look));
            fresh == *placed
        };
        self.file.is_some()
            || models.len() > 1
            || !models.values().all(is_untouched)
            || lights.len() > 1
            || lights.values().any(|light| light.is_lamp())
            || !shots.is_empty()
    }

    /// Also for its surroundings alone, which would carry over to another model. Moving the light is only looking.
    pub fn is_worth_saving(&self) -> bool {
        let (scene, plain) = (&self.scene, Scene::default());
        let is_plain = |light: &Light| Light { from: plain.lights[0].from, ..*light } == plain.lights[0];
        // All that is not named here counts, so that no setting can be forgotten.
        let Scene { look, models, lights, camera, seconds, spin, turn_degrees, .. } = scene.clone();
        self.is_arranged()
            || *scene != Scene { look, models, lights, camera, seconds, spin, turn_degrees, ..plain.clone() }
            || !scene.lights.values().all(is_plain)
    }

    pub fn has_unsaved_work(&self) -> bool {
        match &self.file {
            Some(Saved { scene: saved, .. }) => {
                with_view_of(saved.clone(), &self.scene) != self.scene
                    || !saved.lights.keys().eq(self.scene.lights.keys())
            }
            None => self.is_worth_saving(),
        }
    }

    /// Whether another program has written the file since we last did.
    pub fn has_changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(|file| Stamp::has_changed(&file.source, file.stamp))
    }

    pub fn save(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.scene.save(&path)?;
        let source = Source::File(path);
        self.file = Some(Saved { stamp: Stamp::of(&source), source, scene: self.scene.clone() });
        Ok(())
    }
}
