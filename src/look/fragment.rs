//! Copying nodes out of a graph and into one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Body, GROUP_OUTPUT, INSIDE, Input, Kind, Kinds, Look};
use crate::document::{Name, free_name, unique_name};
use crate::library::Library;

impl Look {
    /// A look of these nodes and frames, with the wires among them and the parameters and own groups that they use.
    pub fn fragment(&self, nodes: &BTreeSet<Name>, frames: &BTreeSet<Name>, library: &Library) -> Self {
        let mut part = Self { kinds: BTreeMap::new(), parent: None, is_packed: false, ..self.clone() };
        part.remove_nodes(&self.nodes.keys().filter(|name| !nodes.contains(*name)).cloned().collect());
        part.frames.retain(|name, _| frames.contains(name));
        let used: BTreeSet<Name> = part.used_parameters().cloned().collect();
        part.parameters.retain(|name, _| used.contains(name));
        // One that is private to a group's file has no file of its own to be found by.
        let is_held = |id: &Name, kind: &Kind| kind.file.is_none() || id.contains(INSIDE);
        let held = self.kinds.iter().filter(|(id, kind)| is_held(id, kind));
        let held = held.map(|(id, kind)| (id.clone(), Kind { file: None, ..kind.clone() })).collect();
        let used = Kinds { own: &held, library }.used_by(part.nodes.values().map(|node| &node.kind));
        part.kinds = used.into_iter().filter_map(|id| Some((id.clone(), held.get(id)?.clone()))).collect();
        // Under its own id, the copy would hide the original from the group in that file.
        for (id, _) in self.kinds.iter().filter(|(id, kind)| kind.file.is_some() && id.contains(INSIDE)) {
            let new = part.free_kind_id(&id.replace(INSIDE, "_"), |_| false);
            part.rename_kind(id, &new);
        }
        Self {
            is_group: false,
            description: String::new(),
            state: Default::default(),
            faults: Vec::new(),
            ..part
        }
    }

    pub(super) fn used_parameters(&self) -> impl Iterator<Item = &Name> {
        self.inputs()
            .filter_map(|(_, _, input)| if let Input::Parameter(name) = input { Some(name) } else { None })
    }

    /// Adds the fragment's nodes and frames, moved by `shift`, and returns their new names. It shares this look's
    /// parameters and groups only where they are the same.
    pub fn paste(&mut self, mut fragment: Self, shift: [i32; 2]) -> (BTreeMap<Name, Name>, Vec<Name>) {
        self.adopt_kinds(&mut fragment);
        let mut parameters = BTreeMap::new();
        for (name, mut parameter) in std::mem::take(&mut fragment.parameters) {
            let is_same = |own: &super::Parameter| {
                own.shared == parameter.shared && (own.shared.is_some() || own.value == parameter.value)
            };
            if !self.parameters.get(&name).is_some_and(is_same) {
                parameter.former_names.clear();
                parameters.insert(name.clone(), self.add_parameter(&name, parameter));
            }
        }
        let (mut names, mut taken) = (BTreeMap::new(), BTreeSet::<Name>::new());
        for (name, node) in &fragment.nodes {
            let is_taken = |name: &str| self.nodes.contains_key(name) || taken.contains(name);
            let stem = if name.starts_with(node.kind.as_str()) { &node.kind } else { name };
            let new = match node.kind == GROUP_OUTPUT {
                true => free_name(name, '_', is_taken),
                false if is_taken(name) => unique_name(stem, is_taken),
                false => name.clone(),
            };
            taken.insert(new.clone());
            names.insert(name.clone(), new);
        }
        fragment.change_inputs(|input| match input {
            Input::Wire(from, pin) => Some(names.get(from).map(|from| Input::wire(from, pin))),
            Input::Parameter(name) => parameters.get(name).map(|name| Some(Input::Parameter(name.clone()))),
            _ => None,
        });
        let moved = |at: [i32; 2]| [0, 1].map(|axis| at[axis].saturating_add(shift[axis]));
        for (name, mut node) in fragment.nodes {
            node.former_names.clear();
            self.put_node(names[&name].clone(), node, fragment.layout.get(&name).copied().map(moved));
        }
        let frames = fragment.frames.into_values();
        (names, frames.map(|frame| self.add_frame(super::Frame { at: moved(frame.at), ..frame })).collect())
    }

    pub fn add_frame(&mut self, frame: super::Frame) -> Name {
        let name = unique_name("frame", |name| self.frames.contains_key(name));
        self.frames.insert(name.clone(), frame);
        name
    }

    /// Takes in the other's own kinds. One whose id means something else here gets another.
    fn adopt_kinds(&mut self, other: &mut Self) {
        let is_same = |a: &Kind, b: &Kind| match (&a.body, &b.body) {
            (Body::Group(a), Body::Group(b)) => a.has_same_logic_as(b),
            (a, b) => a == b,
        };
        // A new id changes the groups that use it, which may then differ too.
        while let Some(id) = other
            .kinds
            .iter()
            .find(|(id, kind)| self.kinds.get(*id).is_some_and(|own| !is_same(own, kind)))
            .map(|(id, _)| id.clone())
        {
            let new = free_name(&id, '_', |id| self.kinds.contains_key(id) || other.kinds.contains_key(id));
            other.rename_kind(&id, &new);
        }
        for (id, kind) in std::mem::take(&mut other.kinds) {
            self.kinds.entry(id).or_insert(kind);
        }
    }

    /// Whether both work out the same, given that a saved copy spells out the values that this one leaves out.
    fn has_same_logic_as(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|look| look.with_defaults(Library::builtin()));
        (own.parameters, own.nodes) == (other.parameters, other.nodes)
    }

    /// As [`Self::rename_kind`]. The uses that were named after it are named after the new id.
    pub fn rename_group(&mut self, old: &Name, new: &Name) {
        self.rename_kind(old, new);
        self.change_own_graphs(|graph| {
            let uses = graph.nodes.iter().filter(|(_, node)| node.kind == *new);
            let named: Vec<(Name, Name)> = uses
                .filter_map(|(name, _)| {
                    Some((name.clone(), format!("{new}_{}", name.strip_prefix(&format!("{old}_"))?).into()))
                })
                .collect();
            for (name, renamed) in named {
                if !graph.nodes.contains_key(&renamed) {
                    graph.rename_node(&name, &renamed);
                }
            }
        });
    }

    /// Gives one of its own kinds another id, which must be free.
    pub fn rename_kind(&mut self, old: &Name, new: &Name) {
        let kind = self.kinds.remove(old);
        self.kinds.extend(kind.map(|kind| (new.clone(), kind)));
        self.change_own_graphs(|graph| {
            graph.nodes.values_mut().filter(|node| node.kind == *old).for_each(|node| node.kind = new.clone())
        });
    }
}
