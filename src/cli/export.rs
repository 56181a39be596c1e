use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Outcome, Overrides, print};
use crate::library::Library;

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A self-contained WGSL module, its textures and a JSON manifest
    Wgsl,
}

#[derive(Args)]
pub struct Export {
    /// A look, or a preset's name
    file: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, value_enum, default_value = "wgsl")]
    target: Target,
    #[command(flatten)]
    overrides: Overrides,
}

impl Export {
    pub fn run(self) -> Outcome {
        let file = self.overrides.load(&self.file)?;
        let export = match self.target {
            Target::Wgsl => crate::export::Export::wgsl(&file.look, Library::builtin(), &file.title()),
        };
        for path in export.map_err(|problems| file.locate(problems))?.write(&self.output)? {
            print(path.display());
        }
        Ok(())
    }
}
