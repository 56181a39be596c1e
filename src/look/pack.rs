//! A look as one file that needs no other.

use super::{Kinds, Look};
use crate::document::Problem;
use crate::library::Library;
use crate::value::Picture;

impl Look {
    /// A copy that holds its parent's graph, its groups and custom nodes, its project's values and its images. It has
    /// no targets, whose folders are of no use on another desk.
    pub fn packed(&self, library: &Library) -> Result<Self, Vec<Problem>> {
        let mut look = Self { parent: None, is_packed: true, targets: Vec::new(), ..self.clone() };
        let used = Kinds::of(self, library).used_by(self.nodes.values().map(|node| &node.kind));
        look.kinds.retain(|id, _| used.contains(id));
        look.hold_kinds();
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

    /// Makes its own the kinds that it has from other files.
    pub(super) fn hold_kinds(&mut self) {
        let readable = self.kinds.values_mut().filter(|kind| !matches!(kind.body, super::Body::Broken(_)));
        readable.for_each(|kind| kind.file = None);
    }
}
