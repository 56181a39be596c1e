//! Each editor keeps its copy in a folder of its own, with a lock that the system lets go of when the program ends.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::document::{Problem, Source, unique_name};

const WORK: &str = "work.json";

pub struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    pub fn new_in(root: &Path) -> Result<Self, Problem> {
        let path = root.join(&*unique_name("editor", |name| root.join(name).exists()));
        let folder = std::fs::create_dir_all(&path).and_then(|()| Self::lock(path));
        folder.map_err(|error| Problem::new(error).in_file(root.display()))
    }

    /// The copies that no running editor holds, newest first. Folders that never got a copy are removed.
    pub fn abandoned_in(root: &Path) -> Vec<Self> {
        let entries = root.read_dir().into_iter().flatten().flatten();
        let (mut copies, empty): (Vec<_>, Vec<_>) = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .filter_map(|entry| Self::lock(entry.path()).ok())
            .partition(|folder| folder.work().path().exists());
        empty.into_iter().for_each(Self::remove);
        copies.sort_by_key(|folder| std::cmp::Reverse(folder.work().modified()));
        copies
    }

    fn lock(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(path.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, lock })
    }

    pub fn work(&self) -> Source {
        self.file(WORK)
    }

    pub fn file(&self, name: &str) -> Source {
        Source::File(self.path.join(name))
    }

    pub fn remove(self) {
        // While the lock holds, so that no other editor offers it.
        _ = std::fs::remove_file(self.path.join(WORK));
        drop(self.lock);
        _ = std::fs::remove_dir_all(self.path);
    }
}
