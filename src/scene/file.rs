//! Scenes as `*.scene.ron`.

use std::path::Path;

use super::costume::material_label;
use super::{Cast, Scene, VERSION};
use crate::document::ron::{Text, pretty, quote, refuse_to_replace_newer};
use crate::document::text::{line_naming, line_of};
use crate::document::{Name, Problem, Source, has_ending, is_path, save_atomically, spelt_as_path, suggest};
use crate::value::Value;

pub const EXTENSION: &str = ".scene.ron";
const MOST_MIB: u64 = 16;
const MOST_MODELS: usize = 1_000;

pub fn is_scene_file(path: &Path) -> bool {
    has_ending(path, EXTENSION)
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
        let parsed = Text::new(&text).parse_versioned::<Scene>("Scene", VERSION);
        let mut scene = parsed.map_err(|problem| problem.in_file(&source))?;
        scene.change_paths(|written| Ok(source.resolve(&written.path().to_string_lossy())))?;
        let file = Self { scene, source, text };
        if let Some((name, _)) = file.scene.models.get_index(MOST_MODELS) {
            return Err(file.problem(&[name], format!("a scene holds at most {MOST_MODELS} models")));
        }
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
        self.source.problem(message).on_line(line_of(&self.text, names.iter().map(|name| quote(name))))
    }

    /// A problem on the line that names this file or preset.
    pub fn problem_naming(&self, path: &Path, message: impl std::fmt::Display) -> Problem {
        self.source.problem(message).on_line(line_naming(&self.text, path))
    }

    /// Puts one of the warnings of [`Wardrobe::costumes`](super::Wardrobe::costumes) on its material's line.
    pub fn locate(&self, warning: Problem) -> Problem {
        let mut slots = (self.scene.models.iter())
            .flat_map(|(model, placed)| placed.materials.keys().map(move |material| [&**model, material]));
        match slots.find(|[model, material]| warning.message.starts_with(&material_label(model, material))) {
            Some(names) => self.problem(&names, warning),
            None => warning.in_file(&self.source),
        }
    }
}

impl Scene {
    /// Saves atomically, with paths relative to the file.
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        refuse_to_replace_newer(path, "Scene", VERSION)?;
        save_atomically(path, self.text_for(path)?.as_bytes())
    }

    pub(super) fn text_for(&self, path: &Path) -> Result<String, Problem> {
        let mut scene = self.clone();
        scene.change_paths(|source| {
            Ok(Source::File(spelt_as_path(source.kept_for(path)?.relative_to(path)).into()))
        })?;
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
    pub(super) fn change_paths(
        &mut self,
        change: impl Fn(&Source) -> Result<Source, Problem>,
    ) -> Result<(), Problem> {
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
        for path in paths.into_iter().filter(|path| is_path(path)) {
            *path = change(&Source::File(path.clone()))?.path().to_owned();
        }
        Ok(())
    }
}
