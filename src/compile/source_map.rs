use std::ops::Range;
use std::sync::Arc;

use super::graph::GraphNode;
use crate::document::{Name, Place};
use crate::library::Definition;

/// A node's statement, or the function that was first written for it.
#[derive(Clone, Debug)]
struct NodeSpan {
    range: Range<usize>,
    name: Name,
    definition: Arc<Definition>,
}

/// An argument. There are several for each node, so it is kept small.
#[derive(Clone, Debug)]
struct PinSpan {
    range: Range<u32>,
    pin: u32,
}

/// Leads from a position in the WGSL back to the node and pin that it was written for.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(super) functions: Section,
    pub(super) statements: Section,
}

/// A stretch of the text that is written on its own. Its spans count from its start.
#[derive(Clone, Debug, Default)]
pub(super) struct Section {
    pub start: usize,
    nodes: Vec<NodeSpan>,
    pins: Vec<PinSpan>,
}

impl Section {
    pub fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
        self.pins.reserve(3 * nodes);
    }

    pub fn add_pin(&mut self, range: Range<usize>, pin: usize) {
        self.pins.push(PinSpan { range: range.start as u32..range.end as u32, pin: pin as u32 });
    }

    pub fn add_node(&mut self, range: Range<usize>, node: &GraphNode<'_>) {
        self.nodes.push(NodeSpan { range, name: node.name.clone(), definition: node.definition.clone() });
    }

    fn place_at(&self, offset: usize) -> Option<Place> {
        let offset = offset.checked_sub(self.start)?;
        let node = self.nodes.iter().find(|span| span.range.contains(&offset))?;
        Some(match self.pins.iter().find(|span| span.range.contains(&(offset as u32))) {
            Some(span) => {
                Place::Pin(node.name.clone(), node.definition.inputs[span.pin as usize].name.clone())
            }
            None => Place::Node(node.name.clone()),
        })
    }
}

impl SourceMap {
    /// Each statement's bytes and its node's path, in order.
    pub fn statements(&self) -> impl Iterator<Item = (Range<usize>, &Name)> {
        let Section { start, nodes, .. } = &self.statements;
        nodes.iter().map(move |span| (start + span.range.start..start + span.range.end, &span.name))
    }

    pub fn place_at(&self, offset: usize) -> Option<Place> {
        self.functions.place_at(offset).or_else(|| self.statements.place_at(offset))
    }
}
