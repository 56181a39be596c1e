use std::fmt;

use super::Name;

const MOST_COMPARED: usize = 500;
const LONGEST_NAME: usize = 64;
const MOST_LISTED: usize = 12;

/// The part of a look that a problem is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    #[default]
    Whole,
    Node(Name),
    Pin(Name, Name),
    Parameter(Name),
}

impl Place {
    /// The same place in another node.
    pub fn in_node(&self, node: Name) -> Self {
        match self {
            Self::Pin(_, pin) => Self::Pin(node, pin.clone()),
            _ => Self::Node(node),
        }
    }

    pub fn node(&self) -> Option<&Name> {
        match self {
            Self::Node(node) | Self::Pin(node, _) => Some(node),
            Self::Whole | Self::Parameter(_) => None,
        }
    }
}

/// Something wrong with a user's input: its cause, and as much of its place as is known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub file: Option<Box<str>>,
    pub line: Option<u32>,
    pub place: Place,
    /// What the editor calls the node, where its name is a random one.
    pub title: Option<Box<str>>,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl fmt::Display) -> Self {
        Self::at(Place::Whole, message)
    }

    pub fn at(place: Place, message: impl fmt::Display) -> Self {
        Self { file: None, line: None, place, title: None, message: message.to_string() }
    }

    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string().into()), ..self }
    }

    pub fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into().and_then(|line| line.try_into().ok()), ..self }
    }

    /// Moves a problem with another file, such as a texture, to the place that refers to that file.
    pub fn seen_from(self, place: Place) -> Self {
        Self::at(place, self)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        let title = self.title.as_ref().map(|title| format!(" ({title})")).unwrap_or_default();
        match &self.place {
            Place::Whole => {}
            Place::Node(node) => write!(f, "node {node:?}{title}: ")?,
            Place::Pin(node, pin) => write!(f, "node {node:?}{title}, pin {pin:?}: ")?,
            Place::Parameter(name) => write!(f, "parameter {name:?}: ")?,
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// Lets `?` pass one problem out of a function that can report several.
impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

/// Bounded, so that a file full of bad names is refused in linear time.
fn comparable<'a>(known: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    known.into_iter().take(MOST_COMPARED).filter(|name| name.len() <= LONGEST_NAME)
}

/// The known name of which `typed` is likely a misspelling.
pub fn likely_meant<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase());
    let closest = comparable(known).map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    closest.filter(|(likeness, _)| *likeness >= 0.6).map(|(_, name)| name)
}

/// The end of a message about an unknown name: the likely misspelling, else a short list of choices.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = comparable(known).collect();
    match likely_meant(typed, known.iter().copied()) {
        Some(name) => format!("; did you mean {name:?}?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => format!("; choose from: {}", known.join(", ")),
        None => String::new(),
    }
}
