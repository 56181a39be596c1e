use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Look, Shelf, inside, read, write};
use crate::document::{Place, Problem, Source, free_name, safe_stem, save_atomically};
use crate::library::Library;

pub const EXTENSION: &str = ".look.ron";
pub const GROUP_EXTENSION: &str = ".group.ron";
pub const NODE_EXTENSION: &str = ".wgsl";
/// Room for the images of a packed look.
const MOST_MIB: u64 = 256;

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
        Self::parse(&source.read_text(MOST_MIB)?, source)
    }

    /// As [`Self::read`].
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
        let in_groups = path.windows(2).rev().map(|pair| inside(&pair[0].1.kind, pair[1].0));
        let names = in_groups.chain(path.first().map(|(name, _)| (*name).clone()));
        let near = names.enumerate().flat_map(|(depth, name)| {
            (depth == 0).then(|| place.in_node(name.clone())).into_iter().chain([Place::Node(name)])
        });
        std::iter::once(place.clone()).chain(near).find_map(|place| self.lines.get(&place).copied())
    }
}

pub fn is_group_file(path: &Path) -> bool {
    without(&path.to_string_lossy(), GROUP_EXTENSION).is_some()
}

/// A look's file name without `.look.ron`, in whatever case that is written.
pub fn title_of(file_name: &str) -> Option<&str> {
    without(file_name, EXTENSION)
}

pub fn node_id_of(file_name: &str) -> Option<&str> {
    without(file_name, NODE_EXTENSION)
}

fn without<'a>(file_name: &'a str, ending: &str) -> Option<&'a str> {
    let (title, extension) = file_name.split_at_checked(file_name.len().checked_sub(ending.len())?)?;
    extension.eq_ignore_ascii_case(ending).then_some(title)
}

/// What to call the look in this file, whatever its extension.
pub fn title_for(source: &Source) -> String {
    let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
    let name = source.file_name();
    title_of(&name)
        .or(without(&name, GROUP_EXTENSION))
        .filter(|title| !title.is_empty())
        .unwrap_or(&stem)
        .to_owned()
}

impl Look {
    /// Saves atomically. Unless it is packed, built-in and embedded textures are copied beside the file, so that it
    /// stands on its own.
    pub fn save(&self, path: &Path, library: &Library) -> Result<(), Problem> {
        let (whole, mut copies) = (self.with_defaults(library), FxHashMap::<&Source, Source>::default());
        for source in
            whole.written_images().filter(|source| !self.is_packed && !matches!(source, Source::File(_)))
        {
            copies.insert(source, source.kept_for(path)?);
        }
        let path_of = |source: &Source| copies.get(source).unwrap_or(source).relative_to(path);
        let text = whole.text_holding(&path_of, |_| self.is_packed)?;
        if text.len() as u64 > MOST_MIB << 20 {
            return Err(Problem::new(format!("would be larger than the limit of {MOST_MIB} MiB"))
                .in_file(path.display()));
        }
        save_atomically(path, text.as_bytes())
    }

    /// What its file holds. `path_of` gives the path to write for a texture's file.
    pub fn text(&self, library: &Library, path_of: &dyn Fn(&Source) -> String) -> Result<String, Problem> {
        self.with_defaults(library).text_holding(path_of, |_| self.is_packed)
    }

    /// Text that means the same in any folder, for the clipboard and for recovery.
    pub fn loose_text(&self, library: &Library) -> Result<String, Problem> {
        self.with_defaults(library)
            .text_holding(&Source::absolute, |source| matches!(source, Source::Embedded(_)))
    }

    fn text_holding(
        &self,
        path_of: &dyn Fn(&Source) -> String,
        is_held: impl Fn(&Source) -> bool,
    ) -> Result<String, Problem> {
        let (mut paths, mut files) = (FxHashMap::default(), Vec::<(String, Vec<u8>)>::new());
        for source in self.written_images().filter(|source| is_held(source)) {
            if !paths.contains_key(source) {
                let [stem, extension] = [source.path().file_stem(), source.path().extension()]
                    .map(|part| safe_stem(&part.unwrap_or_default().to_string_lossy(), "image"));
                let path = |stem: &str| format!("{}/{stem}.{extension}", Source::TEXTURE_FOLDER);
                let path =
                    path(&free_name(&stem, '_', |stem| files.iter().any(|(taken, _)| *taken == path(stem))));
                paths.insert(source, path.clone());
                files.push((path, source.read_bytes(MOST_MIB)?.into_owned()));
            }
        }
        let path_of = |source: &Source| paths.get(source).cloned().unwrap_or_else(|| path_of(source));
        write::write(self, &path_of, &files).map_err(Problem::new)
    }

    /// The images that its own file names.
    pub fn written_images(&self) -> Box<dyn Iterator<Item = &Source> + '_> {
        if let Some(parent) = &self.parent {
            return Box::new(
                parent.overrides.parameters.values().filter_map(|parameter| parameter.value.image_file()),
            );
        }
        let own = self.kinds.values().filter(|kind| kind.file.is_none()).filter_map(super::Kind::group);
        Box::new(std::iter::once(self).chain(own).flat_map(Self::own_texture_files).map(|(_, source)| source))
    }
}
