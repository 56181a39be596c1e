//! Loads a scene's models, within a limit on them all.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Placed, Scene};
use crate::document::{Name, Problem, Progress};
use crate::model::{Import, MOST_TRIANGLES, Model};

const MOST_TRIANGLES_IN_ALL: usize = 2 * MOST_TRIANGLES;

/// Counts the triangles of models before they are built, on any thread.
#[derive(Clone, Default)]
pub struct TriangleCount(Arc<AtomicUsize>);

/// A model's triangles count until this is dropped.
pub struct Counted(TriangleCount, usize);

impl TriangleCount {
    pub fn add(&self, placed: &Placed, import: &Import) -> Result<Counted, Problem> {
        // One that is too large alone says so itself.
        let own = import.triangles_when_subdivided(placed.repair.subdivide).min(MOST_TRIANGLES);
        let (before, counted) = (self.0.fetch_add(own, Ordering::Relaxed), Counted(self.clone(), own));
        if before + own > MOST_TRIANGLES_IN_ALL {
            return Err(Problem::new(format!(
                "with it, the scene passes the limit of {MOST_TRIANGLES_IN_ALL} triangles"
            )));
        }
        Ok(counted)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.0.fetch_sub(self.1, Ordering::Relaxed);
    }
}

impl Scene {
    /// Each of the wanted models, or why it cannot be had. If together they are too large, only the first that does
    /// not fit is listed, before any is built.
    pub fn load_models(&self, is_wanted: impl Fn(&Placed) -> bool) -> Vec<(&Name, Result<Model, Problem>)> {
        let (progress, count) = (Progress::default(), TriangleCount::default());
        let (mut imports, mut counted) = (Vec::new(), Vec::new());
        for (name, placed) in self.models.iter().filter(|(_, placed)| is_wanted(placed)) {
            let import = Import::read(&placed.file, &progress);
            match import.as_ref().map(|import| count.add(placed, import)) {
                Ok(Err(problem)) => return vec![(name, Err(problem))],
                own => counted.extend(own.ok()),
            }
            imports.push((name, placed, import));
        }
        let build = |(name, placed, import): (_, &Placed, Result<Import, _>)| {
            (name, import.and_then(|import| placed.build(import, &progress)))
        };
        imports.into_iter().map(build).collect()
    }
}
