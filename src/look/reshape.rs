//! Changes to a graph that take several steps. [`Look::edits_to`] makes one step of undo of them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{GROUP_OUTPUT, Input, Kinds, Look, Node, Parameter};
use crate::document::{Name, free_name, unique_name};
use crate::library::{Code, Definition, Library};

impl Look {
    /// Adds a node under a free name, which it returns.
    pub fn add_node(&mut self, node: Node, position: [i32; 2]) -> Name {
        let name = match node.kind.as_str() {
            GROUP_OUTPUT => free_name("out", '_', |name| {
                self.nodes.contains_key(name) || self.output_known_as(name).is_some()
            }),
            kind => unique_name(&kind.replace(super::INSIDE, "_"), |name| self.nodes.contains_key(name)),
        };
        self.put_node(name.clone(), node, Some(position));
        name
    }

    pub(super) fn put_node(&mut self, name: Name, node: Node, position: Option<[i32; 2]>) {
        self.layout.extend(position.map(|position| (name.clone(), position)));
        self.nodes.insert(name, node);
    }

    pub fn set_input(&mut self, node: &str, pin: &str, input: Option<Input>) {
        let Some(node) = self.nodes.get_mut(node) else { return };
        match input {
            Some(input) => node.inputs.insert(pin.into(), input),
            None => node.inputs.remove(pin),
        };
    }

    /// Replaces each input for which `change` gives something. `Some(None)` leaves the pin to its default.
    pub(super) fn change_inputs(&mut self, mut change: impl FnMut(&Input) -> Option<Option<Input>>) {
        for node in self.nodes.values_mut() {
            node.inputs
                .retain(|_, input| change(input).is_none_or(|new| new.map(|new| *input = new).is_some()));
        }
    }

    /// Removes nodes with the wires that leave them.
    pub fn remove_nodes(&mut self, doomed: &BTreeSet<Name>) {
        self.nodes.retain(|name, _| !doomed.contains(name));
        self.layout.retain(|name, _| !doomed.contains(name));
        self.change_inputs(|input| {
            matches!(input, Input::Wire(from, _) if doomed.contains(from)).then_some(None)
        });
    }

    /// Removes nodes, and gives what they fed the inputs that a bypass would pass on.
    pub fn dissolve(&mut self, doomed: &BTreeSet<Name>, library: &Library) {
        let mut passed: FxHashMap<(Name, Name), Input> = FxHashMap::default();
        for (name, node) in self.nodes.iter().filter(|(name, _)| doomed.contains(*name)) {
            let Some(definition) = Kinds::of(self, library).definition(node) else { continue };
            for output in &definition.outputs {
                let input = node.passed_input(&definition, output).map(|(_, input)| input);
                passed.extend(input.map(|input| ((name.clone(), output.name.clone()), input)));
            }
        }
        let next = |input: &&Input| match input {
            Input::Wire(from, pin) => passed.get(&(from.clone(), pin.clone())),
            _ => None,
        };
        // They can form a cycle.
        self.change_inputs(|input| {
            std::iter::successors(next(&input), next).take(passed.len()).last().map(|last| Some(last.clone()))
        });
        self.remove_nodes(doomed);
    }

    /// Its wires follow it. The new name must be free.
    pub fn rename_node(&mut self, old: &Name, new: &Name) {
        let Some(mut node) = self.nodes.remove(old) else { return };
        if node.kind == GROUP_OUTPUT {
            remember(&mut node.former_names, old, new);
        }
        let position = self.layout.remove(old);
        self.put_node(new.clone(), node, position);
        self.change_inputs(|input| match input {
            Input::Wire(from, pin) if from == old => Some(Some(Input::wire(new, pin))),
            _ => None,
        });
    }

