use std::path::PathBuf;

use clap::Args;

use super::{Outcome, Overrides, print, usage_error};
use crate::document::Problem;
use crate::export::{Target, export_project};
use crate::library::Library;
use crate::look::{PROJECT_FILE, Project, Shelf};

#[derive(Args)]
pub struct Export {
    /// A look or a preset's name; or a project's folder, whose presets all go to its targets
    file: PathBuf,
    /// The folder to write a look into
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// wgsl: a self-contained module, its textures and a JSON manifest
    #[arg(long, default_value = "wgsl", value_parser = Target::named)]
    target: Target,
    #[command(flatten)]
    overrides: Overrides,
}

impl Export {
    pub fn run(self) -> Outcome {
        let written = match &self.output {
            Some(folder) => {
                let file = self.overrides.load(&self.file)?;
                self.target
                    .export(&file.look, Library::builtin(), &file.title())
                    .map_err(|problems| file.locate(problems))?
                    .write(folder)?
            }
            None if !self.overrides.assignments.is_empty()
                || !(self.file.is_dir() || self.file.ends_with(PROJECT_FILE)) =>
            {
                usage_error("a look needs '--output <DIR>'")
            }
            None => {
                let folder = dunce::canonicalize(&self.file)
                    .map_err(|error| Problem::new(error).in_file(self.file.display()))?;
                let file = Project::find(&folder).ok_or_else(|| {
                    Problem::new(format!("is in no project: there is no {PROJECT_FILE}"))
                        .in_file(self.file.display())
                })?;
                export_project(&Project::load(&file)?, &Shelf::standard())?
            }
        };
        written.iter().for_each(|path| print(path.display()));
        Ok(())
    }
}
