//! The order of the nodes in a file.
//!
//! Git reports a conflict when two branches add lines at one place. So nodes keep the order that the file has, and
//! the new ones go together into a gap that depends on their random names.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Node;
use crate::document::Name;

#[derive(Clone, Debug, Default)]
pub struct FileOrder {
    names: Vec<Name>,
    /// Later saves add after it, so that one sitting takes one gap.
    newest: Option<Name>,
}

/// It is no part of what a look is.
impl PartialEq for FileOrder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl FileOrder {
    pub fn new(names: Vec<Name>) -> Self {
        Self { names, newest: None }
    }

    /// With these nodes, and no others.
    pub fn settled(&self, nodes: &BTreeMap<Name, Node>) -> Self {
        let mut names: Vec<Name> =
            self.names.iter().filter(|name| nodes.contains_key(*name)).cloned().collect();
        let known: FxHashSet<&Name> = self.names.iter().collect();
        let new: Vec<Name> = nodes.keys().filter(|name| !known.contains(name)).cloned().collect();
        let after_newest = names.iter().position(|name| Some(name) == self.newest.as_ref()).map(|at| at + 1);
        let gap =
            after_newest.unwrap_or(crc32fast::hash(new.concat().as_bytes()) as usize % (names.len() + 1));
        let newest = new.last().or(self.newest.as_ref()).cloned();
        names.splice(gap..gap, new);
        Self { names, newest }
    }

    pub fn names(&self) -> &[Name] {
        &self.names
    }
}
