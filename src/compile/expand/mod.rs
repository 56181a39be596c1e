//! Writes out each use of a group, and leads wires past reroutes and bypassed nodes.
//!
//! A node inside a group is named by its path, such as `rim › mix`. Reroutes stay in the graph, so that they can
//! be shown, but feed nothing.

mod size;

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::graph::MOST_PROBLEMS;
use crate::document::{Name, Place, Problem, suggest};
use crate::look::{Input, Kinds, Look, MOST_NODES, Node, REROUTE, inside, is_passthrough};
use crate::value::Value;

/// A node and one of its pins.
type Pin = (Name, Name);

pub struct Expanded<'a> {
    pub look: Cow<'a, Look>,
    /// For a value that was typed elsewhere than on this pin, the node and pin that it was typed on, by the names
    /// that they have in their own graph. That of a group's default is its parameter and no pin.
    pub origins: FxHashMap<Pin, Pin>,
}

pub fn expand<'a>(look: &'a Look, kinds: Kinds<'a>, problems: &mut Vec<Problem>) -> Expanded<'a> {
    problems.extend(look.faults.iter().cloned());
    let as_it_is = Expanded { look: Cow::Borrowed(look), origins: FxHashMap::default() };
    if look.nodes.len() > MOST_NODES {
        problems
            .push(Problem::new(format!("it has {} nodes, and the limit is {MOST_NODES}", look.nodes.len())));
    }
    if !look
        .nodes
        .values()
        .any(|node| node.is_bypassed || is_passthrough(&node.kind) || kinds.group(&node.kind).is_some())
    {
        return as_it_is;
    }
    let mut flat = Look { parameters: look.parameters.clone(), state: look.state, ..Look::default() };
    let mut expander = Expander {
        kinds,
        flat: &mut flat,
        origins: FxHashMap::default(),
        hollow: FxHashMap::default(),
        problems,
    };
    match size::check(look, kinds) {
        Ok(()) => expander.add_graph(look, None),
        Err(problem) => expander.problems.push(problem),
    }
    expander.lead_into_groups();
    expander.lead_past_reroutes();
    let origins = expander.origins;
    Expanded { look: Cow::Owned(flat), origins }
}

struct Expander<'a, 'b> {
    kinds: Kinds<'a>,
    flat: &'b mut Look,
    origins: FxHashMap<Pin, Pin>,
    /// The groups' nodes and the bypassed ones. Each of their outputs is a node inside them.
    hollow: FxHashMap<Name, Option<&'a Look>>,
    problems: &'b mut Vec<Problem>,
}

/// One use of a group: its path, and what is on each of its pins, with the origin of that.
struct Use<'a>(Name, FxHashMap<&'a Name, (Input, Pin)>);

