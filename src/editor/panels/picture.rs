//! The reference picture. A stroke across it gives a ramp of its flat tones.

use egui::{Color32, CursorIcon, PointerButton, Pos2, Sense, Stroke, Ui};

use crate::editor::command::Command;
use crate::editor::compare::Reference;
use crate::editor::dialogs::Purpose;
use crate::editor::{theme, widgets};
use crate::value::Ramp;

const SAMPLES: usize = 512;

pub fn picture(ui: &mut Ui, picture: Option<&Reference>, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        commands.extend(
            ui.button("Open a picture…")
                .clicked()
                .then_some(Command::Browse(Purpose::Picture { compares: false })),
        );
        let compare = ui.add_enabled(picture.is_some(), egui::Button::new("Compare with it"));
        commands.extend(compare.clicked().then_some(Command::CompareWithPicture));
        let hint = if picture.is_some() {
            "Drag from shade to light to give a ramp the flat tones on the way."
        } else {
            "Or drop concept art here."
        };
        ui.add(egui::Label::new(egui::RichText::new(hint).color(theme::DIM)).truncate());
    });
    let Some(Reference { pixels, texture, .. }) = picture else { return };
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    // Details of a large sheet are reached by the wheel.
    let mut view: egui::emath::TSTransform =
        ui.data(|data| data.get_temp(response.id.with(texture.id()))).unwrap_or_default();
    if let Some(pointer) = response.hover_pos() {
        let factor = widgets::zoom_factor(ui).clamp(1.0 / view.scaling, 64.0 / view.scaling);
        let pan = if response.dragged_by(PointerButton::Primary) {
            egui::Vec2::ZERO
        } else {
            response.drag_delta()
        };
        view = egui::emath::TSTransform::new(pointer.to_vec2() * (1.0 - factor) + pan, factor) * view;
        view = if view.scaling < 1.001 { Default::default() } else { view };
    }
    ui.data_mut(|data| data.insert_temp(response.id.with(texture.id()), view));
    let (rect, painter) = (view * widgets::fitted(texture.size_vec2(), room), ui.painter_at(room));
    widgets::picture(&painter, rect, 0.0, texture.id(), None);

    let response = response.on_hover_cursor(CursorIcon::Crosshair);
    if let Some(origin) = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started()) {
        ui.data_mut(|data| data.insert_temp(response.id, origin));
    }
    let Some((from, to)) =
        ui.data(|data| data.get_temp::<Pos2>(response.id)).zip(response.interact_pointer_pos())
    else {
        return;
    };
    if response.dragged_by(PointerButton::Primary) {
        painter.line_segment([from, to], Stroke::new(4.0_f32, Color32::BLACK));
        painter.line_segment([from, to], Stroke::new(2.0_f32, Color32::WHITE));
    } else if response.drag_stopped_by(PointerButton::Primary) {
        let along = (0..SAMPLES)
            .map(|step| from.lerp(to, (step as f32 + 0.5) / SAMPLES as f32))
            .filter(|point| rect.contains(*point));
        let texels = along.map(|point| (point - rect.min) / rect.size() * texture.size_vec2());
        let painted = texels
            .filter_map(|texel| pixels.get_pixel_checked(texel.x as u32, texel.y as u32))
            .filter(|pixel| pixel[3] >= 128);
        commands.extend(
            Ramp::of_tones(&painted.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect::<Vec<_>>())
                .map(Command::SetRamp),
        );
    }
}
