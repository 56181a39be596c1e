//! Looks for an engine's own passes, and what a look asks of those.

use super::graph::{Argument, Graph};
use super::roots::{self, Stage};
use super::{MaterialAlpha, Options, expand, plan};
use crate::document::Name;
use crate::library::{ContextValue, Library, Needs};
use crate::look::{Kinds, Look};
use crate::value::{Attribute, Value};

/// What an engine's host has. No engine draws the pass of `back_face_lines`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EngineHost {
    /// Whether it draws the geometry buffer and screen effects.
    pub reads_other_pixels: bool,
    pub alpha: Option<MaterialAlpha>,
    pub is_painted: bool,
}

/// Something that not every host has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Screen,
    Geometry,
    Lines,
    Attribute(Attribute),
}

/// By the path of each node that reaches an output. Of the screen effects, only their output is listed.
pub fn demands(look: &Look, library: &Library) -> Vec<(Name, Demand)> {
    let (kinds, problems) = (Kinds::of(look, library), &mut Vec::new());
    let expanded = expand::expand(look, kinds, problems);
    let graph = Graph::build(&expanded.look, kinds, problems);
    let mut demands = Vec::new();
    let mut add = |node: usize, demand: Demand| {
        let found = (graph.nodes[node].name.clone(), demand);
        if !demands.contains(&found) {
            demands.push(found);
        }
    };
    for root in plan::plan(&graph, Options::default(), None, problems).roots {
        if root.function == roots::SCREEN.function {
            add(root.node, Demand::Screen);
        } else if root.function == roots::PEN.function {
            add(root.node, Demand::Lines);
        }
        for &node in root.order.iter().filter(|_| root.stage != Stage::Screen) {
            if graph.nodes[node].needs.contains(Needs::GEOMETRY) {
                add(node, Demand::Geometry);
            }
            for pin in 0..graph.arguments_of(node).len() {
                attribute_on(&graph, node, pin).inspect(|&attribute| add(node, Demand::Attribute(attribute)));
            }
        }
    }
    demands
}

/// The further vertex data that a pin defaults to, or chooses.
pub(super) fn attribute_on(graph: &Graph<'_>, node: usize, pin: usize) -> Option<Attribute> {
    let argument = graph.arguments_of(node)[pin];
    if let Argument::Context(ContextValue::Member(name)) = argument {
        return Attribute::named(name);
    }
    let Value::Choice(chosen) = graph.value_of(argument)? else { return None };
    let options = &graph.nodes[node].definition.inputs[pin].options;
    options.iter().find(|option| option.name == *chosen)?.attribute
}
