use indexmap::IndexMap;

use super::{Input, Look, Node, Parameter, RenderState};
use crate::document::{Name, Reversible, free_name};
use crate::value::Value;

/// Replaces one part of a look; `None` removes it. Every change to an open look is a list of these.
#[derive(Clone, Debug)]
pub enum Edit {
    Node(Name, Option<Node>),
    Input(Name, Name, Option<Input>),
    Position(Name, Option<[i32; 2]>),
    Note(Name, String),
    ParameterValue(Name, Value),
    Parameters(IndexMap<Name, Parameter>),
    State(RenderState),
    Description(String),
}

impl Edit {
    pub fn changes_picture(&self) -> bool {
        !matches!(self, Self::Position(..) | Self::Note(..) | Self::Description(_))
    }
}

impl Reversible for Edit {
    type Document = Look;

    fn apply(self, look: &mut Look) -> Self {
        use std::mem::replace;

        fn set<V>(map: &mut std::collections::BTreeMap<Name, V>, key: &Name, value: Option<V>) -> Option<V> {
            match value {
                Some(value) => map.insert(key.clone(), value),
                None => map.remove(key),
            }
        }

        match self {
            Self::Node(name, node) => Self::Node(name.clone(), set(&mut look.nodes, &name, node)),
            Self::Input(name, pin, input) => {
                let old = look.nodes.get_mut(&name).and_then(|node| set(&mut node.inputs, &pin, input));
                Self::Input(name, pin, old)
            }
            Self::Position(name, position) => {
                Self::Position(name.clone(), set(&mut look.layout, &name, position))
            }
            Self::Note(name, text) => match look.nodes.get_mut(&name) {
                Some(node) => Self::Note(name, replace(&mut node.note, text)),
                None => Self::Note(name, text),
            },
            Self::ParameterValue(name, value) => match look.parameters.get_mut(&name) {
                Some(parameter) => Self::ParameterValue(name, replace(&mut parameter.value, value)),
                None => Self::ParameterValue(name, value),
            },
            Self::Parameters(parameters) => Self::Parameters(replace(&mut look.parameters, parameters)),
            Self::State(state) => Self::State(replace(&mut look.state, state)),
            Self::Description(text) => Self::Description(replace(&mut look.description, text)),
        }
    }

    fn has_same_target(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Node(a, _), Self::Node(b, _))
            | (Self::Position(a, _), Self::Position(b, _))
            | (Self::Note(a, _), Self::Note(b, _))
            | (Self::ParameterValue(a, _), Self::ParameterValue(b, _)) => a == b,
            (Self::Input(a, a_pin, _), Self::Input(b, b_pin, _)) => a == b && a_pin == b_pin,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// The edits behind an artist's commands. Each list is one step of undo.
impl Look {
    /// Adds a node under a free name, which is returned too.
    pub fn add_node(&self, kind: &str, position: [i32; 2]) -> (Name, Vec<Edit>) {
        let name = free_name(kind, '_', |name| self.nodes.contains_key(name));
        let edits = vec![
            Edit::Node(name.clone(), Some(Node::new(kind, []))),
            Edit::Position(name.clone(), Some(position)),
        ];
        (name, edits)
    }

    /// Removes nodes with the wires that leave them.
    pub fn remove_nodes(&self, is_doomed: impl Fn(&Name) -> bool) -> Vec<Edit> {
        let wires = self
            .inputs()
            .filter(|(node, _, input)| matches!(input, Input::Wire(from, _) if is_doomed(from) && !is_doomed(node)))
            .map(|(node, pin, _)| Edit::Input(node.clone(), pin.clone(), None));
        let nodes = self.nodes.keys().filter(|name| is_doomed(name));
        wires
            .chain(
                nodes.flat_map(|name| [Edit::Node(name.clone(), None), Edit::Position(name.clone(), None)]),
            )
            .collect()
    }

    /// Turns a pin's value into a new parameter, called `wanted` if that name is free.
    pub fn expose(&self, node: &Name, pin: &Name, wanted: &str, parameter: Parameter) -> Vec<Edit> {
        let name = free_name(wanted, ' ', |name| self.parameters.contains_key(name));
        let mut parameters = self.parameters.clone();
        parameters.insert(name.clone(), parameter);
        vec![
            Edit::Parameters(parameters),
            Edit::Input(node.clone(), pin.clone(), Some(Input::Parameter(name))),
        ]
    }

    /// Replaces a parameter in place. The pins that use it follow it to its new name.
    pub fn redefine_parameter(&self, old: &Name, new: &Name, parameter: &Parameter) -> Vec<Edit> {
        let parameters =
            self.parameters.iter().map(|entry| if entry.0 == old { (new, parameter) } else { entry });
        let mut edits = self.replace_uses(old, &Input::Parameter(new.clone()));
        edits.push(Edit::Parameters(parameters.map(|(name, kept)| (name.clone(), kept.clone())).collect()));
        edits
    }

    /// Removes a parameter. The pins that used it keep its value, so the picture stays the same.
    pub fn remove_parameter(&self, name: &Name) -> Vec<Edit> {
        let mut parameters = self.parameters.clone();
        let Some(removed) = parameters.shift_remove(name) else { return Vec::new() };
        let mut edits = self.replace_uses(name, &Input::Value(removed.value));
        edits.push(Edit::Parameters(parameters));
        edits
    }

    fn replace_uses(&self, parameter: &Name, replacement: &Input) -> Vec<Edit> {
        self.inputs()
            .filter(|(_, _, input)| matches!(input, Input::Parameter(used) if used == parameter))
            .map(|(node, pin, _)| Edit::Input(node.clone(), pin.clone(), Some(replacement.clone())))
            .collect()
    }
}
