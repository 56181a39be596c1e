//! WGSL that a user wrote: the text of a code node, or a node file of their own.

use std::sync::{Arc, OnceLock};

use super::item::Variant;
use super::prelude::PRELUDE;
use super::split::Declaration;
use super::{Definition, NodeFile};
use crate::document::Problem;
use crate::document::text::first_conflict;
use crate::value::Type;

const MOST_BYTES: usize = 256 << 10;
/// These end a comment in WGSL too. Left in, they would hide code from the artist, from our limits and from an
/// engine's preprocessor.
const LINE_BREAKS: [char; 6] = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
const UNSEEN_SPACES: [char; 2] = ['\u{200e}', '\u{200f}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Author {
    Library,
    UsersFile,
    /// It needs no doc comments, and its function can have any name.
    CodeNode,
}

impl Author {
    /// Keeps users' declarations apart from ours and from each other's.
    pub fn suffix(self, text: &str) -> String {
        if self == Self::Library {
            String::new()
        } else {
            format!("_{:08x}", crc32fast::hash(text.as_bytes()))
        }
    }
}

/// Cheap to clone, and parsed on first use.
#[derive(Clone)]
pub struct Code(Arc<Parsed>);

struct Parsed {
    file: NodeFile,
    author: Author,
    definition: OnceLock<Result<Arc<Definition>, Problem>>,
}

impl Code {
    /// The kind of the nodes that hold their own code.
    pub const KIND: &str = "code";

    pub fn typed(text: &str) -> Self {
        Self::new(Self::KIND, text, Author::CodeNode)
    }

    /// The text of `<id>.wgsl`.
    pub fn of_file(id: &str, text: &str) -> Self {
        Self::new(id, text, Author::UsersFile)
    }

    fn new(id: &str, text: &str, author: Author) -> Self {
        let file = NodeFile {
            category: "custom".into(),
            id: id.into(),
            text: text.replace("\r\n", "\n").replace(LINE_BREAKS, "\n").replace(UNSEEN_SPACES, " ").into(),
        };
        Self(Arc::new(Parsed { file, author, definition: OnceLock::new() }))
    }

    pub fn text(&self) -> &str {
        &self.0.file.text
    }

    /// A problem's line counts from the start of the text.
    pub fn definition(&self) -> Result<&Arc<Definition>, &Problem> {
        let Parsed { file, author, definition } = &*self.0;
        let parse = || match file.text.len() {
            ..=MOST_BYTES => Definition::parse(file, *author)
                .map(Arc::new)
                .map_err(|problem| first_conflict(&file.text).unwrap_or(problem)),
            _ => Err(Problem::new(format!("the code is longer than the limit of {} KiB", MOST_BYTES >> 10))),
        };
        definition.get_or_init(parse).as_ref()
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl std::fmt::Debug for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text().fmt(f)
    }
}

/// The last function that no other calls or stands in for.
pub(super) fn main_function<'a>(own: &[Declaration<'a>]) -> Result<&'a str, Problem> {
    let is_helper = |function: &Declaration<'_>| {
        own.iter().filter(|other| other.name != function.name).any(|other| {
            (0..other.tokens.len()).any(|at| other.refers_to(at, function))
                || Variant::override_names(other.name).any(|(_, name)| name == function.name)
        })
    };
    let main = own.iter().rfind(|found| found.is_function && !is_helper(found));
    main.map(|found| found.name)
        .ok_or_else(|| Problem::new("write a function; its parameters become the pins"))
}

/// For a pin with no `@in` line: what the context has of that name and type, or else a plain value.
pub(super) fn default_for(name: &str, declared: &naga::Type, ty: Option<Type>) -> String {
    let spelled =
        ty.filter(|ty| ty.is_numeric() && *ty != Type::Generic).map(Type::wgsl).or(declared.name.as_deref());
    let in_context = PRELUDE.context_type(name).map(|own| if own == "Color" { "vec3f" } else { own });
    match ty {
        _ if spelled == Some("Context") => "context",
        _ if spelled.is_some() && in_context == spelled => return format!("context.{name}"),
        Some(Type::Bool) => "false",
        Some(Type::Vec2) => "0,0",
        Some(Type::Vec3) => "0,0,0",
        Some(Type::Vec4) => "0,0,0,1",
        Some(Type::Color) => "#ffffff",
        Some(Type::Texture) => "Texture()",
        Some(Type::Ramp) => r##"Ramp([(0.0, "#000000", Hard), (1.0, "#ffffff", Soft)])"##,
        Some(Type::Curve) => "Curve([(0, 0), (1, 1)])",
        Some(Type::Choice) | None => "",
        Some(Type::Float | Type::Generic) => "0.5",
    }
    .into()
}
