use egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use egui::ecolor::Hsva;
use egui::{Color32, Id, Rect, Sense, Stroke, Ui};

use super::{columns, editable_text, fill, popup, scale};
use crate::value::Color;

pub fn to_egui(color: Color) -> Color32 {
    let [r, g, b, a] = color.bytes();
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// A swatch, and its hex code to type over.
pub fn color(ui: &Ui, rect: Rect, id: Id, color: Color, has_alpha: bool) -> Option<Color> {
    let hex_width = (66.0 * scale(ui)).max(rect.width() / 2.0);
    let [left, right] = columns(ui, rect, [rect.width() - hex_width, hex_width]);
    let typed = editable_text(ui, right, id.with("hex"), &color.hex()).and_then(|text| text.parse().ok());
    swatch(ui, left, id, color, has_alpha).or(typed)
}

/// A patch of the colour that opens a picker.
pub fn swatch(ui: &Ui, rect: Rect, id: Id, color: Color, has_alpha: bool) -> Option<Color> {
    let response = ui.interact(rect, id, Sense::click());
    let is_small = scale(ui) <= 0.6;
    if to_egui(color).is_opaque() {
        fill(ui, rect, to_egui(color));
    } else {
        show_color_at(ui.painter(), to_egui(color), rect);
    }
    if response.hovered() || !is_small {
        let border = if response.hovered() { Color32::WHITE } else { Color32::from_black_alpha(120) };
        ui.painter().rect_stroke(rect, 3.0 * scale(ui), Stroke::new(1.0_f32, border));
    }

    popup(ui, &response, |ui| {
        // Grey and black have no hue of their own, so the picker's is remembered.
        let remembered = ui
            .data(|data| data.get_temp::<Hsva>(id))
            .filter(|hsva| hsva.to_srgba_unmultiplied() == color.bytes());
        let mut hsva = remembered.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(color.bytes()));
        ui.spacing_mut().slider_width = 250.0;
        let changed =
            color_picker_hsva_2d(ui, &mut hsva, if has_alpha { Alpha::OnlyBlend } else { Alpha::Opaque });
        ui.data_mut(|data| data.insert_temp(id, hsva));
        let (_, row) = ui.allocate_space(egui::vec2(250.0, 20.0));
        let typed =
            editable_text(ui, row, id.with("picked hex"), &color.hex()).and_then(|text| text.parse().ok());
        Some(Color::Hex(hsva.to_srgba_unmultiplied()))
            .filter(|new| changed && new.bytes() != color.bytes())
            .or(typed)
    })
}
