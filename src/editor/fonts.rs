//! Borrows the system's fonts for letters that ours lack, such as those of Japanese or Chinese names.
//!
//! Such fonts are large, so one is only looked for once a letter of it is on the screen.

use ab_glyph::{Font, FontRef};
use egui::{Context, FontData, FontDefinitions, FontId};
use rustc_hash::FxHashSet;

use super::job::Job;

#[derive(Default)]
pub struct Fonts {
    borrowed: Vec<FontData>,
    seen: FxHashSet<char>,
    search: Option<Job<Vec<FontData>>>,
}

impl Fonts {
    pub fn is_idle(&self) -> bool {
        self.search.is_none()
    }

    /// `texts` are those of the frame that has just ended.
    pub fn catch_up<'a>(&mut self, context: &Context, texts: impl Iterator<Item = &'a str>) {
        if let Some(search) = &self.search {
            let Some(found) = search.finished() else { return };
            self.borrowed.extend(found.unwrap_or_default());
            self.search = None;
            context.set_fonts(self.definitions());
            return context.request_repaint();
        }
        let new = texts
            .filter(|text| !text.is_ascii())
            .flat_map(str::chars)
            .filter(|letter| !letter.is_control() && self.seen.insert(*letter));
        let font = FontId::proportional(super::theme::FONT_SIZE);
        let missing: Vec<char> =
            new.filter(|letter| !context.fonts(|fonts| fonts.has_glyph(&font, *letter))).collect();
        if !missing.is_empty() {
            self.search =
                Some(Job::start("Looking for a font".into(), context, move |_| Ok(covering(missing))));
        }
    }

    fn definitions(&self) -> FontDefinitions {
        let mut definitions = FontDefinitions::default();
        for (index, font) in self.borrowed.iter().enumerate() {
            definitions.font_data.insert(index.to_string(), font.clone());
            definitions.families.values_mut().for_each(|family| family.push(index.to_string()));
        }
        definitions
    }
}

/// As few of the system's fonts as hold these letters, and the plainest of them.
fn covering(mut letters: Vec<char>) -> Vec<FontData> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let has = |font: &FontRef<'_>, letter: char| {
        font.outline(font.glyph_id(letter)).is_some() && font.glyph_id(letter).0 != 0
    };
    let mut found = Vec::new();
    loop {
        let rated = system.faces().filter_map(|face| {
            let count = |bytes: &[u8], index| {
                let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
                Some(letters.iter().filter(|letter| has(&font, **letter)).count())
            };
            let is_regular = face.weight == fontdb::Weight::NORMAL && face.style == fontdb::Style::Normal;
            let is_serif = ["Serif", "Mincho", "Ming", "Song", "Sun"]
                .iter()
                .any(|word| face.post_script_name.contains(word));
            let count = system.with_face_data(face.id, count)?.filter(|count| *count > 0)?;
            Some(((count, is_regular, !is_serif, !face.monospaced), face.id))
        });
        let best = rated.max_by_key(|(rating, _)| *rating).and_then(|(_, id)| {
            system.with_face_data(id, |bytes, index| {
                let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
                letters.retain(|letter| !has(&font, *letter));
                // It is in use until the program ends, and each change of fonts would copy it.
                Some(FontData { index, ..FontData::from_static(bytes.to_vec().leak()) })
            })?
        });
        let Some(font) = best else { return found };
        found.push(font);
    }
}
