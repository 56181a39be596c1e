//! The one rule by which users' names become identifiers.

use std::collections::hash_map::Entry;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::document::Name;

const LONGEST: usize = 48;

/// Hands out identifiers that differ from each other and, by their prefix, from every keyword.
pub struct Identifiers {
    /// For each one taken, the last number that was tried after it.
    taken: FxHashMap<Name, u32>,
    scratch: String,
}

impl Identifiers {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            taken: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            scratch: String::new(),
        }
    }

    /// `prefix`, then the words of `name` in lower case, joined by `_`. Letters of other scripts become
    /// their code points, and a name that is taken gets a number.
    pub fn claim(&mut self, prefix: &str, name: &str) -> Name {
        let text = &mut self.scratch;
        text.clear();
        text.push_str(prefix);
        let mut starts_word = true;
        for c in name.chars() {
            if text.len() >= LONGEST {
                break;
            }
            if starts_word && c.is_alphanumeric() {
                text.push('_');
            }
            starts_word = !c.is_alphanumeric();
            if c.is_ascii_alphanumeric() {
                text.push(c.to_ascii_lowercase());
            } else if !starts_word {
                _ = write!(text, "u{:x}", u32::from(c));
            }
        }
        if text.len() == prefix.len() {
            text.push_str("_unnamed");
        }

        let base = Name::from(&*text);
        let mut identifier = base.clone();
        loop {
            if let Entry::Vacant(free) = self.taken.entry(identifier.clone()) {
                free.insert(1);
                return identifier;
            }
            let number = self.taken.entry(base.clone()).or_default();
            *number += 1;
            identifier = smol_str::format_smolstr!("{base}_{number}");
        }
    }
}
