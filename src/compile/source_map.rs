use std::ops::Range;

use crate::document::{Name, Place};

#[derive(Clone, Debug)]
struct Span {
    range: Range<usize>,
    /// The node for a whole statement or function; the pin for an argument.
    name: Name,
    is_pin: bool,
}

/// Leads from a position in the WGSL back to the node and pin that it was written for.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// A node's pins come just before the node.
    spans: Vec<Span>,
}

impl SourceMap {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { spans: Vec::with_capacity(capacity) }
    }

    pub(super) fn add_pin(&mut self, range: Range<usize>, pin: &Name) {
        self.spans.push(Span { range, name: pin.clone(), is_pin: true });
    }

    pub(super) fn add_node(&mut self, range: Range<usize>, node: &Name) {
        self.spans.push(Span { range, name: node.clone(), is_pin: false });
    }

    /// Moves every span, after `offset` bytes were put in front of the text.
    pub(super) fn shift(&mut self, offset: usize) {
        for Span { range, .. } in &mut self.spans {
            *range = range.start + offset..range.end + offset;
        }
    }

    pub(super) fn append(&mut self, mut other: Self) {
        self.spans.append(&mut other.spans);
    }

    pub fn place_at(&self, offset: usize) -> Option<Place> {
        let index = self.spans.iter().position(|span| span.range.contains(&offset))?;
        let node = self.spans[index..].iter().find(|span| !span.is_pin)?.name.clone();
        let span = &self.spans[index];
        Some(if span.is_pin { Place::Pin(node, span.name.clone()) } else { Place::Node(node) })
    }
}
