//! The comment under a node.

use egui::{Color32, FontId, Rect, Ui, vec2};

use super::model::WIDTH;

const FONT_SIZE: f32 = 12.0;
const LINE: f32 = 14.5;
const PADDING: egui::Vec2 = vec2(6.0, 5.0);
const COLOR: Color32 = Color32::from_rgb(0xc9, 0xc3, 0xa8);
/// Layout runs without fonts, so it counts on this many characters to a line.
const CHARACTERS_A_LINE: usize = 33;
const MOST_LINES: usize = 12;

/// The room that a note takes under its node, in graph units.
pub fn height(note: &str) -> f32 {
    let lines_of = |paragraph: &str| {
        let lengths = paragraph.split(' ').map(|word| word.chars().count());
        let wrap = |(lines, used): (usize, usize), word| {
            if used > 0 && used + word > CHARACTERS_A_LINE {
                (lines + 1, word + 1)
            } else {
                (lines, used + word + 1)
            }
        };
        let (lines, used) = lengths.fold((0, 0), wrap);
        lines + (used - 1).div_ceil(CHARACTERS_A_LINE).max(1)
    };
    match note.lines().map(lines_of).sum::<usize>().min(MOST_LINES) {
        0 => 0.0,
        lines => LINE * lines as f32 + PADDING.y,
    }
}

/// Under the node at `rect`.
pub fn paint(ui: &Ui, note: &str, rect: Rect, zoom: f32) {
    let font = FontId::proportional((FONT_SIZE * zoom * 2.0).floor() / 2.0);
    let mut job =
        egui::text::LayoutJob::simple(note.to_owned(), font, COLOR, (WIDTH - 2.0 * PADDING.x) * zoom);
    job.wrap.max_rows = MOST_LINES;
    ui.painter().galley(rect.left_bottom() + PADDING * zoom, ui.painter().layout_job(job), COLOR);
}
