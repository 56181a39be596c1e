//! What a look comes to with its groups written out, counted before any is.

use rustc_hash::FxHashMap;

use crate::document::{Name, Place, Problem};
use crate::look::{INSIDE, Input, Kinds, Look};
use crate::value::Value;

const DEEPEST_GROUP: usize = 32;
const MOST_EXPANDED_NODES: usize = 250_000;
/// Each use of a group copies its pins, and each of those holds a path. So a few nodes can also come to too much.
const MOST_EXPANDED_MIB: usize = 512;
/// About what a node or a pin takes, without its names.
const BYTES_A_PART: usize = 128;

pub fn check<'a>(look: &'a Look, kinds: Kinds<'a>) -> Result<(), Problem> {
    let size = measure(look, kinds, &mut Vec::new(), &mut FxHashMap::default())?;
    if size.nodes > MOST_EXPANDED_NODES {
        Err(Problem::new(format!("its groups come to more than the limit of {MOST_EXPANDED_NODES} nodes")))
    } else if size.bytes > MOST_EXPANDED_MIB << 20 {
        Err(Problem::new(format!(
            "its groups' pins and names come to more than the limit of {MOST_EXPANDED_MIB} MiB"
        )))
    } else {
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    /// Nodes, pins and parameters.
    parts: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    fn without_groups(graph: &Look) -> Self {
        let of_pins = graph.inputs().map(|(node, pin, input)| {
            node.len()
                + pin.len()
                + match input {
                    Input::Wire(from, output) => from.len() + output.len(),
                    Input::Value(value) => Self::of_value(value),
                    Input::Unreadable { text, reason } => text.len() + reason.len(),
                    Input::Parameter(name) => {
                        name.len() + graph.parameters.get(name).map_or(0, |own| Self::of_value(&own.value))
                    }
                }
        });
        let of_parameters =
            graph.parameters.iter().map(|(name, own)| name.len() + Self::of_value(&own.value));
        let parts = graph
            .nodes
            .iter()
            .map(|(name, node)| name.len() + node.kind.len())
            .chain(of_pins)
            .chain(of_parameters);
        let (parts, bytes) =
            parts.fold((0, 0), |(count, sum), bytes| (count + 1, sum + BYTES_A_PART + bytes));
        Self { nodes: graph.nodes.len(), parts, bytes, depth: 0 }
    }

    fn of_value(value: &Value) -> usize {
        match value {
            Value::Ramp(ramp) => size_of_val(ramp.stops()),
            Value::Curve(curve) => size_of_val(curve.points()),
            Value::Choice(option) => option.len(),
            _ => value.image_file().map_or(0, |image| image.path().as_os_str().len()),
        }
    }

    fn add_use(&mut self, name: &str, group: Self) {
        let of_paths = group.parts.saturating_mul(name.len() + INSIDE.len());
        self.nodes = self.nodes.saturating_add(group.nodes);
        self.parts = self.parts.saturating_add(group.parts);
        self.bytes = self.bytes.saturating_add(group.bytes).saturating_add(of_paths);
        self.depth = self.depth.max(group.depth + 1);
    }
}

/// `open` are the groups that the graph is in.
fn measure<'a>(
    graph: &'a Look,
    kinds: Kinds<'a>,
    open: &mut Vec<&'a Name>,
    known: &mut FxHashMap<&'a Name, Size>,
) -> Result<Size, Problem> {
    let mut size = Size::without_groups(graph);
    for (name, node) in &graph.nodes {
        let Some(group) = kinds.group(&node.kind) else { continue };
        let here = |message: String| Problem::at(Place::Node(name.clone()), message);
        if let Some(start) = open.iter().position(|id| **id == node.kind) {
            let ids: Vec<String> =
                open[start..].iter().chain([&&node.kind]).map(|id| format!("{id:?}")).collect();
            return Err(here(format!("a group cannot contain itself: {}", ids.join(" -> "))));
        }
        let too_deep = || here(format!("groups go at most {DEEPEST_GROUP} deep"));
        if !known.contains_key(&node.kind) {
            if open.len() == DEEPEST_GROUP {
                return Err(too_deep());
            }
            open.push(&node.kind);
            let measured = measure(group, kinds, open, known).map_err(|problem| here(problem.message))?;
            open.pop();
            known.insert(&node.kind, measured);
        }
        size.add_use(name, known[&node.kind]);
        if size.depth > DEEPEST_GROUP {
            return Err(too_deep());
        }
    }
    Ok(size)
}
