//! A look with its names resolved to indices, and every pin and value checked.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::order::{self, Follow};
use crate::document::{Name, Place, Problem, is_random_name, suggest};
use crate::library::{ContextValue, Definition, InputPin, Needs, PinDefault};
use crate::look::{Input, Kinds, Look};
use crate::value::{Type, Value};

/// Each message searches for a likely misspelling, so checking stops after this many.
pub const MOST_PROBLEMS: usize = 100;

/// As in the prelude's `within_reach`.
const FURTHEST_READ: f32 = 64.0;

/// What stands in for the branch that a switch drops.
static DROPPED: Value = Value::Float(0.0);

/// What fills an input pin.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Wire { node: usize, output: usize },
    Value(&'a Value),
    Parameter(usize),
    Context(&'a ContextValue),
}

impl Argument<'_> {
    pub fn needs(self) -> Needs {
        if let Self::Context(value) = self { value.needs() } else { Needs::empty() }
    }
}

pub struct GraphNode<'a> {
    pub name: &'a Name,
    pub definition: &'a Arc<Definition>,
    /// Where its arguments start in [`Graph::arguments`]: one for each input pin, in order.
    pub first_argument: usize,
    /// What `T` stands for in this node.
    pub generic: Type,
    /// With what its unwired pins take from the context.
    pub needs: Needs,
}

impl GraphNode<'_> {
    /// Its name in quotes, with its title if the name is a random one.
    pub fn label(&self) -> String {
        match is_random_name(self.name, &self.definition.id) {
            true => format!("{:?} ({})", self.name, self.definition.title),
            false => format!("{:?}", self.name),
        }
    }

    pub fn concrete(&self, ty: Type) -> Type {
        if ty == Type::Generic { self.generic } else { ty }
    }

    pub fn output_type(&self, output: usize) -> Type {
        self.concrete(self.definition.outputs[output].ty)
    }
}

/// Holds the nodes of known kinds. A pin with a problem keeps its default.
pub struct Graph<'a> {
    pub look: &'a Look,
    pub nodes: Vec<GraphNode<'a>>,
    pub arguments: Vec<Argument<'a>>,
    /// The output nodes.
    pub outputs: Vec<usize>,
    index: FxHashMap<&'a str, usize>,
}

impl<'a> Graph<'a> {
    /// `look` is an expanded one.
    pub fn build(look: &'a Look, kinds: Kinds<'a>, problems: &mut Vec<Problem>) -> Self {
        let count = look.nodes.len();
        let mut graph = Self {
            look,
            nodes: Vec::with_capacity(count),
            arguments: Vec::with_capacity(count * 3),
            outputs: Vec::new(),
            index: FxHashMap::with_capacity_and_hasher(count, Default::default()),
        };
        let mut inputs = Vec::with_capacity(count);
        for (name, node) in &look.nodes {
            let Some(definition) = kinds.shader(node) else {
                if problems.len() < MOST_PROBLEMS {
                    problems.push(Problem::at(Place::Node(name.clone()), kinds.why_missing(node)));
                }
                continue;
            };
            graph.index.insert(name, graph.nodes.len());
            graph.outputs.extend(definition.output_kind.map(|_| graph.nodes.len()));
            graph.nodes.push(GraphNode {
                name,
                definition,
                first_argument: graph.arguments.len(),
                generic: Type::Float,
                needs: definition.needs,
            });
            graph.arguments.extend(definition.inputs.iter().map(|pin| match &pin.default {
                PinDefault::Value(value) => Argument::Value(value),
                PinDefault::Context(value) => Argument::Context(value),
            }));
            inputs.push(&node.inputs);
        }
        for (index, inputs) in inputs.into_iter().enumerate() {
            for (pin, input) in inputs {
                if problems.len() < MOST_PROBLEMS
                    && let Err(message) = graph.set_argument(index, pin, input)
                {
                    problems
                        .push(Problem::at(Place::Pin(graph.nodes[index].name.clone(), pin.clone()), message));
                }
            }
        }
        for index in order::sources_first(&graph, 0..graph.nodes.len(), Follow::AllWires, problems) {
            graph.nodes[index].generic = graph.widest_type(index);
            if let Some([_, dropped]) = graph.branches(index) {
                graph.arguments[dropped] = Argument::Value(&DROPPED);
            }
            if graph.is_meshless(index) {
                graph.nodes[index].needs -= Needs::MESH;
            }
            let from_context: Needs =
                graph.arguments_of(index).iter().map(|argument| argument.needs()).collect();
            graph.nodes[index].needs |= from_context;
            if graph.nodes[index].needs.contains(Needs::TIME) && graph.stands_still(index) {
                graph.nodes[index].needs -= Needs::TIME;
            }
        }
        graph
    }

