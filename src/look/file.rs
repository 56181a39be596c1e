use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Look, Shelf, inside, read};
use crate::document::{Place, Problem, Source, has_ending, is_on_another_host, without_ending};
use crate::value::Value;

pub const EXTENSION: &str = ".look.ron";
pub const GROUP_EXTENSION: &str = ".group.ron";
pub const NODE_EXTENSION: &str = ".wgsl";
/// Room for the images of a packed look.
pub(super) const MOST_MIB: u64 = 256;

/// A look with the file that it came from, which puts a file and line on its problems.
#[derive(Clone, Debug, PartialEq)]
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

    /// With what it uses from the user's folders and from its project.
    pub fn load(source: Source) -> Result<Self, Problem> {
        Shelf::standard().load(source)
    }

    /// As it is written, with nothing linked.
    pub fn read(source: Source) -> Result<Self, Problem> {
        let mut file = Self::parse(&source.read_text(MOST_MIB)?, source)?;
        file.keep_off_network()?;
        Ok(file)
    }

    /// Opening a stranger's look must not contact a computer that it names.
    fn keep_off_network(&mut self) -> Result<(), Problem> {
        let is_remote = |path: &Path| is_on_another_host(path, self.source.path());
        if self.look.parent.as_ref().is_some_and(|parent| is_remote(&parent.reference)) {
            let problem = Problem::new("its parent is on another computer; copy it beside the look");
            return Err(self.locate(vec![problem]).remove(0));
        }
        let mark = |value: &mut Value| {
            if let Value::Texture(texture) = value
                && let Some(Source::File(path)) = &texture.source
                && is_remote(path)
            {
                texture.source = Some(Source::Remote(path.clone()));
            }
        };
        let overrides =
            self.look.parent.iter_mut().flat_map(|parent| parent.overrides.parameters.values_mut());
        overrides.for_each(|parameter| mark(&mut parameter.value));
        self.look.change_own_graphs(|graph| graph.values_mut().for_each(&mark));
        Ok(())
    }

    /// As [`Self::read`], for text such as the clipboard's, whose paths are taken as they are.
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
            let problem = self.look.titled(problem);
            let mut files = std::iter::once(self).chain(self.look.ancestors());
            match files.find_map(|file| Some((&file.source, file.line_of(&problem.place)?))) {
                _ if problem.file.is_some() => problem,
                Some((source, line)) => problem.in_file(source).on_line(line),
                None => problem.in_file(&self.source),
            }
        };
        let mut problems: Vec<Problem> = problems.into_iter().map(locate).collect();
        problems.sort_by_key(|problem| problem.line);
        problems
    }

    /// For a place inside groups, the innermost node that this file holds.
    fn line_of(&self, place: &Place) -> Option<usize> {
        let path = place.node().map(|node| self.look.follow(node)).unwrap_or_default();
        let in_groups = path.array_windows().rev().map(|[(_, group), (name, _)]| inside(&group.kind, name));
        let names = in_groups.chain(path.first().map(|(name, _)| (*name).clone()));
        let near = names.enumerate().flat_map(|(depth, name)| {
            (depth == 0).then(|| place.in_node(name.clone())).into_iter().chain([Place::Node(name)])
        });
        std::iter::once(place.clone()).chain(near).find_map(|place| self.lines.get(&place).copied())
    }
}

pub fn is_group_file(path: &Path) -> bool {
    has_ending(path, GROUP_EXTENSION)
}

/// A look's file name without `.look.ron`, in whatever case that is written.
pub fn title_of(file_name: &str) -> Option<&str> {
    without_ending(file_name, EXTENSION)
}

pub fn node_id_of(file_name: &str) -> Option<&str> {
    without_ending(file_name, NODE_EXTENSION)
}

/// What to call the look in this file, whatever its extension.
pub fn title_for(source: &Source) -> String {
    let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
    let name = source.file_name();
    title_of(&name)
        .or(without_ending(&name, GROUP_EXTENSION))
        .filter(|title| !title.is_empty())
        .unwrap_or(&stem)
        .to_owned()
}
