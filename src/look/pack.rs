//! A look as one file that needs no other.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{GROUP_OUTPUT, Kinds, Look};
use crate::document::{Name, Problem};
use crate::library::Library;
use crate::value::{Picture, Value};

impl Look {
    /// A copy that holds its parent's graph, its groups and custom nodes, its project's values and its images. It has
    /// no targets, whose folders are of no use on another desk.
    pub fn packed(&self, library: &Library) -> Result<Self, Vec<Problem>> {
        let mut look = Self { parent: None, is_packed: true, targets: Vec::new(), ..self.clone() };
        let kinds = Kinds::of(self, library);
        look.hold_kinds();
        look.change_own_graphs(|graph| graph.drop_unused(kinds));
        let used = Kinds::of(&look, library).used_by(look.nodes.values().map(|node| &node.kind));
        look.kinds = look
            .kinds
            .iter()
            .filter(|(id, _)| used.contains(id))
            .map(|(id, kind)| (id.clone(), kind.clone()))
            .collect();
        look.change_own_graphs(|graph| {
            graph.parameters.values_mut().for_each(|parameter| parameter.shared = None)
        });
        // Only images go in, whatever file a path names.
        let unreadable = look
            .texture_files()
            .filter_map(|(place, source)| Some(Picture::load(source).err()?.seen_from(place)));
        let problems: Vec<Problem> = self.faults.iter().cloned().chain(unreadable).collect();
        if problems.is_empty() { Ok(look) } else { Err(problems) }
    }

    /// Removes the nodes that reach no output, and the images of the parameters that no other node uses. They may
    /// name files that the artist never meant to hand on.
    fn drop_unused(&mut self, kinds: Kinds<'_>) {
        let draws = |id: &Name| kinds.library.get(id).is_some_and(|own| own.output_kind.is_some());
        let mut is_output = FxHashMap::default();
        let outputs = self.nodes.iter().filter(|(_, node)| {
            let holds_one =
                || node.kind == GROUP_OUTPUT || kinds.used_by([&node.kind]).into_iter().any(draws);
            *is_output.entry(&node.kind).or_insert_with(holds_one)
        });
        let mut pending: Vec<&Name> = outputs.map(|(name, _)| name).collect();
        let mut unused: BTreeSet<Name> = self.nodes.keys().cloned().collect();
        while let Some(name) = pending.pop() {
            if unused.remove(name) {
                pending.extend(self.nodes[name].sources());
            }
        }
        self.remove_nodes(&unused);
        let used: BTreeSet<Name> = self.used_parameters().cloned().collect();
        for (_, parameter) in self.parameters.iter_mut().filter(|(name, _)| !used.contains(*name)) {
            if let Value::Texture(texture) = &mut parameter.value {
                texture.source = None;
            }
        }
    }

    /// Makes its own the kinds that it has from other files.
    pub(super) fn hold_kinds(&mut self) {
        let readable = self.kinds.values_mut().filter(|kind| !matches!(kind.body, super::Body::Broken(_)));
        readable.for_each(|kind| kind.file = None);
    }
}
