//! Node files in, node definitions out.

mod annotation;
mod code;
mod definition;
mod item;
mod limits;
mod members;
mod needs;
mod operation;
mod prelude;
mod read;
mod split;
mod validate;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

pub use code::Code;
pub use definition::{ChoiceOption, Definition, InputPin, OutputKind, OutputPin, PinDefault};
pub use item::{Item, Piece, Variant};
pub use members::{Members, context_members, member_named};
pub use needs::{Needs, Reading};
pub use operation::Operation;
pub use prelude::{ContextValue, link_with_prelude};
pub use split::lex;
pub use validate::{InvalidWgsl, validate_wgsl};

use crate::document::{Name, Problem, suggest};

static NODES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/nodes");

/// The text of `<category>/<id>.wgsl`.
#[derive(Clone)]
pub struct NodeFile {
    pub category: Name,
    pub id: Name,
    pub text: Cow<'static, str>,
}

impl NodeFile {
    pub fn builtins() -> impl Iterator<Item = Self> {
        NODES.dirs().flat_map(Dir::files).filter_map(|file| {
            Some(Self {
                category: file.path().parent()?.to_str()?.into(),
                id: file.path().file_name()?.to_str()?.strip_suffix(".wgsl")?.into(),
                text: file.contents_utf8()?.into(),
            })
        })
    }
}

struct Entry {
    file: NodeFile,
    /// Parsed on first use, so that start-up does not pay for the whole library.
    definition: OnceLock<Result<Arc<Definition>, Problem>>,
}

/// The kinds of node that looks can use.
pub struct Library {
    entries: FxHashMap<Name, Entry>,
}

impl Library {
    pub fn new(files: impl IntoIterator<Item = NodeFile>) -> Self {
        let entry = |file: NodeFile| (file.id.clone(), Entry { file, definition: OnceLock::new() });
        Self { entries: files.into_iter().map(entry).collect() }
    }

    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| Library::new(NodeFile::builtins()));
        &BUILTIN
    }

    /// All node ids, sorted.
    pub fn ids(&self) -> Vec<&str> {
        let mut ids: Vec<&str> = self.entries.keys().map(Name::as_str).collect();
        ids.sort_unstable();
        ids
    }

    /// The definition of a kind of node, unless it is unknown or its file is faulty.
    pub fn get(&self, id: &str) -> Option<&Arc<Definition>> {
        self.parsed(id)?.as_ref().ok()
    }

    /// Every usable definition, by id.
    pub fn definitions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        self.ids().into_iter().filter_map(|id| self.get(id))
    }

    /// The text of a node's file.
    pub fn text(&self, id: &str) -> Option<&str> {
        self.entries.get(id).map(|entry| &*entry.file.text)
    }

    /// Why [`Self::get`] gives nothing for `id`.
    pub fn why_missing(&self, id: &str) -> String {
        match self.parsed(id) {
            Some(Err(problem)) => problem.to_string(),
            _ => format!("unknown kind of node {id:?}{}", suggest(id, self.ids())),
        }
    }

    fn parsed(&self, id: &str) -> Option<&Result<Arc<Definition>, Problem>> {
        let Entry { file, definition } = self.entries.get(id)?;
        Some(definition.get_or_init(|| {
            Definition::parse(file, code::Author::Library)
                .map(Arc::new)
                .map_err(|problem| problem.in_file(format!("{}/{id}.wgsl", file.category)))
        }))
    }
}
