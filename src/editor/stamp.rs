use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::document::Source;

/// Tells the versions of a file apart. Take it before reading, so that a save in between still counts as a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    modified: SystemTime,
    /// Some file systems keep times only to two seconds.
    bytes: u64,
}

impl Stamp {
    /// `None` while there is no such file.
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, bytes: metadata.len() })
    }

    pub fn of(source: &Source) -> Option<Self> {
        if let Source::File(path) = source { Self::at(path) } else { None }
    }

    /// Whether the file is there, and is not the version that was `known`.
    pub fn has_changed(source: &Source, known: Option<Self>) -> bool {
        Self::of(source).is_some_and(|now| Some(now) != known)
    }
}
