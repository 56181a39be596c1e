//! A floating list that is narrowed by typing. It adds nodes, finds them, and runs commands.

use std::cmp::Reverse;

use egui::{
    Align, Color32, Context, Id, Key, Modifiers, Pos2, RichText, ScrollArea, Sense, TextEdit, Ui, vec2,
};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use crate::editor::theme;

const ROW: f32 = 22.0;
const ROWS: f32 = 12.0;

pub struct Entry<T> {
    pub item: T,
    pub title: String,
    /// Another name, which counts as much as the title.
    pub id: String,
    /// Shown at the right.
    pub tag: String,
    pub color: Option<Color32>,
    pub keywords: Vec<String>,
    pub help: String,
}

pub enum Found<T> {
    NotYet,
    Cancelled,
    Item(T),
}

pub struct Search<T> {
    position: Pos2,
    width: f32,
    hint: &'static str,
    entries: Vec<Entry<T>>,
    query: String,
    /// Best first.
    matches: Vec<usize>,
    highlighted: usize,
    scrolled: f32,
    is_new: bool,
}

impl<T: Clone> Search<T> {
    pub fn new(position: Pos2, width: f32, hint: &'static str, entries: Vec<Entry<T>>) -> Self {
        let matches = (0..entries.len()).collect();
        Self {
            position,
            width,
            hint,
            entries,
            query: String::new(),
            matches,
            highlighted: 0,
            scrolled: 0.0,
            is_new: true,
        }
    }

    pub fn show(&mut self, context: &Context) -> Found<T> {
        let pressed = |key| context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, enter) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let (chosen, rect) = super::floating(context, Id::new(self.hint), self.position, |ui| {
            ui.set_width(self.width);
            let field = ui
                .add(TextEdit::singleline(&mut self.query).hint_text(self.hint).desired_width(f32::INFINITY));
            field.request_focus();
            if field.changed() {
                (self.matches, self.highlighted, self.scrolled) = (self.ranked(), 0, 0.0);
            }
            self.highlighted =
                (self.highlighted + down).saturating_sub(up).min(self.matches.len().saturating_sub(1));
            if up + down > 0 {
                let top = self.highlighted as f32 * ROW;
                self.scrolled = self.scrolled.clamp(top - (ROWS - 1.0) * ROW, top);
            }
            let clicked = ui.scope(|ui| self.list(ui)).inner;
            let highlighted = self.matches.get(self.highlighted).copied();
            if self.entries.iter().any(|entry| !entry.help.is_empty()) {
                ui.separator();
                let help = highlighted.map_or("Nothing matches.", |index| &self.entries[index].help);
                let (_, room) = ui.allocate_space(vec2(self.width, 56.0));
                let mut job = egui::text::LayoutJob::default();
                RichText::new(help).small().color(theme::DIM).append_to(
                    &mut job,
                    ui.style(),
                    Default::default(),
                    Align::Min,
                );
                (job.wrap.max_width, job.wrap.max_rows) = (self.width, 4);
                ui.painter().galley(room.min, ui.painter().layout_job(job), theme::DIM);
            }
            clicked.or(highlighted.filter(|_| enter))
        });
        let is_new = std::mem::take(&mut self.is_new);
        let found = match chosen {
            Some(index) => Found::Item(self.entries[index].item.clone()),
            None if !is_new && super::is_dismissed(context, rect) => Found::Cancelled,
            None => return Found::NotYet,
        };
        context.memory_mut(egui::Memory::stop_text_input);
        context.request_repaint();
        found
    }

    fn list(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area =
            ScrollArea::vertical().max_height(ROWS * ROW).min_scrolled_height(ROWS * ROW).auto_shrink(false);
        let shown =
            area.vertical_scroll_offset(self.scrolled).show_rows(ui, ROW, self.matches.len(), |ui, rows| {
                let mut clicked = None;
                for index in rows {
                    let entry = &self.entries[self.matches[index]];
                    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
                    if row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                        self.highlighted = index;
                    }
                    if index == self.highlighted {
                        ui.painter().rect_filled(rect, 4.0, theme::SLIDER);
                    }
                    let line = rect.shrink2(vec2(8.0, 0.0));
                    let line = line.with_max_x(line.right() - entry.color.map_or(4.0, |_| 16.0));
                    let width = super::text(ui, line, Align::Min, &entry.title, theme::TEXT);
                    super::text(
                        ui,
                        line.with_min_x(line.left() + width + 10.0),
                        Align::Max,
                        &entry.tag,
                        theme::DIM,
                    );
                    if let Some(color) = entry.color {
                        ui.painter().circle_filled(rect.right_center() - vec2(14.0, 0.0), 4.0, color);
                    }
                    clicked = clicked.or(row.clicked().then_some(self.matches[index]));
                }
                clicked
            });
        self.scrolled = shown.state.offset.y;
        shown.inner
    }

    /// By title, then other tools' names, then loose matches of those, slips of the fingers, and help. The shorter
    /// title wins a tie.
    fn ranked(&self) -> Vec<usize> {
        let squeeze = |text: &str| {
            text.to_lowercase().replace([' ', '_', '·', '.', '-'], "").replace("color", "colour")
        };
        let (query, words) = (squeeze(&self.query), self.query.to_lowercase());
        let pattern = Pattern::new(&self.query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut letters) = (Matcher::new(Config::DEFAULT), Vec::new());
        let mut rank = |entry: &Entry<T>| {
            let names = [&entry.title, &entry.id].map(|name| squeeze(name));
            let keywords: Vec<String> = entry.keywords.iter().map(|keyword| squeeze(keyword)).collect();
            let mut score = |text: &String| pattern.score(Utf32Str::new(text, &mut letters), &mut matcher);
            let loose = [score(&entry.title), entry.keywords.iter().filter_map(&mut score).max()];
            let is_slip = |name: &String| strsim::normalized_damerau_levenshtein(name, &query) >= 0.75;
            let (title, help) = (entry.title.to_lowercase(), entry.help.to_lowercase());
            let is_named = |word: &str| names.iter().chain(&keywords).any(|own| own.contains(&squeeze(word)));
            let tests = [
                (query.is_empty() || names.contains(&query)).then_some(0),
                names.iter().any(|name| name.starts_with(&query)).then_some(0),
                title.split([' ', '-']).any(|word| word == words.trim()).then_some(0),
                keywords.contains(&query).then_some(0),
                names.iter().any(|name| name.contains(&query)).then_some(0),
                keywords.iter().any(|keyword| keyword.starts_with(&query)).then_some(0),
                (keywords.iter().any(|keyword| keyword.contains(&query)) || entry.tag.starts_with(&query))
                    .then_some(0),
                words.split_whitespace().all(is_named).then_some(0),
                names.iter().any(is_slip).then_some(0),
                keywords.iter().any(is_slip).then_some(0),
                loose[0],
                words.split_whitespace().all(|word| help.contains(word)).then_some(0),
                loose[1],
            ];
            tests.into_iter().enumerate().find_map(|(tier, score)| {
                Some((tier, Reverse(score?), if query.is_empty() { 0 } else { entry.title.len() }))
            })
        };
        let mut ranked: Vec<_> = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((rank(entry)?, index)))
            .collect();
        ranked.sort();
        ranked.into_iter().map(|(_, index)| index).collect()
    }
}
