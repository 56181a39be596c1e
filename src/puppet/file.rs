//! Puppets as `*.puppet.ron`.

use std::path::{Path, PathBuf};

use super::{Puppet, VERSION};
use crate::document::ron::{Text, pretty, quote, refuse_to_replace_newer};
use crate::document::text::line_of;
use crate::document::{Problem, Source, has_ending, is_path, save_atomically, spelt_as_path};

pub const EXTENSION: &str = ".puppet.ron";
pub const BUILTINS: [&str; 2] = ["fox", "wizard"];
const MOST_MIB: u64 = 64;

/// Whether this is a puppet's path or a built-in one's name.
pub fn is_puppet(name_or_path: &Path) -> bool {
    BUILTINS.contains(&&*name_or_path.to_string_lossy()) || has_ending(name_or_path, EXTENSION)
}

impl Puppet {
    pub fn source_of(name_or_path: &Path) -> Source {
        match BUILTINS.iter().find(|name| name_or_path == Path::new(name)) {
            Some(name) => Source::Builtin(format!("puppets/{name}{EXTENSION}")),
            None => Source::File(name_or_path.to_owned()),
        }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        Self::parse(&source.read_text(MOST_MIB)?, source)
    }

    pub fn parse(text: &str, source: &Source) -> Result<Self, Problem> {
        let parsed = Text::new(text).parse_versioned::<Self>("Puppet", VERSION);
        let mut puppet = parsed.map_err(|problem| name_entry(text, problem).in_file(source))?;
        if let Err((names, message)) = puppet.check() {
            return Err(source.problem(message).on_line(line_of(text, names).unwrap_or(1)));
        }
        puppet.paths_mut().for_each(|path| *path = source.resolve(&path.to_string_lossy()).path().to_owned());
        Ok(puppet)
    }

    /// Saves atomically, with paths relative to the file.
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        refuse_to_replace_newer(path, "Puppet", VERSION)?;
        let mut copy = self.clone();
        for own in copy.paths_mut() {
            *own = spelt_as_path(Source::File(own.clone()).kept_for(path)?.relative_to(path)).into();
        }
        save_atomically(path, copy.text()?.as_bytes())
    }

    /// With its paths as they are.
    pub fn text(&self) -> Result<String, Problem> {
        pretty("Puppet", self)
    }

    /// The names of presets are no paths.
    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let looks =
            self.strokes.values_mut().flat_map(|stroke| &mut stroke.look).filter(|look| is_path(look));
        self.views.values_mut().flat_map(|view| &mut view.drawing).chain(looks)
    }
}

/// Adds the name of the stroke, bone or view that a problem's line is in: the last key before it that opens a `(`.
fn name_entry(text: &str, problem: Problem) -> Problem {
    let end: usize = text.split_inclusive('\n').take(problem.line.unwrap_or(0) as usize).map(str::len).sum();
    let name = text[..end].rsplit_once("\": (").and_then(|(before, _)| Some(before.rsplit_once('"')?.1));
    match name.filter(|name| !problem.message.contains(&quote(name))) {
        Some(name) => Problem { message: format!("{name:?}: {}", problem.message), ..problem },
        None => problem,
    }
}
