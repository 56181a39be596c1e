//! Notices when other programs save the files that are on show.
//!
//! It asks the file system instead of subscribing to it. That also works on network drives and for programs
//! that save by renaming, and a file is only reported once it has stopped changing.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::stamp::Stamp;

const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Watched {
    /// As it was last reported, and as it was last seen.
    files: FxHashMap<PathBuf, [Option<Stamp>; 2]>,
    changed: Vec<PathBuf>,
}

pub struct Watcher(Arc<Mutex<Watched>>);

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    pub fn start(context: &egui::Context) -> Self {
        let watched = Arc::<Mutex<Watched>>::default();
        let (weak, context) = (Arc::downgrade(&watched), context.clone());
        std::thread::spawn(move || {
            while let Some(watched) = weak.upgrade() {
                // A slow drive must not hold the lock.
                let paths: Vec<PathBuf> = lock(&watched).files.keys().cloned().collect();
                for (now, path) in paths.into_iter().map(|path| (Stamp::at(&path), path)) {
                    let Watched { files, changed } = &mut *lock(&watched);
                    if let Some([reported, seen]) = files.get_mut(&path)
                        && std::mem::replace(seen, now) == now
                        && std::mem::replace(reported, now) != now
                    {
                        changed.push(path);
                        context.request_repaint();
                    }
                }
                drop(watched);
                std::thread::sleep(INTERVAL);
            }
        });
        Self(watched)
    }

    /// In place of those watched so far.
    pub fn watch(&self, paths: impl Iterator<Item = PathBuf>) {
        let files = &mut lock(&self.0).files;
        let stamps = |path: &Path| files.get(path).copied().unwrap_or_else(|| [Stamp::at(path); 2]);
        *files = paths.map(|path| (path.clone(), stamps(&path))).collect();
    }

    pub fn watched(&self) -> Vec<PathBuf> {
        lock(&self.0).files.keys().cloned().collect()
    }

    pub fn take_changed(&self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.0).changed)
    }
}
