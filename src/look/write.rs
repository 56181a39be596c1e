//! A look to RON text: one line per pin and per position, so that changes merge line by line.

use std::fmt::{self, Write};

use super::{Input, Look, VERSION};
use crate::document::Source;
use crate::document::ron::{one_line, quote};
use crate::library::Library;
use crate::value::Value;

pub fn write(look: &Look, path_of: &dyn Fn(&Source) -> String) -> Result<String, fmt::Error> {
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
        write!(out, "        {}: (kind: {}, ", quote(name), quote(&node.kind))?;
        if !node.note.is_empty() {
            write!(out, "note: {}, ", quote(&node.note))?;
        }
        writeln!(out, "inputs: {{")?;
        for (pin, input) in &node.inputs {
            let text = match input {
                Input::Value(value) => value.to_ron(path_of),
                Input::Wire(node, pin) => format!("Wire({}, {})", quote(node), quote(pin)),
                Input::Parameter(name) => format!("Param({})", quote(name)),
                Input::Unreadable { text, .. } => text.clone(),
            };
            writeln!(out, "            {}: {text},", quote(pin))?;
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

impl Look {
    /// Every value is written, so that a later change of a default changes no saved look.
    pub(super) fn with_defaults(&self, library: &Library) -> Self {
        let mut look = self.clone();
        for node in look.nodes.values_mut() {
            for pin in library.get(&node.kind).iter().flat_map(|definition| &definition.inputs) {
                if let Some(default) = pin.default_value()
                    && let Input::Value(Value::Texture(texture)) =
                        node.inputs.entry(pin.name.clone()).or_insert_with(|| default.clone().into())
                {
                    **texture = pin.complete(texture);
                }
            }
        }
        look
    }
}
