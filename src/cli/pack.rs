use std::path::PathBuf;

use clap::Args;

use super::{Outcome, Overrides, print, usage_error};
use crate::compile::{Options, compile};
use crate::document::Problem;
use crate::library::Library;
use crate::look::{EXTENSION, title_of};

#[derive(Args)]
pub struct Pack {
    /// A look, or a preset's name
    file: PathBuf,
    /// The *.look.ron to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl Pack {
    pub fn run(self) -> Outcome {
        if title_of(&self.output.to_string_lossy()).is_none() {
            usage_error(format_args!("'--output <OUT>' must end in {EXTENSION}"));
        }
        let (file, library) = (self.overrides.load(&self.file)?, Library::builtin());
        if file.look.is_group {
            return Err(file.source.problem("is a group; pack a look that uses it").into());
        }
        let read = std::iter::once(&file).chain(file.look.ancestors()).map(|file| &file.source);
        let kinds = file.look.kinds.values().filter_map(|kind| kind.file.as_ref());
        if read
            .chain(kinds)
            .chain(file.look.texture_files().map(|(_, image)| image))
            .any(|input| input.is_file_at(&self.output))
        {
            return Err(Problem::new("is one of the files that are being packed")
                .in_file(self.output.display())
                .into());
        }
        let packed = compile(&file.look, library, Options::default()).and_then(|_| file.look.packed(library));
        packed.map_err(|problems| file.locate(problems))?.save(&self.output, library)?;
        print(self.output.display());
        Ok(())
    }
}
