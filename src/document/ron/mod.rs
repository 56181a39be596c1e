//! RON as all of our documents use it: versioned, with line numbers, and with no repeated names.

mod mistake;
mod version;

use std::cell::OnceCell;
use std::fmt;
use std::marker::PhantomData;

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
pub use ron::value::RawValue;
use rustc_hash::FxHashSet;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::{Name, Problem};
pub use mistake::describe;
pub use version::refuse_to_replace_newer;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> SpannedResult<T> {
    options().from_str(text)
}

/// Plain data as RON without a line break.
pub fn one_line(data: &impl serde::Serialize) -> String {
    options()
        .to_string_pretty(data, PrettyConfig::new().depth_limit(0))
        .expect("plain data always serialises")
}

/// A string as a RON literal.
pub fn quote(text: &str) -> String {
    ron::to_string(text).expect("a string always serialises")
}

/// Text of many lines as a RON literal that keeps them, so that a diff shows which one changed.
pub fn quote_lines(text: &str) -> String {
    let fence = (1..).map(|count| "#".repeat(count)).find(|fence| !text.contains(&format!("\"{fence}")));
    let fence = fence.unwrap_or_default();
    format!("r{fence}\"{text}\"{fence}")
}

/// A document's text, with one line for each field.
pub fn pretty(kind: &str, document: &impl serde::Serialize) -> Result<String, Problem> {
    let text = options().to_string_pretty(document, PrettyConfig::new().new_line("\n"));
    Ok(format!("{kind}{}\n", text.map_err(Problem::new)?))
}

/// The text of a document, which can tell the line of anything borrowed from it.
pub struct Text<'a> {
    text: &'a str,
    line_ends: OnceCell<Vec<usize>>,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_ends: OnceCell::new() }
    }

    /// Parses the struct called `kind`, whose `version` field must be `version`.
    pub fn parse_versioned<T: Deserialize<'a>>(
        &self,
        kind: &'static str,
        version: u32,
    ) -> Result<T, Problem> {
        // First, since a newer file is likely to hold what we refuse.
        let found = version::read(self.text, kind);
        match found {
            Some(found) if found > version.into() => return Err(version::too_new(found, version)),
            Some(found) if found < version.into() => {
                return Err(Problem::new(format!(
                    "there is no format version {found}; write `version: {version}`"
                )));
            }
            _ => {}
        }
        let document = parse(self.text).map_err(|error| mistake::locate(self.text, &error))?;
        let missing = || Problem::new(format!("the field `version` is missing; write `version: {version}`"));
        found.map(|_| document).ok_or_else(|| missing().on_line(1))
    }

    /// The line of an entry's name.
    pub fn line_of<V>(&self, entry: &Entry<'a, V>) -> usize {
        self.line_at(entry.key)
    }

    /// The line of a string in the text.
    pub fn line_at(&self, raw: &RawValue) -> usize {
        // A raw value takes in the blanks and comments around it.
        let string = if raw.get_ron().starts_with('"') { raw } else { raw.trim() };
        let offset = string.get_ron().as_ptr().addr() - self.text.as_ptr().addr();
        let ends = self.line_ends.get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at).collect());
        ends.partition_point(|&end| end < offset) + 1
    }
}

pub struct Entry<'a, V> {
    pub name: Name,
    pub value: V,
    key: &'a RawValue,
}

/// A map in file order. A plain serde map would silently drop all but the last of a repeated name.
pub struct Entries<'a, V>(Vec<Entry<'a, V>>);

impl<'a, V> Entries<'a, V> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entries, unless a name is repeated. `what` says what they are, as in "node".
    pub fn unique(self, text: &Text<'a>, what: &str) -> Result<Vec<Entry<'a, V>>, Problem> {
        let mut seen = FxHashSet::default();
        match self.0.iter().find(|entry| !seen.insert(&entry.name)) {
            Some(entry) => Err(Problem::new(format!("the {what} name {:?} is used twice", entry.name))
                .on_line(text.line_of(entry))),
            None => Ok(self.0),
        }
    }
}

impl<V> Default for Entries<'_, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de: 'a, 'a, V: Deserialize<'de>> Deserialize<'de> for Entries<'a, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EntriesVisitor<'a, V>(PhantomData<Entries<'a, V>>);

        impl<'de: 'a, 'a, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<'a, V> {
            type Value = Entries<'a, V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(super::fields::A_MAP)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut entries = Vec::new();
                while let Some(key) = map.next_key::<&RawValue>()? {
                    let name = key.into_rust().map_err(|_| {
                        de::Error::custom(format!("the name {} needs double quotes", key.trim()))
                    })?;
                    entries.push(Entry { name, key, value: map.next_value()? });
                }
                Ok(Entries(entries))
            }
        }

        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

/// Reads a struct under another name than its own.
pub struct Renamed<D>(pub &'static str, pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Renamed<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.1.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.1.deserialize_struct(self.0, fields, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
