//! A look: one graph with its parameters and render state, as it is edited and saved.

mod edit;
mod file;
mod presets;
mod read;
mod state;
mod write;

use std::collections::BTreeMap;

use indexmap::IndexMap;

pub use edit::Edit;
pub use file::{EXTENSION, LookFile, title_for, title_of};
pub use presets::{DEFAULT_PRESET, OWN_LOOK, Preset, Presets};
pub use state::{Blend, BlendFactor, Compare, Cull, RenderState, Stencil, StencilWrite};

use crate::document::{Name, Place, Problem, Source, suggest};
use crate::library::Library;
use crate::value::{Texture, Type, Value};

/// The format version that this build reads and writes.
pub const VERSION: u32 = 1;
pub const MOST_NODES: usize = 50_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub description: String,
    /// In the order that the artist sees them.
    pub parameters: IndexMap<Name, Parameter>,
    pub state: RenderState,
    pub nodes: BTreeMap<Name, Node>,
    /// The top left of each node. Nodes that are missing here are laid out automatically.
    pub layout: BTreeMap<Name, [i32; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: Name,
    /// Pins that are missing here take their defaults.
    pub inputs: BTreeMap<Name, Input>,
    /// The artist's comment, which the canvas shows under it.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Value(Value),
    /// From this node's output pin.
    Wire(Name, Name),
    Parameter(Name),
    /// Text that this build cannot read. It is an error, but it is kept and saved back.
    Unreadable {
        text: String,
        reason: String,
    },
}

/// A value that the artist exposed by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub value: Value,
    pub section: String,
    /// A hint for sliders.
    pub range: Option<(f32, f32)>,
    /// Written into the shader, so it cannot be adjusted in an export.
    pub is_static: bool,
}

impl Node {
    pub fn new<'a>(kind: &str, inputs: impl IntoIterator<Item = (&'a str, Input)>) -> Self {
        Self {
            kind: kind.into(),
            note: String::new(),
            inputs: inputs.into_iter().map(|(pin, input)| (pin.into(), input)).collect(),
        }
    }

    /// The nodes that are wired into this one.
    pub fn sources(&self) -> impl Iterator<Item = &Name> {
        self.inputs.values().filter_map(|input| match input {
            Input::Wire(node, _) => Some(node),
            _ => None,
        })
    }
}

impl Input {
    pub fn wire(node: &str, pin: &str) -> Self {
        Self::Wire(node.into(), pin.into())
    }
}

impl From<Value> for Input {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl Parameter {
    pub fn is_range((low, high): (f32, f32)) -> bool {
        low < high && (high - low).is_finite()
    }
}

impl From<Value> for Parameter {
    fn from(value: Value) -> Self {
        Self { value, section: String::new(), range: None, is_static: false }
    }
}

impl Look {
    pub fn input(&self, node: &str, pin: &str) -> Option<&Input> {
        self.nodes.get(node)?.inputs.get(pin)
    }

    /// Every input that is set, with its node and pin.
    pub fn inputs(&self) -> impl Iterator<Item = (&Name, &Name, &Input)> {
        self.nodes
            .iter()
            .flat_map(|(name, node)| node.inputs.iter().map(move |(pin, input)| (name, pin, input)))
    }

    /// Every image file that the look names, whether or not it reaches an output.
    pub fn texture_files(&self) -> impl Iterator<Item = (Place, &Source)> {
        let parameters = self.parameters.iter().filter_map(|(name, parameter)| {
            parameter.value.image_file().map(|source| (Place::Parameter(name.clone()), source))
        });
        parameters.chain(self.inputs().filter_map(|(node, pin, input)| match input {
            Input::Value(value) => {
                value.image_file().map(|source| (Place::Pin(node.clone(), pin.clone()), source))
            }
            _ => None,
        }))
    }

    /// The slots that its texture pins read, with repeats.
    pub fn slots<'a>(&'a self, library: &'a Library) -> impl Iterator<Item = Name> {
        let nodes = self.nodes.values().filter_map(|node| Some((node, library.get(&node.kind)?)));
        let pins = nodes
            .flat_map(|(node, kind)| kind.inputs.iter().map(move |pin| (pin, node.inputs.get(&pin.name))));
        pins.filter_map(|(pin, input)| {
            let value = match input {
                Some(Input::Value(value)) => value,
                Some(Input::Parameter(name)) => &self.parameters.get(name)?.value,
                _ => pin.default_value()?,
            };
            if let Value::Texture(texture) = value {
                pin.complete(texture).slot.filter(|slot| !slot.is_empty())
            } else {
                None
            }
        })
    }

    /// Sets a parameter from a number, `x,y,z`, `#rrggbb`, `true`, an option or a path.
    pub fn set_parameter(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let Some(Parameter { value, .. }) = self.parameters.get_mut(name) else {
            let hint = suggest(name, self.parameters.keys().map(Name::as_str));
            return Err(Problem::new(format!("the look has no parameter {name:?}{hint}")));
        };
        let problem = |message: String| Problem::at(Place::Parameter(name.into()), message);
        *value = match &*value {
            Value::Choice(_) => Value::Choice(text.into()),
            Value::Texture(texture) => {
                let source = (!text.is_empty()).then(|| Source::File(text.into()));
                Value::Texture(Box::new(Texture { source, ..(**texture).clone() }))
            }
            Value::Ramp(_) => match Value::from_ron(text, &Source::Builtin(String::new())) {
                Ok(ramp @ Value::Ramp(_)) => ramp,
                _ => return Err(problem("write a ramp as in a look file: Ramp([…])".into())),
            },
            old => {
                let new = Value::from_short(text).map_err(problem)?;
                // Dropping components is right on a wire, but here it is surely a slip.
                let room = if old.ty() == Type::Color { 4 } else { old.ty().components() };
                if new.ty().components() > room {
                    return Err(problem(format!("it is a {}, and {text:?} is not", old.ty().label())));
                }
                new.converted(old.ty())
            }
        };
        Ok(())
    }
}
