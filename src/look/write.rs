//! A look to RON text: one line per pin and per position, so that changes merge line by line.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;

use super::{Body, Input, Kinds, Look, Node, Parameter, VERSION};
use crate::document::ron::{one_line, quote, quote_lines};
use crate::document::{Name, Source, spelt_as_path};
use crate::library::Library;
use crate::value::Value;

type PathOf<'a> = &'a dyn Fn(&Source) -> String;

/// `files` are the images to put into the text, by their paths.
pub fn write(look: &Look, path_of: PathOf<'_>, files: &[(String, Vec<u8>)]) -> Result<String, fmt::Error> {
    let mut out = format!("{}(\n    version: {VERSION},\n", if look.is_group { "Group" } else { "Look" });
    if let Some(parent) = &look.parent {
        let reference = parent.reference.to_string_lossy();
        let written = if parent.reference.is_absolute() {
            spelt_as_path(path_of(&Source::File(parent.reference.clone())))
        } else {
            reference.into()
        };
        writeln!(out, "    parent: {},", quote(&written))?;
        write_heading(&mut out, "    ", &look.description, &parent.overrides.parameters, path_of)?;
        parent
            .overrides
            .state
            .iter()
            .try_for_each(|state| writeln!(out, "    state: {},", one_line(state)))?;
    } else {
        write_graph(&mut out, "    ", look, path_of)?;
        let own = || look.kinds.iter().filter(|(_, kind)| kind.file.is_none());
        write_map(
            &mut out,
            "    ",
            "groups",
            own().filter_map(|(id, kind)| Some((id, kind.group()?))),
            |out, group| {
                out.push_str("(\n");
                write_graph(out, "            ", group, path_of)?;
                write!(out, "        )")
            },
        )?;
        let nodes = own()
            .filter_map(|(id, kind)| if let Body::Node(code) = &kind.body { Some((id, code)) } else { None });
        write_map(&mut out, "    ", "node_files", nodes, |out, code| {
            out.write_str(&quote_lines(code.text()))
        })?;
    }
    if !look.targets.is_empty() {
        let lines: String =
            look.targets.iter().map(|target| format!("        {},\n", one_line(target))).collect();
        writeln!(out, "    targets: [\n{lines}    ],")?;
    }
    let files = files.iter().map(|(path, bytes)| (path, bytes));
    write_map(&mut out, "    ", "files", files, |out, bytes| {
        write!(out, "\"{}\"", BASE64_STANDARD.encode(bytes))
    })?;
    Ok(out + ")\n")
}

/// Nothing, if it has no entries.
fn write_map<V>(
    out: &mut String,
    indent: &str,
    field: &str,
    entries: impl IntoIterator<Item = (impl AsRef<str>, V)>,
    write_value: impl Fn(&mut String, V) -> fmt::Result,
) -> fmt::Result {
    let mut entries = entries.into_iter().peekable();
    if entries.peek().is_some() {
        writeln!(out, "{indent}{field}: {{")?;
        for (name, value) in entries {
            write!(out, "{indent}    {}: ", quote(name.as_ref()))?;
            write_value(out, value)?;
            out.push_str(",\n");
        }
        writeln!(out, "{indent}}},")?;
    }
    Ok(())
}

fn write_heading(
    out: &mut String,
    indent: &str,
    description: &str,
    parameters: &IndexMap<Name, Parameter>,
    path_of: PathOf<'_>,
) -> fmt::Result {
    if !description.is_empty() {
        writeln!(out, "{indent}description: {},", quote(description))?;
    }
    write_map(out, indent, "parameters", parameters, |out, parameter| {
        let fields = [
            Some(match &parameter.shared {
                Some(name) => format!("shared: {}", quote(name)),
                None => format!("value: {}", parameter.value.to_ron(path_of)),
            }),
            (!parameter.section.is_empty()).then(|| format!("section: {}", quote(&parameter.section))),
            parameter.range.map(|range| format!("range: {range:?}")),
            parameter.is_static.then(|| "static: true".into()),
            former_names(&parameter.former_names),
        ];
        write!(out, "({})", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
    })
}

fn former_names(names: &[Name]) -> Option<String> {
    (!names.is_empty()).then(|| format!("was: {}", one_line(&names)))
}

fn write_graph(out: &mut String, indent: &str, look: &Look, path_of: PathOf<'_>) -> fmt::Result {
    write_heading(out, indent, &look.description, &look.parameters, path_of)?;
    if !look.is_group {
        writeln!(out, "{indent}state: {},", one_line(&look.state))?;
    }
    let order = look.order.settled(&look.nodes);
    let nodes = order.names().iter().map(|name| (name, &look.nodes[name]));
    write_map(out, indent, "nodes", nodes, |out, node| write_node(out, indent, node, path_of))?;
    let positions = order.names().iter().filter_map(|name| look.layout.get_key_value(name));
    write_map(out, indent, "layout", positions, |out, [x, y]| write!(out, "({x}, {y})"))?;
    write_map(out, indent, "frames", &look.frames, |out, frame| out.write_str(&one_line(frame)))
}

fn write_node(out: &mut String, indent: &str, node: &Node, path_of: PathOf<'_>) -> fmt::Result {
    let fields = [
        (!node.note.is_empty()).then(|| format!("note: {}", quote(&node.note))),
        node.is_bypassed.then(|| "bypassed: true".into()),
        node.has_thumbnail.then(|| "thumbnail: true".into()),
        former_names(&node.former_names),
        node.code.as_ref().map(|code| format!("code: {}", quote_lines(code.text()))),
    ];
    write!(out, "(kind: {}, ", quote(&node.kind))?;
    fields.iter().flatten().try_for_each(|field| write!(out, "{field}, "))?;
    writeln!(out, "inputs: {{")?;
    for (pin, input) in &node.inputs {
        writeln!(out, "{indent}        {}: {},", quote(pin), input_text(input, path_of))?;
    }
    write!(out, "{indent}    }})")
}

pub fn input_text(input: &Input, path_of: PathOf<'_>) -> String {
    match input {
        Input::Value(value) => value.to_ron(path_of),
        Input::Wire(node, pin) => format!("Wire({}, {})", quote(node), quote(pin)),
        Input::Parameter(name) => format!("Param({})", quote(name)),
        Input::Unreadable { text, .. } => text.clone(),
    }
}

impl Look {
    /// Every value is written, so that a later change of a default changes no saved look. Those of a group or a code
    /// node are left out, so that they follow it.
    pub fn with_defaults(&self, library: &Library) -> Self {
        let (mut look, kinds) = (self.clone(), Kinds::of(self, library));
        look.change_own_graphs(|graph| {
            for node in graph.nodes.values_mut().filter(|node| node.code.is_none()) {
                let definition = kinds.shader(node).cloned();
                for pin in definition.iter().flat_map(|definition| &definition.inputs) {
                    if let Some(default) = pin.default_value()
                        && let Input::Value(Value::Texture(texture)) =
                            node.inputs.entry(pin.name.clone()).or_insert_with(|| default.clone().into())
                    {
                        **texture = pin.complete(texture);
                    }
                }
            }
        });
        look
    }
}