    pub fn arguments_of(&self, node: usize) -> &[Argument<'a>] {
        let node = &self.nodes[node];
        &self.arguments[node.first_argument..][..node.definition.inputs.len()]
    }

    fn index_of(&self, node: usize, pin: &str) -> Option<usize> {
        let node = &self.nodes[node];
        Some(node.first_argument + node.definition.inputs.iter().position(|own| own.name == pin)?)
    }

    pub fn argument_named(&self, node: usize, pin: &str) -> Option<Argument<'a>> {
        self.index_of(node, pin).map(|index| self.arguments[index])
    }

    /// The nodes that are wired into these pins of a node.
    pub fn wired_to(&self, node: usize, pins: &[usize]) -> impl Iterator<Item = usize> {
        pins.iter().filter_map(move |&pin| match self.arguments_of(node)[pin] {
            Argument::Wire { node, .. } => Some(node),
            _ => None,
        })
    }

    /// For a switch that is fixed, the indices of the argument that it picks and of the one that it drops.
    fn branches(&self, node: usize) -> Option<[usize; 2]> {
        self.nodes[node].definition.is_switch.then_some(())?;
        let is_on = self.fixed_value(self.argument_named(node, "switch_on")?)?.to_vec4()[0] >= 0.5;
        let [on, off] = [self.index_of(node, "on")?, self.index_of(node, "off")?];
        Some(if is_on { [on, off] } else { [off, on] })
    }

    fn is_meshless(&self, node: usize) -> bool {
        let options = &self.nodes[node].definition.meshless;
        let needs_mesh = |&argument| matches!(self.value_of(argument), Some(Value::Choice(chosen)) if !options.iter().any(|option| option == chosen));
        !options.is_empty() && !self.arguments_of(node).iter().any(needs_mesh)
    }

    /// How far from its own pixel a node reads, in pixels of a picture 1080 high.
    pub fn reach(&self, node: usize) -> f32 {
        if !self.nodes[node].needs.contains(Needs::NEIGHBOURS) {
            return 0.0;
        }
        let [at, spacing, width] = ["at", "spacing", "width"].map(|pin| self.argument_named(node, pin));
        let known = match (at, spacing.or(width)) {
            (None | Some(Argument::Context(_)), Some(length)) => {
                self.value_of(length).map(|length| length.to_vec4()[0].abs())
            }
            (Some(Argument::Context(_)), None) => Some(0.0),
            _ => None,
        };
        known.map_or(FURTHEST_READ, |length| length.min(FURTHEST_READ))
    }

    /// So that the editor can rest while nothing moves.
    fn stands_still(&self, node: usize) -> bool {
        let pace = self.argument_named(node, "rate").or(self.argument_named(node, "speed"));
        pace.and_then(|pace| self.value_of(pace)).is_some_and(|pace| pace.to_vec4()[0] == 0.0)
    }

    fn fixed_value(&self, argument: Argument<'a>) -> Option<&'a Value> {
        let is_adjustable =
            matches!(argument, Argument::Parameter(index) if !self.look.parameters[index].is_static);
        self.value_of(argument).filter(|_| !is_adjustable)
    }

    /// The value behind an argument, also through fixed switches, unless an export can adjust it.
    pub fn static_value(&self, argument: Argument<'a>) -> Option<&'a Value> {
        let picked = |argument: &Argument<'a>| match *argument {
            Argument::Wire { node, .. } => self.branches(node).map(|[picked, _]| self.arguments[picked]),
            _ => None,
        };
        // Switches can form a cycle.
        self.fixed_value(std::iter::successors(Some(argument), picked).take(self.nodes.len() + 1).last()?)
    }

    /// The wire from a node's output pin. `None` if that node's kind is unknown, which is its own problem.
    pub fn wire(&self, node: &str, pin: &str) -> Result<Option<Argument<'a>>, String> {
        let Some(&index) = self.index.get(node) else {
            if self.look.nodes.contains_key(node) {
                return Ok(None);
            }
            let hint = suggest(node, self.look.nodes.keys().map(Name::as_str));
            return Err(format!("the wire comes from {node:?}, and there is no such node{hint}"));
        };
        let outputs = &self.nodes[index].definition.outputs;
        match outputs.iter().position(|output| output.name == pin) {
            Some(output) => Ok(Some(Argument::Wire { node: index, output })),
            None => {
                let hint = suggest(pin, outputs.iter().map(|output| output.name.as_str()));
                Err(format!("node {} has no output {pin:?}{hint}", self.nodes[index].label()))
            }
        }
    }

    fn set_argument(&mut self, node: usize, pin_name: &Name, input: &'a Input) -> Result<(), String> {
        let GraphNode { definition, first_argument, .. } = self.nodes[node];
        let mut pins = definition.inputs.iter().enumerate();
        let Some((index, pin, ty)) =
            pins.find_map(|(index, pin)| Some((index, pin, pin.ty.filter(|_| pin.name == *pin_name)?)))
        else {
            let hint = suggest(pin_name, definition.settable_inputs().map(|(pin, _)| pin.name.as_str()));
            return Err(format!("{} has no such input{hint}", definition.id));
        };
        self.arguments[first_argument + index] = match input {
            Input::Wire(..) if !ty.is_numeric() => {
                return Err(format!("it takes a {}, not a wire", ty.label()));
            }
            Input::Wire(from, output) => match self.wire(from, output)? {
                Some(wire) => wire,
                None => return Ok(()),
            },
            Input::Value(value) => {
                check_value(pin, ty, value)?;
                Argument::Value(value)
            }
            Input::Parameter(name) => {
                let (index, _, parameter) = self.look.parameters.get_full(name).ok_or_else(|| {
                    let hint = suggest(name, self.look.parameters.keys().map(Name::as_str));
                    format!("there is no parameter {name:?}{hint}")
                })?;
                check_value(pin, ty, &parameter.value)
                    .map_err(|reason| format!("parameter {name:?}: {reason}"))?;
                Argument::Parameter(index)
            }
            Input::Unreadable { reason, .. } => return Err(reason.clone()),
        };
        Ok(())
    }

    /// The value behind an argument, unless it is worked out per pixel.
    pub fn value_of(&self, argument: Argument<'a>) -> Option<&'a Value> {
        match argument {
            Argument::Value(value) => Some(value),
            Argument::Parameter(index) => Some(&self.look.parameters[index].value),
            Argument::Wire { .. } | Argument::Context(_) => None,
        }
    }

    fn widest_type(&self, node: usize) -> Type {
        let pins = self.nodes[node].definition.inputs.iter().zip(self.arguments_of(node));
        let types =
            pins.filter(|(pin, _)| pin.ty == Some(Type::Generic)).filter_map(
                |(_, &argument)| match argument {
                    Argument::Wire { node, output } => Some(self.nodes[node].output_type(output)),
                    other => self.value_of(other).map(Value::ty),
                },
            );
        types.fold(Type::Float, Type::max)
    }
}

fn check_value(pin: &InputPin, ty: Type, value: &Value) -> Result<(), String> {
    match value {
        _ if !ty.accepts(value.ty()) => {
            Err(format!("it takes a {}, not a {}", ty.label(), value.ty().label()))
        }
        Value::Choice(name) if !pin.options.iter().any(|option| option.name == *name) => {
            let hint = suggest(name, pin.options.iter().map(|option| option.name.as_str()));
            Err(format!("there is no option {name:?}{hint}"))
        }
        _ => Ok(()),
    }
}
