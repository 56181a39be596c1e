//! RON text to a look.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Input, Look, MOST_NODES, Node, Parameter, RenderState, VERSION};
use crate::document::ron::{self, Entries, RawValue, Text};
use crate::document::{Name, Place, Problem, Source};
use crate::value::Value;

/// Far enough out for any graph, and near enough that the canvas's `f32` positions stay exact.
const FARTHEST_POSITION: f32 = 16e6;

#[derive(Deserialize)]
#[serde(rename = "Look", deny_unknown_fields)]
struct LookText<'a> {
    version: u32,
    #[serde(default)]
    description: String,
    #[serde(default, borrow)]
    parameters: Entries<'a, ParameterText<'a>>,
    #[serde(default)]
    state: RenderState,
    #[serde(default, borrow)]
    nodes: Entries<'a, NodeText<'a>>,
    #[serde(default, borrow)]
    groups: Entries<'a, IgnoredAny>,
    #[serde(default, borrow)]
    layout: Entries<'a, (f32, f32)>,
}

#[derive(Deserialize)]
#[serde(rename = "Parameter", deny_unknown_fields)]
struct ParameterText<'a> {
    #[serde(borrow)]
    value: &'a RawValue,
    #[serde(default)]
    section: String,
    range: Option<(f32, f32)>,
    #[serde(default, rename = "static")]
    is_static: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
struct NodeText<'a> {
    kind: Name,
    #[serde(default)]
    note: String,
    #[serde(default, borrow)]
    inputs: Entries<'a, &'a RawValue>,
}

#[derive(Deserialize)]
enum Link {
    Wire(Name, Name),
    Param(Name),
}

/// The look, and the line on which each of its nodes, pins and parameters stands.
pub fn read(text: &str, source: &Source) -> Result<(Look, FxHashMap<Place, usize>), Problem> {
    let text = Text::new(text);
    let file: LookText<'_> = text.parse_versioned("Look", VERSION, |file: &LookText<'_>| file.version)?;
    let mut look = Look { description: file.description, state: file.state, ..Look::default() };
    let mut lines = FxHashMap::default();

    if let Some(group) = file.groups.unique(&text, "group")?.first() {
        return Err(Problem::new("this version of celgraph cannot read groups").on_line(text.line_of(group)));
    }

    for entry in file.parameters.unique(&text, "parameter")? {
        let (place, line) = (Place::Parameter(entry.name.clone()), text.line_of(&entry));
        let problem = |reason: &str| Problem::at(place.clone(), reason).on_line(line);
        let ParameterText { value, section, range, is_static } = entry.value;
        let value = Value::from_ron(value.get_ron(), source).map_err(|reason| problem(&reason))?;
        if range.is_some_and(|range| !Parameter::is_range(range)) {
            return Err(problem("a range is (low, high), with low below high"));
        }
        look.parameters.insert(entry.name, Parameter { value, section, range, is_static });
        lines.insert(place, line);
    }

    let nodes = file.nodes.unique(&text, "node")?;
    if nodes.len() > MOST_NODES {
        return Err(Problem::new(format!("it has {} nodes, and the limit is {MOST_NODES}", nodes.len())));
    }
    for entry in nodes {
        lines.insert(Place::Node(entry.name.clone()), text.line_of(&entry));
        let mut node = Node { note: entry.value.note, ..Node::new(&entry.value.kind, []) };
        let pins = entry.value.inputs.unique(&text, "pin");
        for pin in pins.map_err(|problem| Problem { place: Place::Node(entry.name.clone()), ..problem })? {
            lines.insert(Place::Pin(entry.name.clone(), pin.name.clone()), text.line_of(&pin));
            node.inputs.insert(pin.name, read_input(pin.value, source));
        }
        look.nodes.insert(entry.name, node);
    }

    for entry in file.layout.unique(&text, "layout")? {
        let position = <[f32; 2]>::from(entry.value);
        if !position.iter().all(|coordinate| coordinate.abs() <= FARTHEST_POSITION) {
            let message = format!("a position is two numbers within ±{FARTHEST_POSITION}");
            return Err(Problem::at(Place::Node(entry.name.clone()), message).on_line(text.line_of(&entry)));
        }
        if look.nodes.contains_key(&entry.name) {
            look.layout.insert(entry.name, position.map(|coordinate| coordinate.round() as i32));
        }
    }
    Ok((look, lines))
}

fn read_input(raw: &RawValue, source: &Source) -> Input {
    let text = raw.get_ron().trim_start();
    let text = if text.starts_with('/') { raw.trim().get_ron() } else { text };
    let input = if text.starts_with("Wire") || text.starts_with("Param") {
        match ron::parse(text) {
            Ok(Link::Wire(node, pin)) => Ok(Input::Wire(node, pin)),
            Ok(Link::Param(name)) => Ok(Input::Parameter(name)),
            Err(_) => Err(r#"write Wire("node", "pin") or Param("name")"#.to_owned()),
        }
    } else {
        Value::from_ron(text, source).map(Input::Value)
    };
    input.unwrap_or_else(|reason| Input::Unreadable { text: raw.trim().get_ron().to_owned(), reason })
}
