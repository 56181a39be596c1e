//! What the editor remembers between starts. None of it is work, so a file that cannot be used is passed over.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::dock::Dock;
use crate::document::{Source, save_atomically};

const PANELS: &str = "panels.ron";
const RECENT: &str = "recent.ron";
const MOST_RECENT: usize = 12;

pub struct Preferences {
    folder: Option<PathBuf>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Preferences {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let mut own = Self { folder, recent: Vec::new() };
        own.recent = own.read(RECENT).unwrap_or_default();
        own
    }

    pub fn dock(&self) -> Dock {
        self.read(PANELS).filter(Dock::is_whole).unwrap_or_default()
    }

    pub fn keep_dock(&self, dock: &Dock) {
        self.write(PANELS, dock);
    }

    pub fn remember(&mut self, file: &Path) {
        let Some(file) = dunce::canonicalize(file).ok().filter(|file| file.is_file()) else { return };
        // Another window may have added to it.
        self.recent = self.read(RECENT).unwrap_or(std::mem::take(&mut self.recent));
        self.recent.retain(|other| *other != file);
        self.recent.insert(0, file);
        self.recent.truncate(MOST_RECENT);
        self.write(RECENT, &self.recent);
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        ron::from_str(&Source::File(self.folder.as_ref()?.join(name)).read_text(1).ok()?).ok()
    }

    fn write(&self, name: &str, value: &impl Serialize) {
        if let (Some(folder), Ok(text)) = (&self.folder, ron::to_string(value)) {
            _ = save_atomically(&folder.join(name), text.as_bytes());
        }
    }
}
