use std::path::PathBuf;

use clap::Args;

use super::Outcome;
use crate::document::{Problem, Source, save_atomically};
use crate::library::Library;
use crate::look::LookFile;

#[derive(Args)]
pub struct Merge {
    base: PathBuf,
    /// It is replaced by the result, unless there is a conflict
    ours: PathBuf,
    theirs: PathBuf,
    /// The file that they are versions of [default: OURS]
    path: Option<PathBuf>,
}

impl Merge {
    pub fn run(self) -> Outcome {
        let path = self.path.as_ref().unwrap_or(&self.ours);
        let read = |version: &PathBuf| {
            let text = Source::File(version.clone()).read_text(u64::MAX >> 20)?;
            // A value that one side only spelt out is no change.
            LookFile::parse(&text, Source::File(path.clone()))
                .map(|file| file.look.with_defaults(Library::builtin()))
        };
        let merged = read(&self.ours)?.merge(&read(&self.base)?, &read(&self.theirs)?).map_err(|parts| {
            Vec::from_iter(
                parts
                    .iter()
                    .map(|part| Problem::new(format!("both sides changed {part}")).in_file(path.display())),
            )
        })?;
        let path_of = |image: &Source| {
            if matches!(image, Source::File(_)) { image.relative_to(path) } else { image.absolute() }
        };
        Ok(save_atomically(&self.ours, merged.text(Library::builtin(), &path_of)?.as_bytes())?)
    }
}