impl<'a> Expander<'a, '_> {
    fn add_graph(&mut self, graph: &'a Look, used: Option<&Use<'a>>) {
        let full = |name: &Name| used.map_or_else(|| name.clone(), |Use(path, _)| inside(path, name));
        for (name, node) in &graph.nodes {
            let outer = |pin: &Name, input: &Input| match (input, used) {
                (Input::Parameter(parameter), Some(Use(_, pins))) => {
                    pins.get(parameter).cloned().unwrap_or_else(|| {
                        let hint = suggest(parameter, graph.parameters.keys().map(Name::as_str));
                        let reason = format!("the group has no parameter {parameter:?}{hint}");
                        (Input::Unreadable { text: String::new(), reason }, Pin::default())
                    })
                }
                (Input::Wire(from, output), _) => (Input::Wire(full(from), output.clone()), Pin::default()),
                _ => (input.clone(), (name.clone(), pin.clone())),
            };
            let inputs = node.inputs.iter().map(|(pin, input)| (pin.clone(), outer(pin, input)));
            if let Some(definition) = node.is_bypassed.then(|| self.kinds.definition(node)).flatten() {
                let (group, mut node) = (self.kinds.group(&node.kind), node.clone());
                group.inspect(|group| node.follow_pins_of(group));
                for output in &definition.outputs {
                    let passed = node.passed_input(&definition, output);
                    self.add_node(
                        inside(&full(name), &output.name),
                        Node::new(REROUTE, []),
                        passed.map(|(pin, input)| ("value".into(), outer(&pin, &input))),
                    );
                }
                self.hollow.insert(full(name), group);
            } else if let Some(group) = self.kinds.group(&node.kind) {
                let used = self.bind(full(name), group, inputs);
                self.add_graph(group, Some(&used));
                self.hollow.insert(used.0, Some(group));
            } else {
                let unwired = is_passthrough(&node.kind).then(|| ("value", Value::Float(0.0).into()));
                self.add_node(
                    full(name),
                    Node { code: node.code.clone(), ..Node::new(&node.kind, unwired) },
                    inputs,
                );
            }
        }
    }

    fn add_node(
        &mut self,
        name: Name,
        mut node: Node,
        inputs: impl IntoIterator<Item = (Name, (Input, Pin))>,
    ) {
        for (pin, (input, origin)) in inputs {
            if matches!(input, Input::Value(_)) && (&origin.0, &origin.1) != (&name, &pin) {
                self.origins.insert((name.clone(), pin.clone()), origin);
            }
            node.inputs.insert(pin, input);
        }
        if self.flat.nodes.insert(name.clone(), node).is_some() {
            self.report(Place::Node(name), || "a node inside a group has this name too".into());
        }
    }

    fn bind(
        &mut self,
        path: Name,
        group: &'a Look,
        inputs: impl Iterator<Item = (Name, (Input, Pin))>,
    ) -> Use<'a> {
        let defaults = group
            .parameters
            .iter()
            .map(|(name, own)| (name, (own.value.clone().into(), (name.clone(), Name::default()))));
        let mut pins: FxHashMap<_, _> = defaults.collect();
        for (pin, given) in inputs {
            let place = Place::Pin(path.clone(), pin.clone());
            let Some(name) = group.parameter_known_as(&pin) else {
                self.report(place, || {
                    format!(
                        "the group has no such input{}",
                        suggest(&pin, group.parameters.keys().map(Name::as_str))
                    )
                });
                continue;
            };
            let wanted = group.parameters[name].value.ty();
            match &given.0 {
                Input::Wire(..) if !wanted.is_numeric() => {
                    self.report(place, || format!("it takes a {}, not a wire", wanted.label()))
                }
                Input::Value(value) if !wanted.accepts(value.ty()) => self
                    .report(place, || format!("it takes a {}, not a {}", wanted.label(), value.ty().label())),
                Input::Unreadable { reason, .. } => self.report(place, || reason.clone()),
                _ => _ = pins.insert(name, given),
            }
        }
        Use(path, pins)
    }

    fn report(&mut self, place: Place, message: impl FnOnce() -> String) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(Problem::at(place, message()));
        }
    }

    fn lead_into_groups(&mut self) {
        let (mut changes, mut mistakes) = (Vec::new(), 0);
        for (node, pin, input) in self.flat.inputs() {
            if let Input::Wire(from, output) = input
                && let Some(group) = self.hollow.get(from)
            {
                let current = group.map_or(Some(output), |group| group.output_known_as(output));
                let inner = current
                    .map(|output| inside(from, output))
                    .filter(|inner| self.flat.nodes.contains_key(inner));
                let input = inner.map_or_else(
                    || {
                        mistakes += 1;
                        let outputs = group.filter(|_| mistakes <= MOST_PROBLEMS).map(Look::outputs);
                        let hint = suggest(output, outputs.into_iter().flatten().map(Name::as_str));
                        let reason = format!("node {from:?} has no output {output:?}{hint}");
                        Input::Unreadable { text: String::new(), reason }
                    },
                    |inner| Input::Wire(inner, "out".into()),
                );
                changes.push((node.clone(), pin.clone(), input));
            }
        }
        changes.into_iter().for_each(|(node, pin, input)| self.flat.set_input(&node, &pin, Some(input)));
    }

    fn lead_past_reroutes(&mut self) {
        let nodes = &self.flat.nodes;
        let reroute = |input: Option<&Input>| match input {
            Some(Input::Wire(from, output)) if output == "out" => {
                nodes.get_key_value(from).filter(|(_, node)| is_passthrough(&node.kind))
            }
            _ => None,
        };
        // For each reroute, the first of its chain. `None` in a cycle, which the graph goes on to report.
        let mut firsts: FxHashMap<&Name, Option<&Name>> = FxHashMap::default();
        let mut changes = Vec::new();
        for (node, pin, input) in self.flat.inputs() {
            let (mut chain, mut next) = (Vec::new(), reroute(Some(input)));
            while let Some((name, reroute_node)) = next.filter(|(name, _)| !firsts.contains_key(name)) {
                firsts.insert(name, None);
                chain.push(name);
                next = reroute(reroute_node.inputs.get("value"));
            }
            let first = next.map_or(chain.last().copied(), |(name, _)| firsts[name]);
            firsts.extend(chain.into_iter().map(|name| (name, first)));
            if let Some(first) = first {
                let source = (first.clone(), Name::new_static("value"));
                let origin = self.origins.get(&source).cloned().unwrap_or(source);
                changes.push((
                    (node.clone(), pin.clone()),
                    nodes[first].inputs.get("value").cloned(),
                    origin,
                ));
            }
        }
        for (pin, input, origin) in changes {
            let is_value = matches!(input, Some(Input::Value(_)));
            self.flat.set_input(&pin.0, &pin.1, input);
            self.origins.extend(is_value.then_some((pin, origin)));
        }
    }
}
