//! The targets by name, and a project's exports.

use std::path::PathBuf;

use super::Export;
use crate::document::{Problem, Source, suggest};
use crate::library::Library;
use crate::look::{EXTENSION, Look, PROJECT_FILE, Project, Shelf, files_below};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Wgsl,
}

impl Target {
    const ALL: [(&str, Self); 1] = [("wgsl", Self::Wgsl)];

    pub fn named(name: &str) -> Result<Self, Problem> {
        let found = Self::ALL.iter().find(|(own, _)| *own == name).map(|(_, target)| *target);
        found.ok_or_else(|| {
            Problem::new(format!(
                "there is no target {name:?}{}",
                suggest(name, Self::ALL.map(|(name, _)| name))
            ))
        })
    }

    pub fn export(self, look: &Look, library: &Library, name: &str) -> Result<Export, Vec<Problem>> {
        match self {
            Self::Wgsl => Export::wgsl(look, library, name),
        }
    }
}

/// Writes each of a project's presets to each of its targets, and returns the paths. Nothing is written if one
/// of them has a problem.
pub fn export_project(project: &Project, shelf: &Shelf) -> Result<Vec<PathBuf>, Vec<Problem>> {
    let in_project = |problem: Problem| problem.in_file(project.root.join(PROJECT_FILE).display());
    if project.exports.is_empty() {
        return Err(in_project(Problem::new("it lists no `exports`")).into());
    }
    let (mut exports, mut titles) = (Vec::new(), std::collections::BTreeMap::new());
    for path in project.presets.iter().flat_map(|folder| files_below(folder, EXTENSION)) {
        let file = shelf.load(Source::File(path.clone()))?;
        if let Some(other) = titles.insert(file.title().to_lowercase(), path) {
            return Err(file.source.problem(format!("has the same id as {}", other.display())).into());
        }
        for wanted in &project.exports {
            let export = Target::named(&wanted.target).map_err(in_project)?.export(
                &file.look,
                Library::builtin(),
                &file.title(),
            );
            exports.push((export.map_err(|problems| file.locate(problems))?, &wanted.folder));
        }
    }
    let written = exports.iter().map(|(export, folder)| export.write(folder));
    Ok(written.collect::<Result<Vec<_>, _>>()?.concat())
}
