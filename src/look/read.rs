//! RON text to a look.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer};

use super::{
    Body, ExportTarget, FileOrder, Frame, Input, Kind, Look, MOST_NODES, Node, Overrides, Parameter, Parent,
    RenderState, VERSION, inside,
};
use crate::document::ron::{self, Entries, RawValue, Renamed, Text};
use crate::document::{Name, Place, Problem, Source, is_path, likely_meant, safe_stem};
use crate::library::Code;
use crate::value::{Color, Value};

/// Far enough out for any graph, and near enough that the canvas's `f32` positions stay exact.
const FARTHEST_POSITION: f32 = 16e6;

#[derive(Deserialize)]
#[serde(rename = "Look", deny_unknown_fields)]
struct LookText<'a> {
    /// A group inside a look has none.
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(borrow)]
    parent: Option<&'a RawValue>,
    #[serde(default)]
    description: String,
    #[serde(default, borrow)]
    parameters: Entries<'a, ParameterText<'a>>,
    state: Option<RenderState>,
    #[serde(default)]
    targets: Vec<ExportTarget>,
    #[serde(default, borrow)]
    nodes: Entries<'a, NodeText<'a>>,
    #[serde(default, borrow)]
    groups: Entries<'a, GroupText<'a>>,
    #[serde(default, borrow)]
    node_files: Entries<'a, String>,
    #[serde(default, borrow)]
    layout: Entries<'a, (f32, f32)>,
    #[serde(default, borrow)]
    frames: Entries<'a, Frame>,
    #[serde(default, borrow)]
    files: Entries<'a, String>,
}

struct GroupText<'a>(LookText<'a>);

impl<'de: 'a, 'a> Deserialize<'de> for GroupText<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        LookText::deserialize(Renamed("Group", from)).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Parameter", deny_unknown_fields)]
struct ParameterText<'a> {
    #[serde(borrow)]
    value: Option<&'a RawValue>,
    shared: Option<Name>,
    #[serde(default)]
    was: Vec<Name>,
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
    code: Option<String>,
    #[serde(default)]
    bypassed: bool,
    #[serde(default)]
    thumbnail: bool,
    #[serde(default)]
    was: Vec<Name>,
    #[serde(default, borrow)]
    inputs: Entries<'a, &'a RawValue>,
}

#[derive(Deserialize)]
enum Link {
    Wire(Name, Name),
    Param(Name),
}

/// The look, and the line on which each of its nodes, pins and parameters stands. A node of one of its groups goes by
/// the group's id and its name.
pub fn read(text: &str, source: &Source) -> Result<(Look, FxHashMap<Place, usize>), Problem> {
    let (text, is_group) = (Text::new(text), super::is_group_file(source.path()));
    let mut file: LookText<'_> = match is_group {
        true => text.parse_versioned::<GroupText<'_>>("Group", VERSION)?.0,
        false => text.parse_versioned("Look", VERSION)?,
    };
    let mut reader = Reader { text, source, lines: FxHashMap::default() };
    let (groups, node_files) = (std::mem::take(&mut file.groups), std::mem::take(&mut file.node_files));
    let (files, state) = (std::mem::take(&mut file.files), file.state);
    let parent = file.parent.take_if(|_| !is_group);
    let mut look = reader.graph(file, is_group, "")?;
    for entry in groups.unique(&reader.text, "group")? {
        let line = reader.text.line_of(&entry);
        let group = reader.graph(entry.value.0, true, &entry.name);
        let group =
            group.map_err(|problem| if problem.line.is_some() { problem } else { problem.on_line(line) })?;
        look.kinds.insert(entry.name, Kind::own_group(group));
    }
    for entry in node_files.unique(&reader.text, "node file")? {
        let kind = Kind { body: Body::Node(Code::of_file(&entry.name, &entry.value)), file: None };
        if look.kinds.insert(entry.name.clone(), kind).is_some() {
            return Err(Problem::new(format!("{:?} names both a group and a node", entry.name))
                .on_line(reader.text.line_of(&entry)));
        }
    }
    reader.embed(files, &mut look)?;
    if let Some(written) = parent {
        // What is wrong with a variant as a whole is its parent's.
        let line = reader.text.line_at(written);
        reader.lines.insert(Place::Whole, line);
        let written: String = written.into_rust().map_err(|_| {
            Problem::new("write the parent's path or preset name in double quotes").on_line(line)
        })?;
        if !(look.nodes.is_empty() && look.kinds.is_empty() && look.frames.is_empty()) {
            return Err(Problem::new(
                "a variant has its parent's nodes; it can override only parameters and state",
            )
            .on_line(line));
        }
        let reference = if is_path(written.as_ref()) {
            source.resolve(&written).path().to_owned()
        } else {
            written.into()
        };
        let overrides = Overrides { parameters: std::mem::take(&mut look.parameters), state };
        look.parent = Some(Parent { reference, file: None, overrides });
        look.state = RenderState::default();
    }
    Ok((look, reader.lines))
}

struct Reader<'a> {
    text: Text<'a>,
    source: &'a Source,
    lines: FxHashMap<Place, usize>,
}

