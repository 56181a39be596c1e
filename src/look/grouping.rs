//! Making a group of some nodes, taking one apart, and keeping its uses in step with its pins.

use std::collections::{BTreeMap, BTreeSet};

use super::{GROUP_OUTPUT, Input, Kind, Kinds, Look, Node, PARAMETER, Parameter, REROUTE};
use crate::document::{Name, free_name};
use crate::library::Library;
use crate::value::{Type, Value};

/// From the nodes to the pins' nodes on either side, and from one of those to the next.
const SPACING: [i32; 2] = [280, 120];

impl Look {
    /// Moves nodes into a new group called `id`, and returns the name of the node that takes their place. Outputs
    /// stay outside. `type_of` tells what a node's output carries.
    pub fn make_group(
        &mut self,
        selected: &BTreeSet<Name>,
        id: &Name,
        library: &Library,
        type_of: impl Fn(&str, &str) -> Type,
    ) -> Option<Name> {
        let kinds = Kinds::of(self, library);
        let is_output = |node: &Node| {
            node.kind == GROUP_OUTPUT || kinds.shader(node).is_some_and(|own| own.output_kind.is_some())
        };
        let members: BTreeSet<Name> = selected
            .iter()
            .filter(|name| self.nodes.get(*name).is_some_and(|node| !is_output(node)))
            .cloned()
            .collect();
        let mut group = Self {
            is_group: true,
            kinds: BTreeMap::new(),
            ..self.fragment(&members, &BTreeSet::new(), library)
        };
        if members.is_empty() {
            return None;
        }
        let corners = || group.layout.values().copied().chain(group.layout.is_empty().then_some([0; 2]));
        let [left, top] = corners().reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])?;
        let right = corners().map(|[x, _]| x).max()?;
        let middle = [left.midpoint(right), corners().map(|[_, y]| y).max()?.midpoint(top)];

        let mut instance = Node::new(id, []);
        for (name, parameter) in &mut group.parameters {
            *parameter = Parameter { range: parameter.range, ..parameter.value.clone().into() };
            instance.inputs.insert(name.clone(), Input::Parameter(name.clone()));
        }
        let (mut entries, mut exits) = (BTreeMap::<(&Name, &Name), Name>::new(), BTreeMap::new());
        for (node, pin, input) in self.inputs() {
            let Input::Wire(from, output) = input else { continue };
            if members.contains(node) && !members.contains(from) {
                let position = [left - SPACING[0], top + SPACING[1] * entries.len() as i32];
                let entry = entries.entry((from, output)).or_insert_with(|| {
                    let default = Value::Float(0.0).converted(type_of(from, output));
                    let name = group.add_parameter(&pin_label(self, from, output, pin), default.into());
                    instance.inputs.insert(name.clone(), input.clone());
                    group.add_node(Node::new(PARAMETER, [("value", Input::Parameter(name))]), position)
                });
                group.set_input(node, pin, Some(Input::wire(entry, "out")));
            } else if members.contains(from) && !members.contains(node) {
                exits.insert((from.clone(), output.clone()), Name::default());
            }
        }
        if exits.is_empty() {
            let fed: BTreeSet<&Name> = group.nodes.values().flat_map(Node::sources).collect();
            let ends = members.iter().filter(|name| !fed.contains(name));
            let first_output = |name: &Name| {
                Some((name.clone(), kinds.definition(&self.nodes[name])?.outputs.first()?.name.clone()))
            };
            exits.extend(ends.filter_map(first_output).map(|exit| (exit, Name::default())));
        }
        for (index, ((from, output), name)) in exits.iter_mut().enumerate() {
            let position = [right + SPACING[0], top + SPACING[1] * index as i32];
            *name = group.add_node(Node::new(GROUP_OUTPUT, [("value", Input::wire(from, output))]), position);
        }

        self.kinds.insert(id.clone(), Kind::own_group(group));
        let name = self.add_node(instance, middle);
        self.change_inputs(|input| match input {
            Input::Wire(from, output) => {
                exits.get(&(from.clone(), output.clone())).map(|exit| Some(Input::wire(&name, exit)))
            }
            _ => None,
        });
        self.remove_nodes(&members);
        Some(name)
    }

    /// Puts a copy of a group's nodes in place of this use of it, and returns their names.
    pub fn ungroup(&mut self, name: &Name, library: &Library) -> Vec<Name> {
        let Some(mut instance) = self.nodes.get(name).cloned() else { return Vec::new() };
        let Some(group) = Kinds::of(self, library).group(&instance.kind).cloned() else { return Vec::new() };
        instance.follow_pins_of(&group);
        let (nodes, frames) = (group.nodes.keys().cloned().collect(), group.frames.keys().cloned().collect());
        let mut inner =
            Self { kinds: self.kinds.clone(), ..group.clone() }.fragment(&nodes, &frames, library);
        inner.parameters.clear();
        let ends: Vec<&Name> = group
            .nodes
            .iter()
            .filter(|(_, node)| [PARAMETER, GROUP_OUTPUT].contains(&&*node.kind))
            .map(|(name, _)| name)
            .collect();
        for (_, node) in inner.nodes.iter_mut().filter(|(name, _)| ends.contains(name)) {
            node.kind = REROUTE.into();
        }
        let kept = || group.layout.iter().filter(|(name, _)| !ends.contains(name)).map(|(_, at)| *at);
        let at = self.layout.get(name).copied().unwrap_or_default();
        let shift = [0, 1].map(|axis| {
            let [low, high] = [kept().map(|own| own[axis]).min(), kept().map(|own| own[axis]).max()];
            at[axis] - low.unwrap_or(0).midpoint(high.unwrap_or(0))
        });

        let (names, _) = self.paste(inner, shift);
        for (node, pin, input) in group.inputs() {
            if let Input::Parameter(parameter) = input {
                let default = || group.parameters.get(parameter).map(|own| own.value.clone().into());
                self.set_input(&names[node], pin, instance.inputs.get(parameter).cloned().or_else(default));
            }
        }
        self.change_inputs(|input| match input {
            Input::Wire(from, pin) if from == name => Some(group.output_known_as(pin).map(|exit| {
                // A bypassed one is dissolved below.
                if instance.is_bypassed { Input::wire(name, exit) } else { Input::wire(&names[exit], "out") }
            })),
            _ => None,
        });
        self.nodes.entry(name.clone()).and_modify(|node| node.follow_pins_of(&group));
        self.dissolve(&ends.iter().map(|end| names[*end].clone()).chain([name.clone()]).collect(), library);
        names.into_values().filter(|name| self.nodes.contains_key(name)).collect()
    }

    /// Moves inputs and wires to the names that the pins of groups have now. Those on pins that the group `pruned`
    /// no longer has are removed.
    pub fn follow_pins(&mut self, pruned: Option<&Name>) {
        let kinds = self.kinds.clone();
        self.change_own_graphs(|graph| {
            let mut instances = BTreeMap::new();
            for (name, node) in &mut graph.nodes {
                let Some(group) = kinds.get(&node.kind).and_then(Kind::group) else { continue };
                let is_pruned = Some(&node.kind) == pruned;
                node.follow_pins_of(group);
                node.inputs.retain(|pin, _| !is_pruned || group.parameters.contains_key(pin));
                instances.insert(name.clone(), (group, is_pruned));
            }
            graph.change_inputs(|input| {
                let Input::Wire(from, pin) = input else { return None };
                let (group, is_pruned) = instances.get(from)?;
                group
                    .output_known_as(pin)
                    .map(|current| Some(Input::wire(from, current)))
                    .or(is_pruned.then_some(None))
            });
        });
    }

    /// An id for a new group that hides no other kind of node.
    pub fn free_kind_id(&self, wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
        free_name(wanted, '_', |id| {
            self.kinds.contains_key(id) || Library::builtin().text(id).is_some() || is_taken(id)
        })
    }
}

/// What to call the group's pin for a wire: after its source if the artist named that, else after the pin it feeds.
fn pin_label(look: &Look, from: &Name, output: &str, pin: &str) -> String {
    let is_named = look.nodes.get(from).is_some_and(|node| !from.starts_with(node.kind.as_str()));
    let words = if output != "out" {
        output
    } else if is_named {
        from
    } else {
        pin
    }
    .replace('_', " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
