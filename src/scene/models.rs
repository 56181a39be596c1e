//! Loads all of a scene's models.

use super::{Placed, Scene};
use crate::document::{Name, Problem, Progress};
use crate::model::{Import, MOST_TRIANGLES, Model};

const MOST_TRIANGLES_IN_ALL: usize = 2 * MOST_TRIANGLES;

impl Scene {
    /// Each of the wanted models, or why it cannot be had. If together they are too large, only the first that does
    /// not fit is listed, before any is built.
    pub fn load_models(&self, is_wanted: impl Fn(&Placed) -> bool) -> Vec<(&Name, Result<Model, Problem>)> {
        let (progress, mut imports, mut triangles) = (Progress::default(), Vec::new(), 0);
        for (name, placed) in self.models.iter().filter(|(_, placed)| is_wanted(placed)) {
            let import = Import::read(&placed.file, &progress);
            let growth = 4_usize.saturating_pow(placed.repair.subdivide.into());
            let own = import.as_ref().map(|import| import.triangles().saturating_mul(growth));
            // One that is too large alone says so itself.
            triangles += own.ok().filter(|own| *own <= MOST_TRIANGLES).unwrap_or(0);
            if triangles > MOST_TRIANGLES_IN_ALL {
                let message =
                    format!("with it, the scene passes the limit of {MOST_TRIANGLES_IN_ALL} triangles");
                return vec![(name, Err(Problem::new(message)))];
            }
            imports.push((name, placed, import));
        }
        let build = |(name, placed, import): (_, &Placed, Result<Import, _>)| {
            (name, import.and_then(|import| placed.build(import, &progress)))
        };
        imports.into_iter().map(build).collect()
    }
}
