//! One side of a comparison: files on disk, or those of a git revision.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::cli::git::git;
use crate::document::{Problem, Source, files_below, real_folder};
use crate::look::{self, Project, Shelf};
use crate::scene;

/// Looks and scenes by their paths in a folder. A lone one has an empty path.
pub struct Side {
    pub files: BTreeMap<PathBuf, Source>,
    _checkout: Option<TempDir>,
}

impl Side {
    /// `within` is the file or folder that a revision means a version of.
    pub fn of(named: &Path, within: &Path, shelf: &Shelf) -> Result<Self, Problem> {
        let preset = shelf.presets().list().into_iter().find(|preset| Path::new(&preset.name) == named);
        match preset {
            _ if named.exists() => Ok(Self { files: files_at(named), _checkout: None }),
            Some(preset) => Ok(Self { files: [(PathBuf::new(), preset.source)].into(), _checkout: None }),
            None => Self::of_revision(named, within),
        }
    }

    fn of_revision(revision: &Path, within: &Path) -> Result<Self, Problem> {
        let within = dunce::canonicalize(within).map_err(Problem::new)?;
        let folder = if within.is_dir() { within.clone() } else { real_folder(&within) };
        let tree = format!("{}^{{tree}}", revision.display());
        let tree =
            git(&folder, None, &[&"rev-parse", &"--verify", &"--end-of-options", &tree]).map_err(|_| {
                Problem::new("is no file, folder, preset or git revision").in_file(revision.display())
            })?;
        let top = dunce::canonicalize(git(&folder, None, &[&"rev-parse", &"--show-toplevel"])?)
            .map_err(Problem::new)?;
        // Only the project is written out, since the repository may hold a whole game.
        let root =
            Project::find(&folder).map(|file| real_folder(&file)).filter(|root| root.starts_with(&top));
        let checkout = tempfile::tempdir().map_err(Problem::new)?;
        let (index, files) = (checkout.path().join("index"), checkout.path().join("files"));
        git(&top, Some(&index), &[&"read-tree", &tree])?;
        git(
            root.as_ref().unwrap_or(&top),
            Some(&index),
            &[&"checkout-index", &"--all", &format!("--prefix={}/", files.display())],
        )?;
        Ok(Self {
            files: files_at(&files.join(within.strip_prefix(&top).map_err(Problem::new)?)),
            _checkout: Some(checkout),
        })
    }
}

fn files_at(path: &Path) -> BTreeMap<PathBuf, Source> {
    let files: Vec<PathBuf> = if path.is_file() {
        vec![path.to_owned()]
    } else {
        [look::EXTENSION, scene::EXTENSION].iter().flat_map(|ending| files_below(path, ending)).collect()
    };
    files
        .into_iter()
        .map(|file| (file.strip_prefix(path).unwrap_or(&file).components().collect(), Source::File(file)))
        .collect()
}
