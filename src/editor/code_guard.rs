//! Keeps users' WGSL that once stopped the editor from stopping it again.
//!
//! Nothing can interrupt a shader that never ends. So a piece of code is marked, by a locked file, from before it is
//! built until the device has drawn with it. A mark that is not locked was left by an editor that never got that far,
//! and its code is paused until the artist asks to run it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::job::Job;
use crate::document::Problem;
use crate::look::{Body, Look};
use crate::render::Gpu;

/// Clones share their marks.
#[derive(Clone)]
pub struct CodeGuard(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    folder: Option<PathBuf>,
    /// The locks, by the checksum of their code. Code still runs where its mark cannot be written.
    marks: FxHashMap<u32, Option<File>>,
    /// Whether all code waits. Mending a loop takes many keystrokes, and each gives code that has no mark.
    is_holding: bool,
    /// The code of the looks on show that is waiting.
    refused: FxHashSet<u32>,
    /// Ends once the device has drawn all that was admitted.
    drawing: Option<Job<()>>,
}

impl CodeGuard {
    pub fn new(user_folder: Option<&Path>) -> Self {
        let folder = user_folder.map(|folder| folder.join("unfinished_code"));
        Self(Arc::new(Mutex::new(State { folder, ..State::default() })))
    }

    /// For a look that the artist has asked to see. A refusal holds all code, until [`Self::resume`].
    pub fn admits(&self, look: &Look) -> bool {
        let (code, mut state) = (checksums(look), self.state());
        let is_admitted = state.admit(&code);
        if !is_admitted {
            state.is_holding = true;
            state.refused.extend(code);
        }
        is_admitted
    }

    /// For a look that is drawn unasked.
    pub fn admit_quietly(&self, look: &Look) -> Result<(), Problem> {
        self.state().admit(&checksums(look)).ok_or_else(|| Problem::new("its code is paused"))
    }

    /// Says that the looks on show are about to be admitted anew.
    pub fn forget_refusals(&self) {
        self.state().refused.clear();
    }

    pub fn is_refusing(&self) -> bool {
        !self.state().refused.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.state().marks.is_empty()
    }

    /// Gives the code that is waiting another try.
    pub fn resume(&self) {
        let mut state = self.state();
        state.is_holding = false;
        std::mem::take(&mut state.refused).into_iter().for_each(|code| state.remove_mark(code));
    }

    /// Call it after each frame. While the editor `is_busy`, admitted code may still be on its way to the device.
    pub fn catch_up(&self, is_busy: bool, gpu: &Gpu, context: &egui::Context) {
        let mut state = self.state();
        match state.drawing.as_ref().map(Job::finished) {
            None if !is_busy && !state.marks.is_empty() => {
                let gpu = gpu.clone();
                state.drawing = Some(Job::start("Drawing".into(), context, move |_| gpu.finish()));
            }
            Some(Some(Ok(()))) => state.remove_marks(),
            Some(Some(Err(_))) => state.drawing = None,
            _ => {}
        }
    }

    /// For an editor that quits, which its code has not stopped.
    pub fn acquit(&self) {
        self.state().remove_marks();
    }

    /// For a device that was lost, which is how a driver ends a shader.
    pub fn pause_what_was_running(&self) {
        let mut state = self.state();
        (state.marks, state.drawing) = Default::default();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn admit(&mut self, code: &[u32]) -> bool {
        if code.iter().any(|code| self.is_holding || self.is_paused(*code)) {
            return false;
        }
        for &code in code {
            self.drawing = None;
            if !self.marks.contains_key(&code) {
                self.marks.insert(code, self.mark(code));
            }
        }
        true
    }

    fn mark(&self, code: u32) -> Option<File> {
        std::fs::create_dir_all(self.folder.as_ref()?).ok()?;
        let mark = File::create(self.path_of(code)?).ok()?;
        // Shared, since another window may run the same code.
        mark.try_lock_shared().ok().map(|()| mark)
    }

    fn is_paused(&self, code: u32) -> bool {
        let mark = || File::options().write(true).open(self.path_of(code)?).ok();
        !self.marks.contains_key(&code) && mark().is_some_and(|mark| mark.try_lock().is_ok())
    }

    fn remove_marks(&mut self) {
        self.marks.keys().for_each(|code| self.remove_mark(*code));
        (self.marks, self.drawing) = Default::default();
    }

    fn remove_mark(&self, code: u32) {
        _ = self.path_of(code).map(std::fs::remove_file);
    }

    fn path_of(&self, code: u32) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{code:08x}")))
    }
}

/// Of its code nodes and the node files that it uses, also inside groups.
fn checksums(look: &Look) -> Vec<u32> {
    let typed = look.graphs().flat_map(|graph| graph.nodes.values()).filter_map(|node| node.code.as_ref());
    let files = look
        .kinds
        .values()
        .filter_map(|kind| if let Body::Node(code) = &kind.body { Some(code) } else { None });
    typed.chain(files).map(|code| crc32fast::hash(code.text().as_bytes())).collect()
}
