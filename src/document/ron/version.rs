//! A document's format version, read without the rest.

use std::fmt;
use std::path::Path;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::document::{Problem, text};

/// Of the struct called `kind`. What follows the version need not be RON that we can read.
pub(super) fn read(text: &str, kind: &'static str) -> Option<u64> {
    let mut found = None;
    _ = super::options().from_str_seed(text, VersionOf { kind, found: &mut found });
    found
}

pub(super) fn too_new(found: u64, known: u32) -> Problem {
    Problem::new(format!(
        "this file has format version {found}, and this celgraph reads version {known}; update celgraph to open it"
    ))
}

/// Fails if the file at `path` is a `kind` of a later version, whose work a save would destroy.
pub fn refuse_to_replace_newer(path: &Path, kind: &'static str, known: u32) -> Result<(), Problem> {
    let old = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
    match read(&text::decode_any(&old), kind).filter(|found| *found > known.into()) {
        Some(found) => {
            Err(Problem::new(format!("is not replaced: {}", too_new(found, known))).in_file(path.display()))
        }
        None => Ok(()),
    }
}

struct VersionOf<'a> {
    kind: &'static str,
    found: &'a mut Option<u64>,
}

impl<'de> DeserializeSeed<'de> for VersionOf<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct(self.kind, &["version"], self)
    }
}

impl<'de> Visitor<'de> for VersionOf<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        #[derive(serde::Deserialize)]
        #[serde(field_identifier, rename_all = "lowercase")]
        enum Field {
            Version,
            #[serde(other)]
            Other,
        }

        while let Some(field) = map.next_key()? {
            if let Field::Version = field {
                *self.found = Some(map.next_value()?);
                break;
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
