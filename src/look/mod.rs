//! A look: one graph with its parameters and render state, as it is edited and saved.

mod changes;
mod edit;
mod file;
mod fragment;
mod grouping;
mod kinds;
mod merge;
mod order;
mod pack;
mod presets;
mod project;
mod rack;
mod read;
mod reshape;
mod save;
mod shelf;
mod state;
mod variant;
mod write;

use std::collections::BTreeMap;

use indexmap::IndexMap;

pub use edit::Edit;
pub use file::{
    EXTENSION, GROUP_EXTENSION, LookFile, NODE_EXTENSION, is_group_file, node_id_of, title_for, title_of,
};
pub use kinds::{Body, GROUP_OUTPUT, INSIDE, Kind, Kinds, PARAMETER, REROUTE, inside, is_passthrough};
pub use order::FileOrder;
pub use presets::{DEFAULT_PRESET, OWN_LOOK, Preset, Presets};
pub use project::{ExportTarget, PROJECT_FILE, Project};
pub use rack::Rack;
pub use shelf::Shelf;
pub use state::{Blend, BlendFactor, Compare, Cull, RenderState, Stencil, StencilWrite};
pub use variant::{Overrides, Parent};

use crate::document::{Name, Place, Problem, Source, suggest};
use crate::library::Code;
use crate::value::{Color, Texture, Type, Value};

/// The format version that this build reads and writes.
pub const VERSION: u32 = 1;
pub const MOST_NODES: usize = 50_000;

/// A look, or a group: a graph whose parameters and `group_output` nodes are the pins of a node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub is_group: bool,
    pub description: String,
    /// In the order that the artist sees them.
    pub parameters: IndexMap<Name, Parameter>,
    pub state: RenderState,
    pub nodes: BTreeMap<Name, Node>,
    /// The top left of each node. Nodes that are missing here are laid out automatically.
    pub layout: BTreeMap<Name, [i32; 2]>,
    pub frames: BTreeMap<Name, Frame>,
    /// The groups and custom nodes that it holds, and those of other files that a [`Shelf`] has linked in. A group
    /// in here has none of its own, so that one id means one thing at every depth.
    pub kinds: BTreeMap<Name, Kind>,
    /// For a variant. Its other fields then hold the parent's, with the overrides.
    pub parent: Option<Parent>,
    /// Where it is exported to when it is saved. A variant has its own.
    pub targets: Vec<ExportTarget>,
    /// Whether its file holds its images.
    pub is_packed: bool,
    pub order: FileOrder,
    /// What linking found wrong.
    pub faults: Vec<Problem>,
}

/// A titled box behind some nodes.
#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    #[serde(default)]
    pub title: String,
    pub at: [i32; 2],
    pub size: [i32; 2],
    #[serde(default = "Frame::plain_color")]
    pub color: Color,
}

impl Frame {
    pub const fn plain_color() -> Color {
        Color::Hex([0x5a, 0x6a, 0xa8, 0xff])
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub kind: Name,
    /// Pins that are missing here take their defaults.
    pub inputs: BTreeMap<Name, Input>,
    /// The artist's comment, which the canvas shows under it.
    pub note: String,
    /// What a code node works out.
    pub code: Option<Code>,
    /// Whether it passes an input on and does nothing.
    pub is_bypassed: bool,
    pub has_thumbnail: bool,
    /// What other files may still call a group's output.
    pub former_names: Vec<Name>,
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
    /// The project's colour or ramp that it takes its value from.
    pub shared: Option<Name>,
    /// What other files may still call it.
    pub former_names: Vec<Name>,
}

impl Node {
    pub fn new<'a>(kind: &str, inputs: impl IntoIterator<Item = (&'a str, Input)>) -> Self {
        Self {
            kind: kind.into(),
            inputs: inputs.into_iter().map(|(pin, input)| (pin.into(), input)).collect(),
            ..Self::default()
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
        Self {
            value,
            section: String::new(),
            range: None,
            is_static: false,
            shared: None,
            former_names: Vec::new(),
        }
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

    /// The parameter that has this name, or else had it.
    pub fn parameter_known_as(&self, name: &str) -> Option<&Name> {
        let former =
            || self.parameters.iter().find(|(_, own)| own.former_names.iter().any(|old| old == name));
        self.parameters.get_key_value(name).or_else(former).map(|(name, _)| name)
    }

    /// Its own graph, and then those of its groups.
    pub fn graphs(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.kinds.values().filter_map(Kind::group))
    }

    /// Changes its own graph, and those of the groups that its file holds.
    pub fn change_own_graphs(&mut self, mut change: impl FnMut(&mut Self)) {
        change(self);
        for kind in self.kinds.values_mut().filter(|kind| kind.file.is_none()) {
            if let Body::Group(group) = &mut kind.body {
                change(std::sync::Arc::make_mut(group));
            }
        }
    }

    /// The values of its parameters and pins.
    fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let inputs = self.nodes.values_mut().flat_map(|node| node.inputs.values_mut());
        let on_pins =
            inputs.filter_map(|input| if let Input::Value(value) = input { Some(value) } else { None });
        self.parameters.values_mut().map(|parameter| &mut parameter.value).chain(on_pins)
    }

    /// Every image file that the look or one of its groups names, whether or not it reaches an output.
    pub fn texture_files(&self) -> impl Iterator<Item = (Place, &Source)> {
        let in_groups = self.graphs().skip(1).flat_map(Self::own_texture_files);
        self.own_texture_files().chain(in_groups.map(|(_, source)| (Place::Whole, source)))
    }

    fn own_texture_files(&self) -> impl Iterator<Item = (Place, &Source)> {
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

    /// Sets a parameter from a number, `x,y,z`, `#rrggbb`, `true`, an option or a path.
    pub fn set_parameter(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let current = self.parameter_known_as(name).cloned();
        let Some(Parameter { value, .. }) = current.and_then(|name| self.parameters.get_mut(&name)) else {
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
            old if !old.ty().is_numeric() => match Value::from_ron(text, &Source::Builtin(String::new())) {
                Ok(new) if new.ty() == old.ty() => new,
                _ => {
                    return Err(problem(format!(
                        "write a {} as in a look file: {:?}([…])",
                        old.ty().label(),
                        old.ty()
                    )));
                }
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