    /// Gives a code node other text. Where the pins differ from those of `before`, a renamed one keeps its input
    /// and its wires, and a removed one loses them.
    pub fn set_code(&mut self, name: &Name, code: Code, before: Option<&Definition>) {
        let Some(node) = self.nodes.get_mut(name) else { return };
        node.code = Some(code.clone());
        let Some((before, after)) = before.zip(code.definition().ok()) else { return };
        let inputs = |own: &Definition| own.settable_inputs().map(|(pin, _)| pin.name.clone()).collect();
        for (old, new) in renamed(inputs(before), inputs(after)) {
            let input = node.inputs.remove(&old);
            node.inputs.extend(new.zip(input));
        }
        let outputs = |own: &Definition| own.outputs.iter().map(|pin| pin.name.clone()).collect();
        let outputs = renamed(outputs(before), outputs(after));
        self.change_inputs(|input| match input {
            Input::Wire(from, pin) if from == name => {
                Some(outputs.get(pin)?.as_ref().map(|new| Input::wire(from, new)))
            }
            _ => None,
        });
    }

    /// Adds a parameter, called `wanted` if that name is free, and returns its name.
    pub fn add_parameter(&mut self, wanted: &str, parameter: Parameter) -> Name {
        let name = free_name(wanted, ' ', |name| self.parameter_known_as(name).is_some());
        self.parameters.insert(name.clone(), parameter);
        name
    }

    /// Replaces a parameter in place. The pins that use it follow it to its new name.
    pub fn redefine_parameter(&mut self, old: &Name, new: &Name, mut parameter: Parameter) {
        let Some((index, ..)) = self.parameters.shift_remove_full(old) else { return };
        if old != new {
            remember(&mut parameter.former_names, old, new);
            self.replace_uses(old, &Input::Parameter(new.clone()));
        }
        self.parameters.shift_insert(index, new.clone(), parameter);
    }

    /// The pins that used it keep its value, so the picture stays the same.
    pub fn remove_parameter(&mut self, name: &Name) {
        if let Some(removed) = self.parameters.shift_remove(name) {
            self.replace_uses(name, &Input::Value(removed.value));
        }
    }

    fn replace_uses(&mut self, parameter: &Name, replacement: &Input) {
        self.change_inputs(|input| {
            matches!(input, Input::Parameter(used) if used == parameter).then(|| Some(replacement.clone()))
        });
    }

    /// Where a rename was taken back, the name that `old` had for a pin still leads to it.
    pub fn answer_to_names_of(&mut self, old: &Self) {
        for (name, parameter) in &old.parameters {
            let current =
                parameter.former_names.iter().find_map(|former| self.parameter_known_as(former)).cloned();
            if let Some(current) = current.filter(|_| self.parameter_known_as(name).is_none()) {
                self.parameters[&current].former_names.push(name.clone());
            }
        }
        for name in old.outputs() {
            let current =
                old.nodes[name].former_names.iter().find_map(|former| self.output_known_as(former)).cloned();
            if let Some(current) = current.filter(|_| self.output_known_as(name).is_none()) {
                self.nodes.entry(current).and_modify(|node| node.former_names.push(name.clone()));
            }
        }
    }

    /// Drops the former names that were never in `saved`, since no other file can use them.
    pub fn forget_names_not_in(&mut self, saved: &Self) {
        for parameter in self.parameters.values_mut() {
            parameter.former_names.retain(|name| saved.parameter_known_as(name).is_some());
        }
        for node in self.nodes.values_mut() {
            node.former_names.retain(|name| saved.output_known_as(name).is_some());
        }
    }
}

fn remember(former_names: &mut Vec<Name>, old: &Name, new: &Name) {
    former_names.retain(|name| name != new && name != old);
    former_names.push(old.clone());
}

/// For each name that has gone, the new one that stands at its place, if any does.
fn renamed(before: Vec<Name>, after: Vec<Name>) -> FxHashMap<Name, Option<Name>> {
    let gone = before.iter().enumerate().filter(|(_, name)| !after.contains(name));
    gone.map(|(at, name)| (name.clone(), after.get(at).filter(|new| !before.contains(new)).cloned()))
        .collect()
}
