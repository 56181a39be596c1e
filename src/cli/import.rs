use std::path::PathBuf;

use clap::Args;

use super::{Outcome, print, usage_error, warn};
use crate::document::{Source, has_ending};
use crate::import::Replacing;
use crate::model::Model;
use crate::puppet::{EXTENSION, Puppet};

#[derive(Args)]
pub struct Import {
    /// A .vrm, .glb or .gltf; or a folder of SVG views
    file: PathBuf,
    /// The folder to write into; or NAME.scene.ron, whose looks go into a folder NAME beside it. For SVG views, NAME.puppet.ron
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Also replace files that were edited since an import, or that no import made
    #[arg(long)]
    force: bool,
}

impl Import {
    pub fn run(self) -> Outcome {
        if self.file.is_dir() {
            return self.import_views();
        }
        let mut model = Model::open(&self.file)?;
        crate::import::add_own_looks(&mut model);
        model.about.warnings.iter().for_each(warn);
        let replacing = if self.force { Replacing::Anything } else { Replacing::Untouched };
        for path in crate::scene::import(&model, &self.file, &self.output, replacing)? {
            print(path.display());
        }
        Ok(())
    }

    /// A puppet that is there already keeps its pivots, bones and poses, unless it is forced out.
    fn import_views(&self) -> Outcome {
        if !has_ending(&self.output, EXTENSION) {
            usage_error(format_args!(
                "a folder of views makes a puppet, so the name after -o ends in {EXTENSION}"
            ));
        }
        let is_kept = self.output.exists() && !self.force;
        let mut puppet =
            if is_kept { Puppet::load(&Source::File(self.output.clone()))? } else { Puppet::default() };
        puppet.import(&self.file)?.iter().for_each(warn);
        puppet.save(&self.output)?;
        print(self.output.display());
        Ok(())
    }
}
