//! Helpers for the serde attributes of documents' fields. An error in one of them gets its line from RON.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Name;

pub(super) const A_MAP: &str = "a map with names in double quotes";

/// So that a file holds only what was set.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A number or a vector.
pub fn finite<'de, D: Deserializer<'de>, T: Deserialize<'de> + bytemuck::Pod>(
    from: D,
) -> Result<T, D::Error> {
    within(from, "a finite number", |_| true)
}

pub fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "a number above 0", |number| number > 0.0)
}

/// A number or a vector, each of whose components is finite and `fits`.
pub fn within<'de, D: Deserializer<'de>, T: Deserialize<'de> + bytemuck::Pod>(
    from: D,
    wanted: &str,
    fits: impl Fn(f32) -> bool,
) -> Result<T, D::Error> {
    let value = T::deserialize(from)?;
    match bytemuck::cast_slice::<T, f32>(&[value])
        .iter()
        .find(|&&number| !(number.is_finite() && fits(number)))
    {
        Some(number) => Err(D::Error::custom(format!("{number} is not {wanted}"))),
        None => Ok(value),
    }
}

/// A map. A plain one would silently drop all but the last of a repeated name.
pub fn unique<'de, D, V, M>(from: D) -> Result<M, D::Error>
where
    D: Deserializer<'de>,
    V: Deserialize<'de>,
    M: FromIterator<(Name, V)>,
{
    struct UniqueVisitor<V>(PhantomData<V>);

    impl<'de, V: Deserialize<'de>> Visitor<'de> for UniqueVisitor<V> {
        type Value = IndexMap<Name, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(A_MAP)
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = IndexMap::new();
            while let Some(name) = map.next_key::<Name>()? {
                if entries.contains_key(&name) {
                    return Err(A::Error::custom(format!("the name {name:?} is used twice")));
                }
                entries.insert(name, map.next_value()?);
            }
            Ok(entries)
        }
    }

    Ok(from.deserialize_map(UniqueVisitor(PhantomData))?.into_iter().collect())
}

/// [`unique`] and [`finite`] in one.
pub fn unique_numbers<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Name, f32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Finite(#[serde(deserialize_with = "finite")] f32);

    let entries: Vec<(Name, Finite)> = unique(from)?;
    Ok(entries.into_iter().map(|(name, number)| (name, number.0)).collect())
}

/// An `Option` that is `None` only where it is left out, so that `cull: None` can name a cull mode.
pub fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// An optional number.
pub fn given_finite<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f32>, D::Error> {
    finite(from).map(Some)
}
