use std::fmt;

use super::Name;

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
    pub message: String,
}

impl Problem {
    pub fn new(message: impl fmt::Display) -> Self {
        Self::at(Place::Whole, message)
    }

    pub fn at(place: Place, message: impl fmt::Display) -> Self {
        Self { file: None, line: None, place, message: message.to_string() }
    }

    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string().into()), ..self }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: u32::try_from(line).ok(), ..self }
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
        match &self.place {
            Place::Whole => {}
            Place::Node(node) => write!(f, "node {node:?}: ")?,
            Place::Pin(node, pin) => write!(f, "node {node:?}, pin {pin:?}: ")?,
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

/// The end of a message about an unknown name: the likely misspelling, else a short list of choices.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Bounded, so that a file full of bad names is refused in linear time.
    const MOST_COMPARED: usize = 500;
    const LONGEST_NAME: usize = 64;
    const MOST_LISTED: usize = 12;

    let known: Vec<&str> =
        known.into_iter().take(MOST_COMPARED).filter(|name| name.len() <= LONGEST_NAME).collect();
    let typed: String = typed.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    let closest = known
        .iter()
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase()), name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match closest {
        Some((likeness, name)) if likeness >= 0.6 => format!("; did you mean {name:?}?"),
        Some(_) if known.len() <= MOST_LISTED => format!("; choose from: {}", known.join(", ")),
        _ => String::new(),
    }
}
