//! The comment under a node, and the menu on its title bar that edits it.

use egui::{Color32, FontId, Id, Rect, Response, TextEdit, Ui, vec2};

use super::model::WIDTH;
use super::node::NodeUi;
use crate::editor::command::Command;
use crate::editor::widgets;
use crate::look::Edit;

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

pub fn show(ui: &Ui, shown: &NodeUi<'_>, rect: Rect, header: &Response, commands: &mut Vec<Command>) {
    let (name, zoom) = (&shown.node.name, shown.view.zoom);
    let Some(note) = shown.look.nodes.get(name).map(|node| &node.note) else { return };
    if !note.is_empty() {
        let font = FontId::proportional((FONT_SIZE * zoom * 2.0).floor() / 2.0);
        let mut job =
            egui::text::LayoutJob::simple(note.clone(), font, COLOR, (WIDTH - 2.0 * PADDING.x) * zoom);
        job.wrap.max_rows = MOST_LINES;
        ui.painter().galley(rect.left_bottom() + PADDING * zoom, ui.painter().layout_job(job), COLOR);
    }
    widgets::context_menu(ui, header, |ui| {
        let mut text = note.clone();
        let field =
            TextEdit::multiline(&mut text).id(Id::new(("note", name))).hint_text("A note on this node");
        let field = ui.add(field.desired_rows(3).desired_width(220.0));
        field.request_focus();
        commands.extend(field.changed().then(|| Command::edit(Edit::Note(name.clone(), text))));
        None::<()>
    });
}
