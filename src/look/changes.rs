//! What differs between two versions of a look, in words.

use indexmap::IndexSet;

use super::write::input_text;
use super::{Body, Input, Kinds, Look, Node, Parameter};
use crate::document::Source;
use crate::document::ron::one_line;
use crate::library::{Code, Library};
use crate::value::Value;

impl Look {
    /// One line for each change from this linked look to the other, also in what they have from other files.
    /// Positions, notes and thumbnails do not count.
    pub fn changes_to(&self, new: &Self, library: &Library) -> Vec<String> {
        let sides = [self, new].map(|look| {
            let mut look = look.with_defaults(library);
            look.follow_pins(None);
            look
        });
        let mut lines = graph_changes(sides.each_ref(), Kinds::of(new, library));
        let [old_ids, new_ids] = sides
            .each_ref()
            .map(|look| Kinds::of(look, library).used_by(look.nodes.values().map(|node| &node.kind)));
        for id in old_ids.intersection(&new_ids) {
            match sides.each_ref().map(|look| look.kinds.get(*id).map(|kind| &kind.body)) {
                [Some(Body::Group(old)), Some(Body::Group(new))] => {
                    let [old, new] = [old, new].map(|group| group.with_defaults(library));
                    lines.extend(
                        graph_changes([&old, &new], Kinds::of(&sides[1], library))
                            .into_iter()
                            .map(|line| format!("group {id:?}: {line}")),
                    );
                }
                [Some(Body::Node(old)), Some(Body::Node(new))] if has_same_lines(old, new) => {}
                [old, new] if old != new => lines.push(format!("the kind of node {id:?} changed")),
                _ => {}
            }
        }
        lines
    }
}

fn has_same_lines(old: &Code, new: &Code) -> bool {
    let [old, new] = [old, new].map(|code| code.text().lines().filter(|line| !line.trim().is_empty()));
    old.map(str::trim).eq(new.map(str::trim))
}

fn graph_changes([old, new]: [&Look; 2], kinds: Kinds<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    if old.state != new.state {
        lines.push(format!("render state: {} -> {}", one_line(&old.state), one_line(&new.state)));
    }
    for (verb, from, to) in [("removed", new, old), ("added", old, new)] {
        let differing = to.targets.iter().filter(|target| !from.targets.contains(target));
        lines.extend(differing.map(|target| format!("{verb} target {}", one_line(target))));
    }
    let mut old = old.clone();
    for (name, parameter) in old.parameters.clone() {
        match new.parameter_known_as(&name) {
            Some(current) if !old.parameters.contains_key(current) => {
                lines.push(format!("parameter {name:?} is now called {current:?}"));
                old.redefine_parameter(&name, current, parameter);
            }
            _ => {}
        }
    }
    for name in old.parameters.keys().chain(new.parameters.keys()).collect::<IndexSet<_>>() {
        let sides = [&old, new].map(|look| look.parameters.get(name));
        let inputs = sides.map(|own| own.map(|own| Input::Value(own.value.clone())));
        lines.extend(
            input_change(inputs.each_ref().map(Option::as_ref))
                .map(|change| format!("parameter {name:?}: {change}")),
        );
        let settings = |own: &Parameter| (own.is_static, own.range, own.section.clone());
        if let [Some(old), Some(new)] = sides
            && settings(old) != settings(new)
        {
            lines.push(format!("parameter {name:?}: its range, section or static switch changed"));
        }
    }
    for name in old.nodes.keys().chain(new.nodes.keys()).collect::<IndexSet<_>>() {
        match [&old, new].map(|look| look.nodes.get(name)) {
            [Some(old), Some(new)] => node_changes(&kinds.label(name, new), [old, new], &mut lines),
            [Some(node), None] => lines.push(format!("removed node {name:?} ({})", node.kind)),
            [_, node] => lines.extend(node.map(|node| format!("added node {name:?} ({})", node.kind))),
        }
    }
    lines
}

fn node_changes(label: &str, [old, new]: [&Node; 2], lines: &mut Vec<String>) {
    let changes = [
        (old.kind != new.kind).then(|| format!("{} -> {}", old.kind, new.kind)),
        (old.code != new.code).then(|| "its code changed".into()),
        (old.is_bypassed != new.is_bypassed)
            .then(|| if new.is_bypassed { "bypassed" } else { "no longer bypassed" }.into()),
    ];
    lines.extend(changes.into_iter().flatten().map(|change| format!("node {label}: {change}")));
    for pin in old.inputs.keys().chain(new.inputs.keys()).collect::<IndexSet<_>>() {
        let change = input_change([old, new].map(|node| node.inputs.get(pin)));
        lines.extend(change.map(|change| format!("node {label}, pin {pin:?}: {change}")));
    }
}

/// Images are compared by their contents, since the two versions lie in different folders.
fn input_change(sides: [Option<&Input>; 2]) -> Option<String> {
    let [old, new] = sides.map(|input| {
        input.map_or("none".into(), |input| input_text(input, &|image| image.file_name().into()))
    });
    let images = sides.map(|input| {
        if let Some(Input::Value(value @ Value::Texture(_))) = input { value.image_file() } else { None }
    });
    let bytes = |image: &Source| image.read_bytes(u64::MAX).ok();
    match images {
        _ if old != new => Some(format!("{old} -> {new}")),
        [Some(old), Some(new)] if bytes(old) != bytes(new) => {
            Some(format!("the image {} changed", new.file_name()))
        }
        _ => None,
    }
}
