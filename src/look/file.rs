use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Look, read, write};
use crate::document::{Place, Problem, Source, save_atomically};
use crate::library::Library;

pub const EXTENSION: &str = ".look.ron";
const MOST_MIB: u64 = 64;

/// A look with the file that it came from, which puts a file and line on its problems.
pub struct LookFile {
    pub look: Look,
    pub source: Source,
    lines: FxHashMap<Place, usize>,
}

impl LookFile {
    /// A look that was made from another kind of file, and so has no lines.
    pub fn made_from(source: Source, look: Look) -> Self {
        Self { look, source, lines: FxHashMap::default() }
    }

    pub fn load(source: Source) -> Result<Self, Problem> {
        Self::parse(&source.read_text(MOST_MIB)?, source)
    }

    pub fn parse(text: &str, source: Source) -> Result<Self, Problem> {
        let (look, lines) = read::read(text, &source).map_err(|problem| problem.in_file(&source))?;
        Ok(Self { look, source, lines })
    }

    /// The file's name without its extension.
    pub fn title(&self) -> String {
        title_for(&self.source)
    }

    /// Adds this file, and the line of each place, to the problems that name no file.
    pub fn locate(&self, problems: Vec<Problem>) -> Vec<Problem> {
        let locate = |problem: Problem| {
            if problem.file.is_some() {
                return problem;
            }
            let node = problem.place.node().cloned().map(Place::Node);
            match self.lines.get(&problem.place).or_else(|| self.lines.get(&node?)) {
                Some(&line) => problem.in_file(&self.source).on_line(line),
                None => problem.in_file(&self.source),
            }
        };
        let mut problems: Vec<Problem> = problems.into_iter().map(locate).collect();
        problems.sort_by_key(|problem| problem.line);
        problems
    }
}

/// A look's file name without `.look.ron`, in whatever case that is written.
pub fn title_of(file_name: &str) -> Option<&str> {
    let (title, extension) = file_name.split_at_checked(file_name.len().checked_sub(EXTENSION.len())?)?;
    extension.eq_ignore_ascii_case(EXTENSION).then_some(title)
}

/// What to call the look in this file, whatever its extension.
pub fn title_for(source: &Source) -> String {
    let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
    title_of(&source.file_name()).filter(|title| !title.is_empty()).unwrap_or(&stem).to_owned()
}

impl Look {
    /// Saves atomically. Built-in and embedded textures are copied beside the file, so that it stands on its own.
    pub fn save(&self, path: &Path, library: &Library) -> Result<(), Problem> {
        let look = self.with_defaults(library);
        let mut copies: FxHashMap<&Source, Source> = FxHashMap::default();
        for (_, source) in look.texture_files() {
            if !matches!(source, Source::File(_)) {
                copies.insert(source, source.kept_for(path)?);
            }
        }
        let path_of = |source: &Source| copies.get(source).unwrap_or(source).relative_to(path);
        save_atomically(path, look.text(library, &path_of)?.as_bytes())
    }

    /// What its file holds. `path_of` gives the path to write for a texture's file.
    pub fn text(&self, library: &Library, path_of: &dyn Fn(&Source) -> String) -> Result<String, Problem> {
        write::write(&self.with_defaults(library), path_of).map_err(Problem::new)
    }
}
