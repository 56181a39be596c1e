//! Cuts the host down to what one look uses, line by line. The time of naga and of the driver grows with every line.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::templates::Templates;
use crate::library::{Item, Members, Piece, Variant, lex, member_named};

/// Those that can go. They take the highest bits of [`Members`].
const VARYINGS: [&str; 3] = ["uv", "color", "stroke"];
pub const ALL_VARYINGS: Members = !(Members::MAX >> VARYINGS.len());

/// The host's declarations, each after those that it uses.
#[derive(Default)]
pub struct HostText {
    text: String,
    declarations: Vec<Declaration>,
    by_name: FxHashMap<String, usize>,
}

struct Declaration {
    item: Arc<Item>,
    stretches: Vec<Stretch>,
}

/// Lines that stay or go together.
#[derive(Default)]
struct Stretch {
    range: Range<usize>,
    /// The member that they declare or set, if that is all they do.
    serves: Members,
    reads: Members,
    uses: Vec<usize>,
}

impl Stretch {
    fn stays(&self, read: Members) -> bool {
        self.serves & read == self.serves
    }
}

/// What a look needs of the host.
pub struct Kept<'a> {
    host: &'a HostText,
    read: Members,
    is_used: Vec<bool>,
}

impl HostText {
    pub fn new(items: &[Arc<Item>]) -> Self {
        let (mut host, mut templates) = (Self::default(), Templates::default());
        let mut starts = Vec::new();
        items.iter().for_each(|item| host.add(item, &mut templates, &mut starts));
        host.text = templates.text;
        starts.push(host.text.len());
        for (index, ends) in starts.windows(2).enumerate() {
            host.declarations[index].stretches =
                host.stretches(&host.declarations[index].item.name, ends[0]..ends[1]);
        }
        host
    }

    fn add(&mut self, item: &Arc<Item>, templates: &mut Templates, starts: &mut Vec<usize>) {
        if templates.has(item) {
            return;
        }
        for piece in &item.pieces {
            if let Piece::Use(used) = piece {
                self.add(used, templates, starts);
            }
        }
        starts.push(templates.text.len());
        templates.require(item, Variant::PLAIN);
        self.by_name.insert(item.name.clone(), self.declarations.len());
        self.declarations.push(Declaration { item: item.clone(), stretches: Vec::new() });
    }

    fn stretches(&self, name: &str, range: Range<usize>) -> Vec<Stretch> {
        let (mut stretches, mut start, mut end) = (Vec::<Stretch>::new(), range.start, range.start);
        for line in self.text[range].split_inclusive('\n') {
            end += line.len();
            // A comment goes with the line below it.
            if line.trim_start().starts_with("//") {
                continue;
            }
            let tokens: Vec<&str> = lex(line).map(|range| &line[range]).collect();
            let serves = match (name, &tokens[..]) {
                ("Context", [member, ":", ..]) => member_named(member),
                ("Varyings", [.., member, ":", _, ","]) => member_of("out", member),
                (_, [owner @ ("context" | "out"), ".", member, ..]) => member_of(owner, member),
                _ => 0,
            };
            if stretches.last().is_none_or(|last| last.serves != serves) {
                stretches.push(Stretch { range: start..end, serves, ..Stretch::default() });
            }
            let stretch = stretches.last_mut().expect("there is one");
            (stretch.range.end, start) = (end, end);
            for (at, token) in tokens.iter().enumerate() {
                match tokens[..at] {
                    [.., owner, "."] => stretch.reads |= member_of(owner, token),
                    // It is being declared.
                    _ if tokens.get(at + 1) == Some(&":") => {}
                    _ => stretch.uses.extend(self.by_name.get(*token)),
                }
            }
        }
        stretches
    }

    /// For a look that calls the declarations `roots`, and reads these members.
    pub fn kept<'a>(&self, roots: impl Iterator<Item = &'a str>, read: Members) -> Kept<'_> {
        let mut kept = Kept { host: self, read, is_used: vec![false; self.declarations.len()] };
        roots.filter_map(|name| self.by_name.get(name)).for_each(|&index| kept.is_used[index] = true);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (index, declaration) in self.declarations.iter().enumerate().rev() {
                for stretch in &declaration.stretches {
                    if kept.is_used[index] && stretch.stays(kept.read) {
                        has_grown |= stretch.reads & !kept.read != 0;
                        kept.read |= stretch.reads;
                        for &used in &stretch.uses {
                            has_grown |= !std::mem::replace(&mut kept.is_used[used], true) && used > index;
                        }
                    }
                }
            }
        }
        kept
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }
}

impl Kept<'_> {
    pub fn reads(&self, member: &str) -> bool {
        self.read & member_named(member) != 0
    }

    /// Writes those of its declarations that `is_wanted`.
    pub fn write(&self, out: &mut String, is_wanted: impl Fn(&Item) -> bool) {
        let used = self
            .host
            .declarations
            .iter()
            .zip(&self.is_used)
            .filter(|(own, is_used)| **is_used && is_wanted(&own.item));
        let stretches = used.flat_map(|(own, _)| &own.stretches).filter(|stretch| stretch.stays(self.read));
        out.extend(stretches.map(|stretch| &self.host.text[stretch.range.clone()]));
    }
}

/// The host's files call a `Context` `context`, and `Varyings` `in` or `out`.
fn member_of(owner: &str, member: &str) -> Members {
    match owner {
        "context" => member_named(member),
        "in" | "out" => {
            VARYINGS.iter().position(|own| *own == member).map_or(0, |index| !(Members::MAX >> 1) >> index)
        }
        _ => 0,
    }
}
