//! Scenes as `*.scene.ron`.

use std::path::Path;

use super::{Cast, Scene, VERSION};
use crate::document::ron::{Text, pretty, quote};
use crate::document::{Name, Problem, Source, save_atomically, suggest};
use crate::value::Value;

pub const EXTENSION: &str = ".scene.ron";
const MOST_MIB: u64 = 16;

pub fn is_scene_file(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(EXTENSION)
}

/// A scene with the text that it came from, which puts a line on its problems.
pub struct SceneFile {
    pub scene: Scene,
    pub source: Source,
    text: String,
}

impl SceneFile {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let source = Source::File(path.to_owned());
        Self::parse(source.read_text(MOST_MIB)?, source)
    }

    pub fn parse(text: String, source: Source) -> Result<Self, Problem> {
        let parsed = Text::new(&text).parse_versioned("Scene", VERSION, |scene: &Scene| scene.version);
        let mut scene = parsed.map_err(|problem| problem.in_file(&source))?;
        scene.change_paths(|written| Ok(source.resolve(&written.path().to_string_lossy())))?;
        let file = Self { scene, source, text };
        // The ground goes by that name.
        if file.scene.models.contains_key("") {
            return Err(file.problem(&[""], "a model needs a name"));
        }
        for (name, shot) in &file.scene.shots {
            if let Some(model) = shot.poses.keys().find(|model| !file.scene.models.contains_key(*model)) {
                let hint = suggest(model, file.scene.models.keys().map(Name::as_str));
                return Err(file.problem(
                    &[name, model],
                    format!("shot {name:?} poses {model:?}, and there is no such model{hint}"),
                ));
            }
        }
        Ok(file)
    }

    /// A problem on the line of the last of these names, each of which is looked for after the one before.
    pub fn problem(&self, names: &[&str], message: impl std::fmt::Display) -> Problem {
        let offset =
            names.iter().try_fold(0, |from, name| Some(from + self.text[from..].find(&quote(name))?));
        let problem = self.source.problem(message);
        match offset.filter(|_| !names.is_empty()) {
            Some(offset) => problem.on_line(self.text[..offset].matches('\n').count() + 1),
            None => problem,
        }
    }
}

impl Scene {
    /// Saves atomically, with paths relative to the file.
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        save_atomically(path, self.text_for(path)?.as_bytes())
    }

    pub(super) fn text_for(&self, path: &Path) -> Result<String, Problem> {
        let mut scene = self.clone();
        scene.change_paths(|source| Ok(Source::File(source.kept_for(path)?.relative_to(path).into())))?;
        pretty("Scene", &scene)
    }

    /// Text that means the same in any folder, for recovery.
    pub fn loose_text(&self) -> Result<String, Problem> {
        let mut scene = self.clone();
        scene.change_paths(|source| {
            let whole = if let Source::File(path) = source { source.kept_for(path)? } else { source.clone() };
            Ok(Source::File(whole.absolute().into()))
        })?;
        pretty("Scene", &scene)
    }

    /// The names in the scene that its models lack: for each, the model's name, that name, and a message.
    pub fn stray_names(&self, cast: &Cast) -> Vec<([&Name; 2], String)> {
        let mut strays = Vec::new();
        for (name, placed) in &self.models {
            let Some(model) = cast.model(name) else { continue };
            let known = || model.parts.iter().map(|part| part.material.name.as_str());
            let materials = placed.materials.keys().filter(|material| !known().any(|own| own == *material));
            let materials = materials.map(|material| {
                (material, format!("there is no material {material:?}{}", suggest(material, known())))
            });
            let all = model.check_pose(&placed.pose).into_iter().chain(materials);
            strays.extend(all.map(|(stray, message)| ([name, stray], format!("model {name:?}: {message}"))));
        }
        strays
    }

    /// Replaces every path. The names of presets and of built-in models stay.
    fn change_paths(&mut self, change: impl Fn(&Source) -> Result<Source, Problem>) -> Result<(), Problem> {
        let mut paths = vec![&mut self.look];
        paths.extend(&mut self.screen);
        for placed in self.models.values_mut() {
            paths.extend(
                std::iter::once(&mut placed.file).chain(&mut placed.look).chain(&mut placed.clip_files),
            );
            for finish in placed.materials.values_mut() {
                paths.extend(finish.look.iter_mut().chain(finish.textures.values_mut()));
                for value in finish.values.values_mut() {
                    if let Value::Texture(texture) = value
                        && let Some(source) = &mut texture.source
                    {
                        *source = change(source)?;
                    }
                }
            }
        }
        for path in paths.into_iter().filter(|path| path.to_string_lossy().contains(['.', '/', '\\'])) {
            *path = change(&Source::File(path.clone()))?.path().to_owned();
        }
        Ok(())
    }
}
