//! What each node of a look is: one from the library, the user's code, or a group.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Input, Look, Node};
use crate::document::{Name, Problem, Source, is_random_name, likely_meant};
use crate::library::{Code, Definition, InputPin, Library, OutputPin, PinDefault};
use crate::value::Type;

pub const REROUTE: &str = "reroute";
pub const PARAMETER: &str = "parameter";
pub const GROUP_OUTPUT: &str = "group_output";
/// Joins the name of a group's node to that of a node inside it.
pub const INSIDE: &str = " › ";

pub fn inside(outer: &str, inner: &str) -> Name {
    smol_str::format_smolstr!("{outer}{INSIDE}{inner}")
}

/// Whether this kind of node gives its pin `value` unchanged.
pub fn is_passthrough(kind: &str) -> bool {
    matches!(kind, REROUTE | PARAMETER | GROUP_OUTPUT)
}

/// A kind of node that is not built in.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub body: Body,
    /// `None` for one that is saved in the look's own file.
    pub file: Option<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Group(Arc<Look>),
    Node(Code),
    /// Its file could not be read.
    Broken(Problem),
}

impl Kind {
    pub fn own_group(group: Look) -> Self {
        Self { body: Body::Group(Arc::new(group)), file: None }
    }

    pub fn group(&self) -> Option<&Look> {
        if let Body::Group(group) = &self.body { Some(group) } else { None }
    }
}

/// A look's own kinds, which win over the library's.
#[derive(Clone, Copy)]
pub struct Kinds<'a> {
    pub own: &'a BTreeMap<Name, Kind>,
    pub library: &'a Library,
}

impl<'a> Kinds<'a> {
    pub fn of(look: &'a Look, library: &'a Library) -> Self {
        Self { own: &look.kinds, library }
    }

    pub fn group(self, id: &str) -> Option<&'a Look> {
        self.own.get(id)?.group()
    }

    /// The definition of any node but a group.
    pub fn shader(self, node: &'a Node) -> Option<&'a Arc<Definition>> {
        match (&node.code, self.own.get(&node.kind)) {
            (Some(code), _) | (_, Some(Kind { body: Body::Node(code), .. })) => code.definition().ok(),
            (_, Some(_)) => None,
            (None, None) => self.library.get(&node.kind),
        }
    }

    /// A group's is made anew on each call, and only tells its pins.
    pub fn definition(self, node: &Node) -> Option<Arc<Definition>> {
        match self.group(&node.kind) {
            Some(group) => Some(Arc::new(self.describe(&node.kind, group))),
            None => self.shader(node).cloned(),
        }
    }

    /// Why a node that is no group has no definition.
    pub fn why_missing(self, node: &Node) -> String {
        let fault = |code: &Code| code.definition().err().cloned().unwrap_or_else(|| Problem::new(""));
        match (&node.code, self.own.get(&node.kind)) {
            (Some(code), _) => fault(code).to_string(),
            (_, Some(Kind { body: Body::Node(code), file })) => fault(code)
                .in_file(file.as_ref().map_or(node.kind.to_string(), Source::to_string))
                .to_string(),
            (_, Some(Kind { body: Body::Broken(problem), .. })) => problem.to_string(),
            _ => match self.misspelt_among(&node.kind, self.own.keys()) {
                Some(problem) => problem.message,
                None => self.library.why_missing(&node.kind),
            },
        }
    }

    /// The problem with an id that the library lacks, if one of `ids` is likelier meant than any of the library's.
    pub(super) fn misspelt_among<'b>(self, id: &str, ids: impl Iterator<Item = &'b Name>) -> Option<Problem> {
        let own = likely_meant(id, ids.map(Name::as_str)).filter(|_| self.library.text(id).is_none())?;
        let is_likelier = likely_meant(id, self.library.ids().into_iter().chain([own])) == Some(own);
        is_likelier.then(|| Problem::new(format!("unknown kind of node {id:?}; did you mean {own:?}?")))
    }

    /// A node's title, if its name is a random one.
    pub fn title_beside(self, name: &str, node: &Node) -> Option<String> {
        is_random_name(name, &node.kind).then(|| Some(self.definition(node)?.title.clone()))?
    }

    /// A node's name in quotes, and that title.
    pub fn label(self, name: &str, node: &Node) -> String {
        self.title_beside(name, node)
            .map_or_else(|| format!("{name:?}"), |title| format!("{name:?} ({title})"))
    }

    /// These ids, and those of all nodes inside the groups among them.
    pub fn used_by(self, ids: impl IntoIterator<Item = &'a Name>) -> BTreeSet<&'a Name> {
        let (mut used, mut pending) = (BTreeSet::new(), Vec::from_iter(ids));
        while let Some(id) = pending.pop() {
            if used.insert(id) {
                pending.extend(
                    self.group(id).iter().flat_map(|group| group.nodes.values()).map(|node| &node.kind),
                );
            }
        }
        used
    }

    /// The first pin that a parameter feeds, also through groups. It knows the options and a texture's settings.
    pub fn pin_using(self, graph: &'a Look, parameter: &'a Name) -> Option<&'a InputPin> {
        let mut place = (graph, parameter);
        // Groups can contain each other in a typed file.
        for _ in 0..=self.own.len() {
            let is_use = |input: &Input| matches!(input, Input::Parameter(used) if used == place.1);
            let (node, pin, _) = place.0.inputs().find(|(_, _, input)| is_use(input))?;
            let node = &place.0.nodes[node];
            match self.group(&node.kind) {
                Some(group) => place = (group, pin),
                None => return self.shader(node)?.input(pin),
            }
        }
        None
    }

    fn describe(self, id: &Name, group: &'a Look) -> Definition {
        let inputs = group.parameters.iter().map(|(name, parameter)| {
            let fed = self.pin_using(group, name);
            let value = match (&parameter.value, fed) {
                (crate::value::Value::Texture(own), Some(fed)) => {
                    crate::value::Value::Texture(fed.complete(own).into())
                }
                (value, _) => value.clone(),
            };
            InputPin {
                name: name.clone(),
                ty: Some(value.ty()),
                default: PinDefault::Value(value),
                range: parameter.range.or(fed.and_then(|fed| fed.range)),
                options: fed.map(|fed| fed.options.clone()).unwrap_or_default(),
                neutral: [1.0; 4],
                reading: None,
                help: fed.map(|fed| fed.help.clone()).unwrap_or_default(),
            }
        });
        let output = |name: &Name| OutputPin {
            name: name.clone(),
            ty: Type::Generic,
            help: group.nodes[name].note.clone(),
        };
        Definition {
            id: id.clone(),
            category: "group".into(),
            title: id.rsplit(INSIDE).next().unwrap_or(id).replace('_', " "),
            help: group.description.clone(),
            inputs: inputs.collect(),
            outputs: group.outputs().into_iter().map(output).collect(),
            ..Definition::default()
        }
    }
}

