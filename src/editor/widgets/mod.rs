//! Editors for values. Each fills the rectangle it is given, so the same ones serve the zoomed nodes
//! and the parameter panel. Each returns the new value in a frame that changes it.

mod color;
mod curve;
pub mod dropped;
pub mod form;
mod menus;
mod number;
mod ramp;
mod search;
mod texture;
mod typing;
mod value;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Id, Key, Rect, Response, Sense, TextStyle, TextureHandle, Ui, vec2,
};

pub use color::to_egui;
pub use menus::{context_menu, floating, is_dismissed};
pub use number::{number, number_by, shorten};
pub use search::{Entry, Found, Search};
pub use texture::ProjectImages;
pub use typing::{editable_text, focus_and_select_all, start_typing, typed_over};
pub use value::{Change, ValueEditor, rows_for};

use super::theme;
use menus::popup;
use typing::{Typing, typing};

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

pub fn load_picture(context: &egui::Context, picture: &image::RgbaImage) -> TextureHandle {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    context.load_texture(
        "picture",
        egui::ColorImage::from_rgba_unmultiplied(size, picture),
        Default::default(),
    )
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
