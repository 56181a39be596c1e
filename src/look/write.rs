//! A look to RON text: one line per pin and per position, so that changes merge line by line.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Input, Look, Node, VERSION};
use crate::document::ron::{one_line, quote};
use crate::document::{Name, Source};
use crate::library::Library;
use crate::value::Value;

pub fn write(
    look: &Look,
    library: &Library,
    path_of: &dyn Fn(&Source) -> String,
) -> Result<String, fmt::Error> {
    let mut out = format!("Look(\n    version: {VERSION},\n");
    if !look.description.is_empty() {
        writeln!(out, "    description: {},", quote(&look.description))?;
    }

    writeln!(out, "    parameters: {{")?;
    for (name, parameter) in &look.parameters {
        write!(out, "        {}: (value: {}", quote(name), parameter.value.to_ron(path_of))?;
        if !parameter.section.is_empty() {
            write!(out, ", section: {}", quote(&parameter.section))?;
        }
        if let Some(range) = parameter.range {
            write!(out, ", range: {range:?}")?;
        }
        writeln!(out, "{}),", if parameter.is_static { ", static: true" } else { "" })?;
    }

    writeln!(out, "    }},\n    state: {},\n    nodes: {{", one_line(&look.state))?;
    for (name, node) in &look.nodes {
        writeln!(out, "        {}: (kind: {}, inputs: {{", quote(name), quote(&node.kind))?;
        for (pin, input) in with_defaults(node, library) {
            let text = match input {
                Input::Value(value) => value.to_ron(path_of),
                Input::Wire(node, pin) => format!("Wire({}, {})", quote(&node), quote(&pin)),
                Input::Parameter(name) => format!("Param({})", quote(&name)),
                Input::Unreadable { text, .. } => text,
            };
            writeln!(out, "            {}: {text},", quote(&pin))?;
        }
        writeln!(out, "        }}),")?;
    }

    writeln!(out, "    }},\n    layout: {{")?;
    for (name, [x, y]) in &look.layout {
        writeln!(out, "        {}: ({x}, {y}),", quote(name))?;
    }
    writeln!(out, "    }},\n)")?;
    Ok(out)
}

/// Every value is written, so that a later change of a default changes no saved look.
fn with_defaults(node: &Node, library: &Library) -> BTreeMap<Name, Input> {
    let mut inputs = node.inputs.clone();
    for pin in library.get(&node.kind).iter().flat_map(|definition| &definition.inputs) {
        if let Some(default) = pin.default_value()
            && let Input::Value(Value::Texture(texture)) =
                inputs.entry(pin.name.clone()).or_insert_with(|| default.clone().into())
        {
            **texture = pin.complete(texture);
        }
    }
    inputs
}
