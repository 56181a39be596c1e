//! Writes each library item that a module uses, once for each variant, after what it depends on.

use rustc_hash::FxHashSet;

use crate::document::Name;
use crate::library::{Item, Members, Piece, Variant};

/// What is on one pin of one node, where that is not passed to the node's function.
pub struct Handle {
    pub pin: usize,
    /// The function that reads it.
    pub reader: Name,
}

#[derive(Clone, Default)]
pub struct Templates {
    pub text: String,
    /// Those of the context that the text may read.
    pub members: Members,
    /// Items by address, since they live as long as their library.
    written: FxHashSet<(usize, Variant)>,
    /// For what an address does not tell: items with handles, and users' items.
    written_names: FxHashSet<String>,
}

impl Templates {
    /// Makes sure that the module declares this copy of `item`, and appends its name to `out`.
    pub fn call(&mut self, item: &Item, variant: Variant, handles: &[Handle], out: &mut String) {
        let start = out.len();
        write_name(item, variant, handles, out);
        if handles.is_empty() {
            self.require(item, variant);
        } else if self.written_names.insert(out[start..].to_owned()) {
            self.write(item, variant, handles);
        }
    }

    pub fn require(&mut self, item: &Item, variant: Variant) {
        let variant = item.relevant(variant);
        if self.written.insert((std::ptr::from_ref(item).addr(), variant)) {
            match item.replacement(variant) {
                Some(replacement) => self.require(replacement, Variant::PLAIN),
                None if item.is_users && !self.is_first_of_its_name(item, variant) => {}
                None => self.write(item, variant, &[]),
            }
        }
    }

    pub fn has(&self, item: &Item) -> bool {
        self.written.contains(&(std::ptr::from_ref(item).addr(), Variant::PLAIN))
    }

    /// Takes it as declared elsewhere.
    pub fn leave_out(&mut self, item: &Item) {
        self.written.insert((std::ptr::from_ref(item).addr(), Variant::PLAIN));
    }

    fn is_first_of_its_name(&mut self, item: &Item, variant: Variant) -> bool {
        let mut name = String::new();
        item.write_name(variant, &mut name);
        self.written_names.insert(name)
    }

    fn write(&mut self, item: &Item, variant: Variant, handles: &[Handle]) {
        for piece in &item.pieces {
            if let Piece::Use(used) = piece {
                self.require(used, variant);
            }
        }
        self.members |= item.members;
        let text = &mut self.text;
        for piece in &item.pieces {
            match piece {
                Piece::Text(plain) => text.push_str(plain),
                Piece::OwnName => write_name(item, variant, handles, text),
                Piece::GenericType => text.push_str(variant.ty.wgsl()),
                Piece::Use(used) => used.write_name(variant, text),
                Piece::Reader(pin) => {
                    text.extend(
                        handles.iter().filter(|handle| handle.pin == *pin).map(|h| h.reader.as_str()),
                    );
                }
            }
        }
    }
}

fn write_name(item: &Item, variant: Variant, handles: &[Handle], out: &mut String) {
    item.write_name(variant, out);
    for handle in handles {
        out.extend(["_with_", &handle.reader]);
    }
}
