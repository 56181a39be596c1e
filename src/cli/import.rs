use std::path::PathBuf;

use clap::Args;

use super::{Outcome, print, warn};
use crate::import::Replacing;
use crate::model::Model;

#[derive(Args)]
pub struct Import {
    /// A .vrm, .glb or .gltf
    file: PathBuf,
    /// The folder to write into; or NAME.scene.ron, whose looks go into a folder NAME beside it
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Also replace files that were edited since an import, or that no import made
    #[arg(long)]
    force: bool,
}

impl Import {
    pub fn run(self) -> Outcome {
        let mut model = Model::open(&self.file)?;
        crate::import::add_own_looks(&mut model);
        model.about.warnings.iter().for_each(warn);
        let replacing = if self.force { Replacing::Anything } else { Replacing::Untouched };
        for path in crate::scene::import(&model, &self.file, &self.output, replacing)? {
            print(path.display());
        }
        Ok(())
    }
}
