//! A text field that takes another widget's place while the artist types.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Id, Key, Rect, TextEdit, Ui, UiBuilder, vec2};

use super::button;

pub fn focus_and_select_all(context: &egui::Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

pub enum Typing {
    No,
    Yes,
    Entered(String),
}

/// Makes [`typing`] show a text field in place of the widget `id`.
pub fn start_typing(ui: &Ui, id: Id, text: String) {
    focus_and_select_all(ui.ctx(), id.with("typing"), &text);
    keep_typed(ui, id.with("typing"), text);
}

fn keep_typed(ui: &Ui, id: Id, text: String) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(id, (text, pass)));
}

/// The text counts once the field loses the keyboard, unless that was by Escape.
pub fn typing(ui: &Ui, rect: Rect, id: Id) -> Typing {
    let id = id.with("typing");
    // Text in a field that went out of sight must not count when the field comes back.
    let is_recent = |(_, pass): &(String, u64)| pass + 1 >= ui.ctx().cumulative_pass_nr();
    let Some((mut text, _)) = ui.data(|data| data.get_temp(id)).filter(is_recent) else { return Typing::No };
    let mut child = Ui::new(
        ui.ctx().clone(),
        ui.layer_id(),
        id.with("ui"),
        UiBuilder::new().max_rect(rect).style(ui.style().clone()),
    );
    child.set_clip_rect(ui.clip_rect());
    let field = TextEdit::singleline(&mut text).id(id).margin(vec2(2.0, 0.0)).vertical_align(Align::Center);
    if child.put(rect, field).has_focus() {
        keep_typed(ui, id, text);
        return Typing::Yes;
    }
    ui.data_mut(|data| data.remove::<(String, u64)>(id));
    ui.ctx().request_repaint();
    if ui.input(|input| input.key_pressed(Key::Escape)) { Typing::Yes } else { Typing::Entered(text) }
}

/// A field over a label, from [`start_typing`] until the text is entered.
pub fn typed_over(ui: &Ui, rect: Rect, id: Id) -> Option<String> {
    if let Typing::Entered(text) = typing(ui, rect, id) { Some(text.trim().to_owned()) } else { None }
}

/// Text that turns into a text field when it is clicked.
pub fn editable_text(ui: &Ui, rect: Rect, id: Id, current: &str) -> Option<String> {
    match typing(ui, rect, id) {
        Typing::Yes => {}
        Typing::Entered(text) => return Some(text.trim().to_owned()).filter(|text| text != current),
        Typing::No => {
            if button(ui, rect, id, current).on_hover_cursor(egui::CursorIcon::Text).clicked() {
                start_typing(ui, id, current.to_owned());
            }
        }
    }
    None
}
