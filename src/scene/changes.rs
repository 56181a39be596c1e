//! What differs between two versions of a scene, in words.

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::SceneFile;
use crate::document::{Problem, Source};

impl SceneFile {
    /// One line for each field that differs in the other. The files that they name are compared by their paths.
    pub fn changes_to(&self, new: &Self) -> Result<Vec<String>, Problem> {
        let mut lines = Vec::new();
        compare("", [&self.fields()?, &new.fields()?], &mut lines);
        Ok(lines)
    }

    fn fields(&self) -> Result<Json, Problem> {
        let mut scene = self.scene.clone();
        scene.change_paths(|named| Ok(Source::File(named.relative_to(self.source.path()).into())))?;
        // Through text, in which an `f32` keeps its short spelling.
        serde_json::to_string(&scene).and_then(|text| serde_json::from_str(&text)).map_err(Problem::new)
    }
}

fn compare(place: &str, sides: [&Json; 2], lines: &mut Vec<String>) {
    match sides {
        [Json::Object(old), Json::Object(new)] => {
            let [old_order, new_order] = [(old, new), (new, old)]
                .map(|(own, other)| own.keys().filter(|key| other.contains_key(*key)));
            lines.extend(old_order.ne(new_order).then(|| format!("{place}: the order changed")));
            for key in old.keys().chain(new.keys()).collect::<IndexSet<_>>() {
                let place = if place.is_empty() { key.clone() } else { format!("{place} › {key}") };
                compare(&place, sides.map(|side| &side[key]), lines);
            }
        }
        [old, new] if old == new => {}
        _ => {
            let [old, new] = sides.map(|side| match side {
                Json::Null => "none".to_owned(),
                Json::String(text) => text.clone(),
                other => other.to_string(),
            });
            lines.push(format!("{place}: {old} -> {new}"));
        }
    }
}
