//! The model under several key lights, side by side.

use egui::{Align2, Rect, Sense, Stroke, TextStyle, Ui, pos2, vec2};

use crate::editor::insights::{Insights, SWEEP, SWEEP_YAWS, sweep_lights};
use crate::editor::theme;
use crate::scene::Scene;

const CAPTION: f32 = 18.0;
/// Seven of them side by side fit a texture on every device.
const MOST_PIXELS: f32 = 1_024.0;

pub fn sweep(ui: &mut Ui, insights: &mut Insights, scene: &mut Scene) {
    let (room, count) = (ui.available_rect_before_wrap().shrink(4.0), SWEEP_YAWS.len() as f32);
    let cell = vec2(room.width() / count, room.height() - CAPTION).max(vec2(8.0, 8.0));
    let picture = vec2(cell.x - 3.0, cell.y.min(1.5 * cell.x)).floor();
    let pixels = picture * ui.ctx().pixels_per_point().min(MOST_PIXELS / picture.max_elem());
    insights.sweep_cell = glam::vec2(pixels.x, pixels.y).round().as_uvec2().max(glam::UVec2::ONE);
    for (index, (yaw, from)) in SWEEP_YAWS.into_iter().zip(sweep_lights(scene)).enumerate() {
        let rect = Rect::from_min_size((room.min + vec2(index as f32 * cell.x, 0.0)).round(), picture);
        match insights.has_sweep() {
            true => {
                let part = Rect::from_min_size(pos2(index as f32 / count, 0.0), vec2(1.0 / count, 1.0));
                ui.painter().image(SWEEP, rect, part, egui::Color32::WHITE)
            }
            false => ui.painter().rect_filled(rect, 0.0, theme::FIELD),
        };
        let side = if yaw < 0.0 { "left" } else { "right" };
        let caption = if yaw == 0.0 { "Front".into() } else { format!("{}° {side}", yaw.abs()) };
        ui.painter().text(
            rect.center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            caption,
            TextStyle::Small.resolve(ui.style()),
            theme::DIM,
        );
        let response = ui
            .interact(rect, ui.id().with(index), Sense::click())
            .on_hover_text("Click to put the key light there");
        if response.hovered() {
            ui.painter().rect_stroke(rect, 0.0, Stroke::new(1.0_f32, theme::ACCENT));
        }
        if response.clicked() {
            scene.light_from(from);
        }
    }
}
