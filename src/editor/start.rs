use std::path::{Path, PathBuf};

use super::open_look::OpenLook;
use super::open_scene::OpenScene;
use crate::document::{Problem, Progress};
use crate::look::{DEFAULT_PRESET, Shelf};
use crate::model::{DEFAULT_MODEL, Import, Model};
use crate::scene::is_scene_file;

/// What the editor opens on. Read before there is a window, so that a bad file is a plain error.
pub struct Start {
    pub(super) open: OpenLook,
    pub(super) scene: OpenScene,
    /// The model, if one was named. A scene's are read once the window is open.
    pub(super) import: Option<Import>,
    pub(super) shelf: Shelf,
    /// The files among what was named.
    pub(super) files: Vec<PathBuf>,
}

impl Start {
    /// From a look's path or a preset's name, and a model's path, a built-in model's name or a scene's path.
    pub fn new(names_or_paths: &[PathBuf], shelf: Shelf) -> Result<Self, Problem> {
        let (subjects, looks): (Vec<_>, Vec<_>) =
            names_or_paths.iter().partition(|name| Model::is_named_like_one(name) || is_scene_file(name));
        if subjects.len() > 1 || looks.len() > 1 {
            return Err(Problem::new("the editor opens one look, and one model or scene"));
        }
        let named = |look: &Path| OpenLook::named(look, &shelf);
        let saved = subjects
            .first()
            .filter(|path| is_scene_file(path))
            .map(|path| OpenScene::load(path))
            .transpose()?;
        // A scene whose look is gone still opens, so that it can be given another.
        let open = match (looks.first(), &saved) {
            (Some(look), _) => named(look)?,
            (None, saved) => saved
                .iter()
                .find_map(|saved| named(&saved.scene().look).ok())
                .map_or_else(|| named(DEFAULT_PRESET.as_ref()), Ok)?,
        };
        let model = subjects.first().map_or(DEFAULT_MODEL.as_ref(), |path| path.as_path());
        let import = saved.is_none().then(|| Import::read(model, &Progress::default())).transpose()?;
        let mut scene = saved.unwrap_or_else(|| OpenScene::of(model));
        if !looks.is_empty() && !open.look().is_group {
            let mut dressed = scene.scene().clone();
            dressed.wear(&open.reference);
            scene.take(dressed);
        }
        Ok(Self {
            open,
            scene,
            import,
            shelf,
            files: names_or_paths.iter().filter(|path| path.is_file()).cloned().collect(),
        })
    }
}
