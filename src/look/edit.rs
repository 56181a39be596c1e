use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{ExportTarget, Frame, Input, Kind, Look, Node, Overrides, Parameter, RenderState};
use crate::document::{Name, Reversible};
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
    Targets(Vec<ExportTarget>),
    Frame(Name, Option<Frame>),
    /// A group or a custom node that the look holds.
    Kind(Name, Option<Kind>),
    /// Of a variant.
    Overrides(Overrides),
    Whole(Box<Look>),
}

impl Edit {
    pub fn changes_picture(&self) -> bool {
        !matches!(
            self,
            Self::Position(..) | Self::Note(..) | Self::Description(_) | Self::Frame(..) | Self::Targets(_)
        )
    }

    /// Whether it can change which kinds of node the look uses, or the pins of a group.
    pub fn changes_structure(&self) -> bool {
        matches!(self, Self::Node(..) | Self::Parameters(_) | Self::Kind(..) | Self::Whole(_))
    }
}

impl Reversible for Edit {
    type Document = Look;

    fn apply(self, look: &mut Look) -> Self {
        use std::mem::replace;

        fn set<V>(map: &mut BTreeMap<Name, V>, key: &Name, value: Option<V>) -> Option<V> {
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
            Self::Targets(targets) => Self::Targets(replace(&mut look.targets, targets)),
            Self::Frame(name, frame) => Self::Frame(name.clone(), set(&mut look.frames, &name, frame)),
            Self::Kind(id, kind) => Self::Kind(id.clone(), set(&mut look.kinds, &id, kind)),
            Self::Overrides(overrides) => Self::Overrides(look.set_overrides(overrides)),
            Self::Whole(whole) => Self::Whole(Box::new(replace(look, *whole))),
        }
    }

    fn has_same_target(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Node(a, _), Self::Node(b, _))
            | (Self::Position(a, _), Self::Position(b, _))
            | (Self::Note(a, _), Self::Note(b, _))
            | (Self::Frame(a, _), Self::Frame(b, _))
            | (Self::Kind(a, _), Self::Kind(b, _))
            | (Self::ParameterValue(a, _), Self::ParameterValue(b, _)) => a == b,
            (Self::Input(a, a_pin, _), Self::Input(b, b_pin, _)) => a == b && a_pin == b_pin,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Look {
    /// The edits that do what `change` does.
    pub fn edits_by(&self, change: impl FnOnce(&mut Self)) -> Vec<Edit> {
        let mut changed = self.clone();
        change(&mut changed);
        self.edits_to(&changed)
    }

    /// The edits that lead from this graph to the other.
    pub fn edits_to(&self, other: &Self) -> Vec<Edit> {
        fn differences<'a, V: Clone + PartialEq>(
            old: &'a BTreeMap<Name, V>,
            new: &'a BTreeMap<Name, V>,
            edit: fn(Name, Option<V>) -> Edit,
        ) -> impl Iterator<Item = Edit> {
            let gone =
                old.keys().filter(|name| !new.contains_key(*name)).map(move |name| edit(name.clone(), None));
            let changed = new.iter().filter(|(name, value)| old.get(*name) != Some(value));
            gone.chain(changed.map(move |(name, value)| edit(name.clone(), Some(value.clone()))))
        }

        let has_other_parameters = !self.parameters.iter().eq(&other.parameters);
        let parameters = has_other_parameters.then(|| Edit::Parameters(other.parameters.clone()));
        differences(&self.kinds, &other.kinds, Edit::Kind)
            .chain(parameters)
            .chain((self.targets != other.targets).then(|| Edit::Targets(other.targets.clone())))
            .chain(differences(&self.nodes, &other.nodes, Edit::Node))
            .chain(differences(&self.layout, &other.layout, Edit::Position))
            .chain(differences(&self.frames, &other.frames, Edit::Frame))
            .collect()
    }
}
