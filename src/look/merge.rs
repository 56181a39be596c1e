//! Joins two changed copies of one look, part by part.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::{ExportTarget, GROUP_OUTPUT, Kind, Kinds, Look, Node, Overrides, Parameter, Parent};
use crate::document::{Name, free_name, unique_name};
use crate::library::Library;

/// The parts that both sides changed in different ways.
#[derive(Default)]
struct Conflicts(Vec<String>);

impl Look {
    /// This look with the changes from `base` to `theirs`, or else what both sides changed differently.
    pub fn merge(&self, base: &Self, theirs: &Self) -> Result<Self, Vec<String>> {
        let mut conflicts = Conflicts::default();
        let mut merged = conflicts.graph("", [base, self, theirs]);
        merged.follow_pins(None);
        if conflicts.0.is_empty() { Ok(merged) } else { Err(conflicts.0) }
    }

    /// As [`Self::merge`], with this look's side of whatever both changed.
    pub fn merge_over(&self, base: &Self, theirs: &Self) -> Self {
        Conflicts::default().graph("", [base, self, theirs])
    }
}

impl Conflicts {
    fn pick<T: PartialEq>(&mut self, what: &str, [base, ours, theirs]: [T; 3]) -> T {
        if ours == base {
            return theirs;
        }
        self.0.extend((theirs != base && theirs != ours).then(|| what.to_owned()));
        ours
    }

    /// `inner` merges an entry that all three have.
    fn map<'a, V: Clone + PartialEq + 'a, M: FromIterator<(Name, V)>>(
        &mut self,
        what: &str,
        maps: [impl IntoIterator<Item = (&'a Name, &'a V)>; 3],
        inner: impl Fn(&mut Self, &str, [&V; 3]) -> V,
    ) -> M {
        self.labelled_map(|name, _| format!("{what} {name:?}"), maps, inner)
    }

    fn labelled_map<'a, V: Clone + PartialEq + 'a, M: FromIterator<(Name, V)>>(
        &mut self,
        label: impl Fn(&Name, &V) -> String,
        maps: [impl IntoIterator<Item = (&'a Name, &'a V)>; 3],
        inner: impl Fn(&mut Self, &str, [&V; 3]) -> V,
    ) -> M {
        let maps = maps.map(|map| map.into_iter().collect::<IndexMap<_, _>>());
        // The order of the side that changed it.
        let order = if maps[0].keys().eq(maps[1].keys()) { [2, 1] } else { [1, 2] };
        let names: IndexSet<&Name> = order.iter().flat_map(|&side| maps[side].keys().copied()).collect();
        let merged = names.into_iter().filter_map(|name| {
            let what = label(name, maps.iter().find_map(|map| map.get(name))?);
            let value = match maps.each_ref().map(|map| map.get(name).copied()) {
                [Some(base), Some(ours), Some(theirs)] => inner(self, &what, [base, ours, theirs]),
                sides => self.pick(&what, sides)?.clone(),
            };
            Some((name.clone(), value))
        });
        merged.collect()
    }

    fn whole<V: Clone + PartialEq>(&mut self, what: &str, sides: [&V; 3]) -> V {
        self.pick(what, sides).clone()
    }

    fn graph(&mut self, within: &str, [base, ours, theirs]: [&Look; 3]) -> Look {
        let [mut base, mut ours, mut theirs] = [base, ours, theirs].map(Look::clone);
        follow_renames(&ours, [&mut base, &mut theirs]);
        follow_renames(&theirs, [&mut base, &mut ours]);
        part_namesakes(&base, &ours, &mut theirs);
        let sides = [&base, &ours, &theirs];
        let what = |part: &str| format!("{within}{part}");
        let mut merged = Look {
            description: self.whole(&what("the description"), sides.map(|look| &look.description)),
            state: self.pick(&what("the render state"), sides.map(|look| look.state)),
            is_packed: self.pick(&what("packing"), sides.map(|look| look.is_packed)),
            parameters: self.map(&what("parameter"), sides.map(|look| &look.parameters), Self::parameter),
            nodes: self.labelled_map(
                |name, node| {
                    format!("{within}node {}", Kinds::of(&ours, Library::builtin()).label(name, node))
                },
                sides.map(|look| &look.nodes),
                Self::node,
            ),
            kinds: self.map(&what("group"), sides.map(|look| &look.kinds), Self::kind),
            targets: self.targets(sides.map(|look| &*look.targets)),
            parent: self.parent(sides.map(|look| look.parent.as_ref())),
            // Where a box stands is not worth a conflict.
            layout: Self::default().map("", sides.map(|look| &look.layout), Self::whole),
            frames: Self::default().map("", sides.map(|look| &look.frames), Self::whole),
            ..ours.clone()
        };
        merged.layout.retain(|name, _| merged.nodes.contains_key(name));
        let lost_parameters = merged.used_parameters().filter(|name| {
            !merged.parameters.contains_key(*name)
                && sides.iter().any(|look| look.parameters.contains_key(*name))
        });
        let lost_nodes = merged.nodes.values().flat_map(Node::sources).filter(|name| {
            !merged.nodes.contains_key(*name) && sides.iter().any(|look| look.nodes.contains_key(*name))
        });
        self.0.extend(
            lost_parameters
                .chain(lost_nodes)
                .map(|name| what(&format!("{name:?}, which one side uses and the other removed"))),
        );
        merged
    }

