use std::path::{Path, PathBuf};

use super::Shelf;
use super::file::{EXTENSION, title_of};
use crate::document::{Problem, Source, files_below, is_path, suggest};

/// What the editor opens on, and what shades a model that is rendered without a look.
pub const DEFAULT_PRESET: &str = "classic_cel";
/// What a scene calls the look that is made from a model's own material.
pub const OWN_LOOK: &str = "own";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: String,
    pub source: Source,
}

/// The built-in looks, the user's own and their project's.
#[derive(Clone, Debug, Default)]
pub struct Presets {
    pub user_folder: Option<PathBuf>,
    pub project_folders: Vec<PathBuf>,
}

impl Presets {
    /// With the user's folder where their system keeps application data, and the working directory's project.
    pub fn standard() -> Self {
        Shelf::standard().presets()
    }

    /// Sorted by name. Among presets of one name the project's wins, and then the user's.
    pub fn list(&self) -> Vec<Preset> {
        let folders = self.project_folders.iter().chain(&self.user_folder);
        let mut presets: Vec<Preset> = folders
            .flat_map(|folder| files_below(folder, EXTENSION))
            .map(Source::File)
            .chain(Source::builtins(""))
            .filter_map(|source| Some(Preset { name: title_of(&source.file_name())?.to_owned(), source }))
            .collect();
        presets.sort_by(|a, b| a.name.cmp(&b.name));
        presets.dedup_by(|later, earlier| later.name == earlier.name);
        presets
    }

    /// The look that a path, or else a preset's name, stands for.
    pub fn find(&self, name_or_path: &Path) -> Result<Source, Problem> {
        if name_or_path.is_file() {
            return Ok(Source::File(name_or_path.to_owned()));
        }
        let name = name_or_path.to_string_lossy();
        let presets = self.list();
        if let Some(preset) = presets.iter().find(|preset| preset.name == name) {
            return Ok(preset.source.clone());
        }
        if name_or_path.is_dir() || is_path(name_or_path) {
            return Ok(Source::File(name_or_path.to_owned()));
        }
        let hint = suggest(&name, presets.iter().map(|preset| preset.name.as_str()));
        Err(Problem::new(format!("there is no file or preset {name:?}{hint}")))
    }

    /// Where the user's preset of this name is saved.
    pub fn path_for(&self, name: &str) -> Result<PathBuf, Problem> {
        // What no common system allows in a file name, since presets travel between systems.
        let forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
        if name.is_empty() || name.starts_with('.') || name.contains(forbidden) {
            return Err(Problem::new(
                r#"A name cannot be empty, start with a dot, or hold / \ : * ? " < > |"#,
            ));
        }
        if name == OWN_LOOK {
            return Err(Problem::new("In a scene, this name means a model's own materials."));
        }
        let file_name = format!("{name}{EXTENSION}");
        if Source::builtins("").any(|source| source.file_name().eq_ignore_ascii_case(&file_name)) {
            return Err(Problem::new("A built-in preset has this name."));
        }
        let folder =
            self.user_folder.as_ref().ok_or_else(|| Problem::new("This account has no home folder."))?;
        Ok(folder.join(file_name))
    }
}
