use std::path::PathBuf;

use clap::Args;

use super::Outcome;
use crate::compile::{Options, compile};
use crate::document::{Problem, Source, save_atomically};
use crate::library::Library;
use crate::look::{Look, LookFile};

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
            let text = Source::File(version.clone()).read_text(u64::MAX)?;
            // A value that one side only spelt out is no change.
            LookFile::parse(&text, Source::File(path.clone()))
                .map(|file| file.look.with_defaults(Library::builtin()))
        };
        let (ours, theirs) = (read(&self.ours)?, read(&self.theirs)?);
        let conflict = |message: String| Problem::new(message).in_file(path.display());
        let merged = ours.merge(&read(&self.base)?, &theirs).map_err(|parts| {
            Vec::from_iter(parts.iter().map(|part| conflict(format!("both sides changed {part}"))))
        })?;
        // Two sound changes can close a cycle, or make a second output of one kind.
        let known: Vec<String> =
            [&ours, &theirs].into_iter().flat_map(problems_of).map(|own| cause_of(&own)).collect();
        if let Some(new) =
            problems_of(&merged).into_iter().find(|problem| !known.contains(&cause_of(problem)))
        {
            return Err(conflict(format!(
                "the changes of both sides do not fit together: {}",
                merged.titled(new)
            ))
            .into());
        }
        let path_of = |image: &Source| {
            if matches!(image, Source::File(_)) { image.relative_to(path) } else { image.absolute() }
        };
        Ok(save_atomically(&self.ours, merged.text(Library::builtin(), &path_of)?.as_bytes())?)
    }
}

/// The look is not linked, so these include the kinds that it has from other files.
fn problems_of(look: &Look) -> Vec<Problem> {
    compile(look, Library::builtin(), Options::default()).err().unwrap_or_default()
}

/// Without the hint, which depends on the other nodes.
fn cause_of(problem: &Problem) -> String {
    problem.message.split(';').next().unwrap_or_default().to_owned()
}
