//! What only some vertices have: further sets, tangents, skin weights and morph offsets.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec3, Vec4};

use crate::value::Attribute;

/// A short list for each index, in one allocation. Indices that were never given one have an empty list.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    ends: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { ends: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// From pairs of an index and an item, in any order.
    pub fn grouped(mut pairs: Vec<(u32, T)>) -> Self {
        pairs.sort_by_key(|pair| pair.0);
        let mut lists = Self::default();
        for group in pairs.chunk_by(|a, b| a.0 == b.0) {
            lists.set(group[0].0 as usize, group.iter().map(|pair| pair.1));
        }
        lists
    }

    pub fn get(&self, index: usize) -> &[T] {
        &self.items[self.range(index)]
    }

    pub fn get_mut(&mut self, index: usize) -> &mut [T] {
        let range = self.range(index);
        &mut self.items[range]
    }

    /// Lists are set in rising order of index.
    pub fn set(&mut self, index: usize, items: impl IntoIterator<Item = T>) {
        let start = self.items.len();
        self.items.extend(items);
        self.close(index, start);
    }

    fn copy(&mut self, from: usize, to: usize) {
        let start = self.items.len();
        self.items.extend_from_within(self.range(from));
        self.close(to, start);
    }

    fn close(&mut self, index: usize, start: usize) {
        if self.items.len() > start {
            self.ends.resize(index, start as u32);
            self.ends.push(self.items.len() as u32);
        }
    }

    fn range(&self, index: usize) -> Range<usize> {
        let start = || index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends.get(index).map_or(0..0, |&end| start() as usize..end as usize)
    }
}

/// How much one joint moves a vertex. A vertex's weights add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub joint: u32,
    pub weight: f32,
}

/// What one morph target adds to a vertex at full weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset {
    pub morph: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Each has a value for every vertex.
    pub layers: BTreeMap<Attribute, Vec<Vec4>>,
    pub influences: Lists<Influence>,
    pub offsets: Lists<Offset>,
}

impl Extras {
    /// Gives the new last vertex what another one has.
    pub(super) fn copy(&mut self, from: usize, to: usize) {
        self.layers.values_mut().for_each(|layer| layer.push(layer[from]));
        self.influences.copy(from, to);
        self.offsets.copy(from, to);
    }

    /// Appends what these vertices of `other` have, after `count` vertices of our own.
    pub(super) fn append(
        &mut self,
        count: usize,
        other: &Self,
        picked: impl ExactSizeIterator<Item = usize> + Clone,
    ) {
        for (&attribute, values) in &other.layers {
            let layer = self.layers.entry(attribute).or_insert_with(|| vec![attribute.neutral(); count]);
            layer.extend(picked.clone().map(|index| values[index]));
        }
        for (attribute, layer) in &mut self.layers {
            layer.resize(count + picked.len(), attribute.neutral());
        }
        for (to, from) in (count..).zip(picked) {
            self.influences.set(to, other.influences.get(from).iter().copied());
            self.offsets.set(to, other.offsets.get(from).iter().copied());
        }
    }
}
