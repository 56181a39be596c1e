//! Looks and scenes in, an engine's files out.
//!
//! `subject` compiles what is exported, `module` and `stages` write it with its own passes, `engine` writes it for an
//! engine's passes, and `folder` puts the files in place.

mod batch;
mod declarations;
mod engine;
mod folder;
mod images;
mod limits;
mod manifest;
mod module;
mod scene;
mod stages;
mod subject;
mod targets;
mod template;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::document::{Problem, Source};
pub use batch::{Batch, export_project, export_remembered, untried_folder};
pub use folder::{Tuned, Written};
pub use targets::{Target, Unsupported};

/// The files of one export, not yet written.
#[derive(Default)]
pub struct Export {
    /// Paths with forward slashes, relative to the export's folder. The manifest is last.
    pub files: Vec<(String, Vec<u8>)>,
    /// What the target cannot do, and was asked to leave out.
    pub left_out: Vec<Problem>,
    /// The files that an engine's editor changes and saves: materials and import settings.
    tunable: BTreeSet<String>,
    /// The look's own images, which may lie among the files of an earlier export.
    inputs: Vec<Source>,
}

impl Export {
    /// Writes the files and returns their paths. It replaces only what an export made, nobody has changed since, and
    /// the look does not read. A material that was changed is kept. If anything else is in the way, nothing is written.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        Ok(folder::write(&[(self, folder)], Tuned::Keep)?.files)
    }

    fn add(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        let path = path.into();
        if self.files.iter().all(|(known, _)| *known != path) {
            self.files.push((path, contents.into()));
        }
    }

    fn add_tunable(&mut self, path: String, contents: String) {
        self.tunable.insert(path.clone());
        self.add(path, contents);
    }

    fn with_manifest(mut self, name: &str, target: Target, manifest: serde_json::Value) -> Self {
        let text = manifest::finish(manifest, &self.files);
        self.files.push((target.manifest_name(name), text.into_bytes()));
        self
    }
}
