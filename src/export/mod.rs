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
use crate::library::Library;
use crate::look::Look;
pub use batch::{Batch, export_project, export_remembered};
pub use folder::{Tuned, Written};
use subject::{Subject, Use};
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
    /// `<name>.wgsl`, the textures in `<name>.textures/`, and the manifest `<name>.json`. [`Target::Wgsl`] adds a page
    /// and a README to those.
    pub fn wgsl(look: &Look, library: &Library, name: &str) -> Result<Self, Vec<Problem>> {
        let mut export = Self::default();
        let subject = Subject::new(name, vec![Use::plain(look, name)], Target::Wgsl, library, &mut export)?;
        let manifest = module::write(&subject.shaders[0], Target::Wgsl, &mut export)?;
        Ok(export.with_manifest(name, Target::Wgsl, manifest))
    }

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
