//! Editors for values. Each fills the rectangle it is given, so the same ones serve the zoomed nodes
//! and the parameter panel. Each returns the new value in a frame that changes it.

mod color;
mod curve;
pub mod dropped;
pub mod form;
mod number;
mod ramp;
mod search;
mod texture;
mod value;

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Id, Key, Rect, Response, Sense, TextEdit, TextStyle, Ui, UiBuilder, vec2,
};

pub use color::to_egui;
pub use number::{number, number_by, shorten};
pub use search::{Entry, Found, Search};
pub use texture::ProjectImages;
pub use value::{Change, ValueEditor, rows_for};

use super::theme;

/// The height of one row of editors, at zoom 1.
pub const ROW: f32 = 24.0;

pub fn font(ui: &Ui) -> FontId {
    TextStyle::Body.resolve(ui.style())
}

/// The zoom that `ui` is drawn at.
fn scale(ui: &Ui) -> f32 {
    font(ui).size / theme::FONT_SIZE
}

/// How much the wheel or a pinch magnifies in this frame.
pub fn zoom_factor(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.003).exp())
}

/// One line of text, cut short with an ellipsis if it does not fit. Returns its width.
pub fn text(ui: &Ui, rect: Rect, align: Align, text: &str, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font(ui), color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let placed = Align2([align, Align::Center]).align_size_within_rect(galley.size(), rect);
    ui.painter().galley(placed.min, galley, color);
    placed.width()
}

/// A whole texture, or the part `uv` of it.
pub fn picture(
    painter: &egui::Painter,
    rect: Rect,
    rounding: f32,
    texture: egui::TextureId,
    uv: Option<Rect>,
) {
    let uv = uv.unwrap_or(Rect::from_min_size(egui::Pos2::ZERO, vec2(1.0, 1.0)));
    painter.add(egui::epaint::RectShape {
        fill_texture_id: texture,
        uv,
        ..egui::epaint::RectShape::filled(rect, rounding, Color32::WHITE)
    });
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fitted(shape: egui::Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem().max(0.0))
}

/// Whether Delete was pressed over this widget, which then has the key in place of the graph.
pub fn takes_delete(ui: &Ui, response: &Response) -> bool {
    if response.hovered() {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(Id::new("takes delete"), pass));
    }
    let is_pressed = ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace));
    response.hovered() && is_pressed && !ui.ctx().wants_keyboard_input()
}

pub fn is_delete_taken(context: &egui::Context) -> bool {
    context
        .data(|data| data.get_temp::<u64>(Id::new("takes delete")))
        .is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}

/// The dark box behind a value.
fn field(ui: &Ui, rect: Rect, id: Id, sense: Sense) -> Response {
    let response = ui.interact(rect, id, sense);
    fill(ui, rect, if response.hovered() { theme::FIELD_HOVERED } else { theme::FIELD });
    response
}

/// Far out, round corners would not show, and there are hundreds of boxes.
fn fill(ui: &Ui, rect: Rect, color: Color32) {
    let scale = scale(ui);
    ui.painter().rect_filled(rect, if scale > 0.6 { 3.0 * scale } else { 0.0 }, color);
}

pub fn button(ui: &Ui, rect: Rect, id: Id, label: &str) -> Response {
    let response = field(ui, rect, id, Sense::click());
    text(ui, rect.shrink2(vec2(scale(ui), 0.0)), Align::Center, label, theme::TEXT);
    response
}

/// A menu below `response`, which its clicks open and close.
fn popup<T>(ui: &Ui, response: &Response, contents: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let id = response.id.with("popup");
    if response.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    let shown =
        egui::popup_below_widget(ui, id, response, egui::PopupCloseBehavior::CloseOnClickOutside, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui)
        });
    shown.flatten()
}

pub fn focus_and_select_all(context: &egui::Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

enum Typing {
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
fn typing(ui: &Ui, rect: Rect, id: Id) -> Typing {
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

/// `rect` cut into columns with a small gap, their widths in these proportions.
pub fn columns<const N: usize>(ui: &Ui, rect: Rect, shares: [f32; N]) -> [Rect; N] {
    let gap = 3.0 * scale(ui);
    let unit = (rect.width() - gap * (N - 1) as f32) / shares.iter().sum::<f32>();
    let mut left = rect.left();
    shares.map(|share| {
        let column = Rect::from_x_y_ranges(left..=left + share * unit, rect.y_range());
        left = column.right() + gap;
        column
    })
}

/// A menu for a right click anywhere on `place`, even on a widget inside it. It closes once it gives a result.
pub fn context_menu<T>(ui: &Ui, place: &Response, contents: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let id = place.id.with("menu");
    let opens = place.contains_pointer() && ui.input(|input| input.pointer.secondary_clicked());
    if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| opens) {
        ui.data_mut(|data| data.insert_temp(id, pointer));
        ui.memory_mut(|memory| memory.open_popup(id));
    }
    let position = ui
        .data(|data| data.get_temp::<egui::Pos2>(id))
        .filter(|_| ui.memory(|memory| memory.is_popup_open(id)))?;
    let (result, rect) = floating(ui.ctx(), id, position, contents);
    if result.is_some() || (!opens && is_dismissed(ui.ctx(), rect)) {
        ui.memory_mut(egui::Memory::close_popup);
    }
    result
}

/// A menu's box at this point of the screen. It also gives the room that it took.
pub fn floating<T>(
    context: &egui::Context,
    id: Id,
    position: egui::Pos2,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, Rect) {
    let area = egui::Area::new(id).order(egui::Order::Foreground).fixed_pos(position).default_width(190.0);
    let shown = area.show(context, |ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        let list = |ui: &mut Ui| ui.with_layout(egui::Layout::top_down_justified(Align::Min), contents).inner;
        egui::Frame::menu(ui.style()).show(ui, list).inner
    });
    (shown.inner, shown.response.rect)
}

/// Whether Escape, or a press outside `rect`, asks a floating menu to close.
pub fn is_dismissed(context: &egui::Context, rect: Rect) -> bool {
    context.input(|input| {
        let is_outside = input.pointer.interact_pos().is_some_and(|pointer| !rect.contains(pointer));
        input.key_pressed(Key::Escape) || (input.pointer.any_pressed() && is_outside)
    })
}
