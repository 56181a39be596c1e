//! The files of an import, written without harm to anyone's work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::document::{Problem, free_name, safe_stem, save_atomically};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    /// Only the files that an earlier import made, as it made them.
    Untouched,
    Anything,
}

/// Each file's length and checksum, by its path within the folder.
type Record = BTreeMap<String, (usize, u32)>;

pub struct Bundle {
    folder: PathBuf,
    /// By their paths within the folder, with forward slashes.
    files: Vec<(String, Vec<u8>)>,
}

impl Bundle {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), files: Vec::new() }
    }

    /// `prefix`, a safe form of `name` and `extension`, unlike all other paths even where case does not count.
    pub fn free_path(&self, prefix: &str, name: &str, extension: &str) -> String {
        let path = |stem: &str| format!("{prefix}{stem}{extension}");
        let is_taken = |stem: &str| {
            self.files.iter().any(|(taken, _)| taken.to_lowercase() == path(stem).to_lowercase())
        };
        path(&free_name(&safe_stem(name, "unnamed"), '_', is_taken))
    }

    pub fn add(&mut self, path: String, contents: Vec<u8>) {
        self.files.push((path, contents));
    }

    /// Writes nothing unless all may be written. The file `record` tells the next import which files are this one's.
    pub fn write(self, record: &str, replacing: Replacing) -> Result<Vec<PathBuf>, Vec<Problem>> {
        let record_path = self.folder.join(record);
        let old = std::fs::read(&record_path).ok().map(|text| serde_json::from_slice::<Record>(&text));
        let is_foreign = matches!(old, Some(Err(_))) && replacing == Replacing::Untouched;
        let mut made = old.and_then(Result::ok).unwrap_or_default();

        let mut refusals =
            Vec::from_iter(is_foreign.then(|| refusal(&record_path, "was not made by an import")));
        refusals.extend(self.link_on_the_way(record));
        for (path, contents) in &self.files {
            let harm = || self.harm(path, contents, &made).filter(|_| replacing == Replacing::Untouched);
            refusals.extend(self.link_on_the_way(path).or_else(harm));
        }
        if !refusals.is_empty() {
            return Err(IndexSet::<Problem>::from_iter(refusals).into_iter().collect());
        }

        let mut written = Vec::new();
        for (path, contents) in self.files {
            let file = self.folder.join(&path);
            if !std::fs::read(&file).is_ok_and(|old| old == contents) {
                save_atomically(&file, &contents)?;
            }
            made.insert(path, fingerprint(&contents));
            written.push(file);
        }
        save_atomically(&record_path, &serde_json::to_vec(&made).map_err(Problem::new)?)?;
        Ok(written)
    }

    fn link_on_the_way(&self, path: &str) -> Option<Problem> {
        let steps = Path::new(path).ancestors().filter(|step| !step.is_empty());
        let link = steps.map(|step| self.folder.join(step)).find(|step| step.is_symlink())?;
        Some(Problem::new("is a link, which could lead out of the folder").in_file(link.display()))
    }

    fn harm(&self, path: &str, contents: &[u8], made: &Record) -> Option<Problem> {
        let file = Some(self.folder.join(path)).filter(|file| file.exists())?;
        let is_ours = |old: &[u8]| old == contents || made.get(path) == Some(&fingerprint(old));
        // git on Windows adds carriage returns.
        let without_returns = |old: &[u8]| Vec::from_iter(old.iter().copied().filter(|&byte| byte != b'\r'));
        match (std::fs::read(&file), made.get(path)) {
            (Ok(old), _) if is_ours(&old) || is_ours(&without_returns(&old)) => None,
            (_, Some(_)) => Some(refusal(&file, "was edited since it was imported")),
            (_, None) => Some(refusal(&file, "was not made by this import")),
        }
    }
}

fn fingerprint(contents: &[u8]) -> (usize, u32) {
    (contents.len(), crc32fast::hash(contents))
}

fn refusal(file: &Path, reason: &str) -> Problem {
    Problem::new(format!("{reason}; move it, import elsewhere, or replace it with `import --force`"))
        .in_file(file.display())
}