    fn node(&mut self, what: &str, sides: [&Node; 3]) -> Node {
        Node {
            kind: self.whole(what, sides.map(|node| &node.kind)),
            inputs: self.map::<_, BTreeMap<_, _>>(
                &format!("{what}, pin"),
                sides.map(|node| &node.inputs),
                Self::whole,
            ),
            note: self.whole(what, sides.map(|node| &node.note)),
            code: self.whole(what, sides.map(|node| &node.code)),
            is_bypassed: self.pick(what, sides.map(|node| node.is_bypassed)),
            has_thumbnail: self.pick(what, sides.map(|node| node.has_thumbnail)),
            former_names: self.whole(what, sides.map(|node| &node.former_names)),
        }
    }

    fn parameter(&mut self, what: &str, sides: [&Parameter; 3]) -> Parameter {
        let (value, shared) = self.pick(what, sides.map(|own| (&own.value, &own.shared)));
        Parameter {
            value: value.clone(),
            shared: shared.clone(),
            section: self.whole(what, sides.map(|own| &own.section)),
            range: self.pick(what, sides.map(|own| own.range)),
            is_static: self.pick(what, sides.map(|own| own.is_static)),
            former_names: self.whole(what, sides.map(|own| &own.former_names)),
        }
    }

    fn kind(&mut self, what: &str, sides: [&Kind; 3]) -> Kind {
        match sides.map(|kind| kind.group().filter(|_| kind.file.is_none())) {
            [Some(base), Some(ours), Some(theirs)] => {
                Kind::own_group(self.graph(&format!("{what}: "), [base, ours, theirs]))
            }
            _ => self.whole(what, sides),
        }
    }

    /// A target goes by its name, and by its number among those of that name.
    fn targets(&mut self, sides: [&[ExportTarget]; 3]) -> Vec<ExportTarget> {
        let named = sides.map(|targets| {
            let mut named = IndexMap::<Name, ExportTarget>::new();
            for own in targets {
                named.insert(free_name(&own.target, ' ', |name| named.contains_key(name)), own.clone());
            }
            named
        });
        let merged: IndexMap<_, _> =
            self.map("target", named.each_ref(), |conflicts, what, sides| ExportTarget {
                folder: conflicts.whole(what, sides.map(|own| &own.folder)),
                leave_out: conflicts.pick(what, sides.map(|own| own.leave_out)),
                ..sides[1].clone()
            });
        merged.into_values().collect()
    }

    fn parent(&mut self, sides: [Option<&Parent>; 3]) -> Option<Parent> {
        let [Some(base), Some(ours), Some(theirs)] = sides else {
            return self.pick("the parent", sides).cloned();
        };
        let sides = [base, ours, theirs];
        let overrides = Overrides {
            parameters: self.map("parameter", sides.map(|own| &own.overrides.parameters), Self::parameter),
            state: self.pick("the render state", sides.map(|own| own.overrides.state)),
        };
        Some(Parent {
            reference: self.whole("the parent", sides.map(|own| &own.reference)),
            file: ours.file.clone(),
            overrides,
        })
    }
}

/// Renames the parameters that `side` renamed, so that the other side's changes to them still apply.
fn follow_renames(side: &Look, [base, other]: [&mut Look; 2]) {
    for old in base.parameters.keys().cloned().collect::<Vec<_>>() {
        let Some(new) = side.parameter_known_as(&old).filter(|new| **new != old) else { continue };
        let can_follow =
            |look: &Look| look.parameters.contains_key(&old) && !look.parameters.contains_key(new);
        if can_follow(base) && can_follow(other) {
            for look in [&mut *base, &mut *other] {
                look.redefine_parameter(&old, new, look.parameters[&old].clone());
            }
        }
    }
}

/// Where both sides added a different node or group under one name, theirs gets another. An output of a group keeps
/// its name, which other files use.
fn part_namesakes(base: &Look, ours: &Look, theirs: &mut Look) {
    // A new id changes the groups that use it, which may then differ too.
    let differs =
        |id: &Name, theirs: &Look| theirs.kinds.get(id).is_some_and(|other| *other != ours.kinds[id]);
    while let Some(id) = ours.kinds.keys().find(|id| !base.kinds.contains_key(*id) && differs(id, theirs)) {
        let free =
            free_name(id, '_', |id| [base, ours, theirs].iter().any(|look| look.kinds.contains_key(id)));
        theirs.rename_kind(id, &free);
    }
    let differs = |name: &Name, theirs: &Look| {
        theirs.nodes.get(name).is_some_and(|other| other.kind != GROUP_OUTPUT && *other != ours.nodes[name])
    };
    let added: Vec<&Name> = ours.nodes.keys().filter(|name| !base.nodes.contains_key(*name)).collect();
    while let Some(name) = added.iter().find(|name| differs(name, theirs)) {
        let free = unique_name(name, |name| ours.nodes.contains_key(name) || theirs.nodes.contains_key(name));
        theirs.rename_node(name, &free);
    }
}