impl<'a> Reader<'a> {
    /// `group` is the id of a group inside the file, or else empty.
    fn graph(&mut self, file: LookText<'a>, is_group: bool, group: &str) -> Result<Look, Problem> {
        let Self { text, source, lines } = self;
        let is_nested = !(file.groups.is_empty() && file.node_files.is_empty() && file.files.is_empty());
        if is_group && (file.parent.is_some() || file.state.is_some() || is_nested) {
            return Err(Problem::new(
                "a group has no parent or state, and only a whole file has groups, node_files or files",
            ));
        }
        if is_group && !file.targets.is_empty() {
            return Err(Problem::new("a group has no targets; the looks that use it are exported"));
        }
        let mut look = Look {
            is_group,
            targets: file.targets,
            description: file.description,
            state: file.state.unwrap_or_default(),
            ..Look::default()
        };
        let full = |name: &Name| if group.is_empty() { name.clone() } else { inside(group, name) };

        for entry in file.parameters.unique(text, "parameter")? {
            let (place, line) = (Place::Parameter(full(&entry.name)), text.line_of(&entry));
            let problem = |reason: &str| Problem::at(place.clone(), reason).on_line(line);
            let ParameterText { value, shared, was: former_names, section, range, is_static } = entry.value;
            let value = match (value, &shared) {
                (Some(value), None) => {
                    Value::from_ron(value.get_ron(), source).map_err(|reason| problem(&reason))?
                }
                // Until it is linked.
                (None, Some(_)) => Value::Color(Color::WHITE),
                _ => return Err(problem("write either `value` or `shared`")),
            };
            if range.is_some_and(|range| !Parameter::is_range(range)) {
                return Err(problem("a range is (low, high), with low below high"));
            }
            look.parameters
                .insert(entry.name, Parameter { value, section, range, is_static, shared, former_names });
            lines.insert(place, line);
        }

        let nodes = file.nodes.unique(text, "node")?;
        if nodes.len() > MOST_NODES {
            return Err(Problem::new(format!("it has {} nodes, and the limit is {MOST_NODES}", nodes.len())));
        }
        look.order = FileOrder::new(nodes.iter().map(|entry| entry.name.clone()).collect());
        for entry in nodes {
            let (name, line) = (full(&entry.name), text.line_of(&entry));
            lines.insert(Place::Node(name.clone()), line);
            let NodeText {
                kind,
                note,
                code,
                bypassed: is_bypassed,
                thumbnail: has_thumbnail,
                was: former_names,
                inputs,
            } = entry.value;
            if code.is_some() && kind != Code::KIND {
                return Err(
                    Problem::at(Place::Node(name), "only a node of the kind \"code\" has code").on_line(line)
                );
            }
            let code = code.as_deref().map(Code::typed);
            let mut node = Node {
                kind,
                inputs: Default::default(),
                note,
                code,
                is_bypassed,
                has_thumbnail,
                former_names,
            };
            for pin in inputs
                .unique(text, "pin")
                .map_err(|problem| Problem { place: Place::Node(name.clone()), ..problem })?
            {
                lines.insert(Place::Pin(name.clone(), pin.name.clone()), text.line_of(&pin));
                node.inputs.insert(pin.name, read_input(pin.value, source));
            }
            look.nodes.insert(entry.name, node);
        }

        let is_near = |numbers: &[f32]| numbers.iter().all(|number| number.abs() <= FARTHEST_POSITION);
        for entry in file.layout.unique(text, "layout")? {
            let position = <[f32; 2]>::from(entry.value);
            if !is_near(&position) {
                let message = format!("a position is two numbers within ±{FARTHEST_POSITION}");
                return Err(
                    Problem::at(Place::Node(full(&entry.name)), message).on_line(text.line_of(&entry))
                );
            }
            if look.nodes.contains_key(&entry.name) {
                look.layout.insert(entry.name, position.map(|coordinate| coordinate.round() as i32));
            }
        }
        for entry in file.frames.unique(text, "frame")? {
            let Frame { at: [x, y], size: [width, height], .. } = entry.value;
            if !is_near(&[x, y, width, height].map(|number| number as f32)) || width.min(height) < 1 {
                let message = format!("a frame lies within ±{FARTHEST_POSITION}, and its size is above 0");
                return Err(Problem::new(message).on_line(text.line_of(&entry)));
            }
            look.frames.insert(entry.name, entry.value);
        }
        Ok(look)
    }

    /// Makes the paths of the images that the file holds stand for those.
    fn embed(&self, files: Entries<'a, String>, look: &mut Look) -> Result<(), Problem> {
        let mut embedded = FxHashMap::default();
        for entry in files.unique(&self.text, "file")? {
            let bytes = BASE64_STANDARD.decode(&entry.value).map_err(|error| {
                Problem::new(format!("the file {:?} is not Base64: {error}", entry.name))
                    .on_line(self.text.line_of(&entry))
            })?;
            let path = Path::new(entry.name.as_str());
            let [stem, extension] =
                [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
            embedded.insert(
                self.source.resolve(&entry.name),
                Source::embedded(&stem, &safe_stem(&extension, "png"), bytes),
            );
        }
        look.is_packed = !embedded.is_empty();
        if look.is_packed {
            look.change_own_graphs(|graph| {
                for value in graph.values_mut() {
                    if let Value::Texture(texture) = value
                        && let Some(held) = texture.source.as_ref().and_then(|source| embedded.get(source))
                    {
                        texture.source = Some(held.clone());
                    }
                }
            });
        }
        Ok(())
    }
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
        let link = || likely_meant(text.split('(').next().unwrap_or_default(), ["Wire", "Param"]);
        Value::from_ron(text, source).map(Input::Value).map_err(|reason| {
            link().map_or(reason, |link| format!("this is no value; did you mean {link:?}?"))
        })
    };
    input.unwrap_or_else(|reason| Input::Unreadable { text: raw.trim().get_ron().to_owned(), reason })
}
