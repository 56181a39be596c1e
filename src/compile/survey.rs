//! What each output of a look carries, and where it can be shown, even in a look with problems.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::expand::expand;
use super::graph::{Argument, Graph};
use super::order::{self, Follow};
use crate::document::{Name, Problem};
use crate::library::{Definition, Library, Needs};
use crate::look::{Kinds, Look, inside};
use crate::value::Type;

/// Nodes go by their paths, so those inside groups are here too.
#[derive(Default)]
pub struct Survey {
    nodes: FxHashMap<Name, Surveyed>,
    /// Apart from those that only show in an output.
    pub problems: Vec<Problem>,
}

struct Surveyed {
    definition: Arc<Definition>,
    generic: Type,
    /// With all that feeds it.
    needs: Needs,
    is_screen_effect: bool,
}

impl Survey {
    pub fn of(look: &Look, library: &Library) -> Self {
        let (kinds, mut problems) = (Kinds::of(look, library), Vec::new());
        let expanded = expand(look, kinds, &mut problems);
        let graph = Graph::build(&expanded.look, kinds, &mut problems);
        let mut fed = vec![(Needs::empty(), false); graph.nodes.len()];
        for index in order::sources_first(&graph, 0..graph.nodes.len(), Follow::AllWires, &mut Vec::new()) {
            let node = &graph.nodes[index];
            let sources = graph.arguments_of(index).iter().filter_map(|argument| match argument {
                Argument::Wire { node, .. } => Some(fed[*node]),
                _ => None,
            });
            fed[index] = sources
                .fold((node.needs, node.definition.category == "screen"), |a, b| (a.0 | b.0, a.1 | b.1));
        }
        let nodes = graph.nodes.iter().zip(fed).map(|(node, (needs, is_screen_effect))| {
            (
                node.name.clone(),
                Surveyed {
                    definition: node.definition.clone(),
                    generic: node.generic,
                    needs,
                    is_screen_effect,
                },
            )
        });
        Self { nodes: nodes.collect(), problems }
    }

    /// What `T` stands for in a node.
    pub fn generic_type(&self, node: &str) -> Option<Type> {
        self.nodes.get(node).map(|node| node.generic)
    }

    pub fn output_type(&self, node: &str, pin: &str) -> Option<Type> {
        self.output(node, pin).map(|(_, ty)| ty)
    }

    /// Whether an output is shown as a screen effect, and not on the model. `None` if it can be neither.
    pub fn is_on_screen(&self, node: &str, pin: &str) -> Option<bool> {
        let (node, _) = self.output(node, pin)?;
        match [Needs::PICTURE, Needs::MESH].map(|need| node.needs.contains(need)) {
            [true, true] => None,
            [needs_picture, needs_mesh] => Some(needs_picture || (node.is_screen_effect && !needs_mesh)),
        }
    }

    fn output(&self, node: &str, pin: &str) -> Option<(&Surveyed, Type)> {
        let Some(node) = self.nodes.get(node) else {
            return self.nodes.get(&inside(node, pin)).map(|inner| (inner, inner.generic));
        };
        let ty = node.definition.outputs.iter().find(|output| output.name == pin)?.ty;
        Some((node, if ty == Type::Generic { node.generic } else { ty }))
    }
}
