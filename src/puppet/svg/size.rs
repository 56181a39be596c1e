//! How much an SVG comes to with each `<use>` written out, which usvg does without a limit on the paths' lengths.

use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, Node, NodeId};

/// usvg refuses what is deeper.
const DEEPEST: usize = 1_024;

/// The bytes of its paths' data.
pub fn written_out(xml: &Document<'_>) -> u64 {
    let mut by_id = FxHashMap::<_, Vec<_>>::default();
    for node in xml.descendants() {
        node.attribute("id").into_iter().for_each(|id| by_id.entry(id).or_default().push(node));
    }
    Measure { by_id, known: FxHashMap::default() }.of(xml.root_element(), 0)
}

struct Measure<'a, 'input> {
    by_id: FxHashMap<&'a str, Vec<Node<'a, 'input>>>,
    known: FxHashMap<NodeId, u64>,
}

impl<'a, 'input> Measure<'a, 'input> {
    fn of(&mut self, node: Node<'a, 'input>, depth: usize) -> u64 {
        if let Some(size) = self.known.get(&node.id()).copied().or((depth > DEEPEST).then_some(0)) {
            return size;
        }
        // usvg leaves out a use of what holds it.
        self.known.insert(node.id(), 0);
        let attribute = |name: &str| node.attributes().find(|own| own.name() == name).map(|own| own.value());
        let mut size = attribute("d").or(attribute("points")).map_or(0, str::len) as u64;
        let used = attribute("href").and_then(|link| self.by_id.get(link.trim().strip_prefix('#')?)).cloned();
        for inner in node.children().chain(used.into_iter().flatten()) {
            size = size.saturating_add(self.of(inner, depth + 1));
        }
        self.known.insert(node.id(), size);
        size
    }
}