impl Look {
    /// Adds the title of the problem's node, if its name is a random one.
    pub fn titled(&self, problem: Problem) -> Problem {
        let node = problem.place.node().and_then(|path| self.follow(path).pop());
        let title =
            node.and_then(|(name, node)| Kinds::of(self, Library::builtin()).title_beside(name, node));
        Problem { title: title.map(Into::into), ..problem }
    }

    /// A group's output pins, from top to bottom.
    pub fn outputs(&self) -> Vec<&Name> {
        let outputs = self.nodes.iter().filter(|(_, node)| node.kind == GROUP_OUTPUT);
        let mut names: Vec<&Name> = outputs.map(|(name, _)| name).collect();
        names.sort_by_key(|name| self.layout.get(*name).map(|[_, y]| y));
        names
    }

    /// The output that has this name, or else had it.
    pub fn output_known_as(&self, name: &str) -> Option<&Name> {
        let is_output = |(_, node): &(&Name, &Node)| node.kind == GROUP_OUTPUT;
        let former = || {
            self.nodes
                .iter()
                .filter(is_output)
                .find(|(_, node)| node.former_names.iter().any(|old| old == name))
        };
        self.nodes.get_key_value(name).filter(is_output).or_else(former).map(|(name, _)| name)
    }

    /// The nodes along a path such as `rim › mix`, from this graph inwards, as far as they exist.
    pub fn follow<'a>(&'a self, mut path: &str) -> Vec<(&'a Name, &'a Node)> {
        let (mut nodes, mut graph) = (Vec::new(), Some(self));
        while let Some(within) = graph {
            let (name, rest) =
                path.split_once(INSIDE).filter(|_| !within.nodes.contains_key(path)).unwrap_or((path, ""));
            let Some(found) = within.nodes.get_key_value(name) else { break };
            nodes.push(found);
            (graph, path) =
                (self.kinds.get(&found.1.kind).and_then(Kind::group).filter(|_| !rest.is_empty()), rest);
        }
        nodes
    }
}

impl Node {
    /// The pin whose input goes straight to an output while the node is bypassed: the first wired one of the
    /// output's type, else the first of that type with a parameter or a maths node's first, else the first wired one.
    pub fn passed_pin<'a>(&self, definition: &'a Definition, output: &OutputPin) -> Option<&'a InputPin> {
        let rank = |pin: &InputPin, ty: Type| match (self.inputs.get(&pin.name), ty == output.ty) {
            (Some(Input::Wire(..)), true) => Some(0),
            (Some(Input::Parameter(_)), true) => Some(1),
            // Set or not, since a save spells out the defaults.
            (_, true) if ty == Type::Generic => Some(1),
            (Some(Input::Wire(..)), false) => Some(2),
            _ => None,
        };
        let ranked = definition.settable_inputs().filter_map(|(pin, ty)| Some((rank(pin, ty)?, pin)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, pin)| pin)
    }

    /// That pin's name, and its input or else its default.
    pub fn passed_input(&self, definition: &Definition, output: &OutputPin) -> Option<(Name, Input)> {
        let pin = self.passed_pin(definition, output)?;
        let default = || pin.default_value().cloned().map(Input::Value);
        Some((pin.name.clone(), self.inputs.get(&pin.name).cloned().or_else(default)?))
    }

    /// Moves the inputs of this use of a group to the names that its pins have now.
    pub fn follow_pins_of(&mut self, group: &Look) {
        for (pin, input) in std::mem::take(&mut self.inputs) {
            match group.parameter_known_as(&pin) {
                Some(current) if *current != pin => _ = self.inputs.entry(current.clone()).or_insert(input),
                _ => _ = self.inputs.insert(pin, input),
            }
        }
    }
}
