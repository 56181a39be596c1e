use egui::{
    Color32, Id, Mesh, PointerButton, Rangef, Rect, Sense, Shape, Ui, pos2, remap, remap_clamp, vec2,
};

use super::color::{color, to_egui};
use super::{Change, button, columns, number, popup, scale};
use crate::editor::theme;
use crate::value::{Blending, Color, Ramp, Stop};

/// A bar with draggable stops, above the selected stop's settings.
pub fn ramp(
    ui: &Ui,
    [add, remove]: [Rect; 2],
    bar: Rect,
    settings: Rect,
    id: Id,
    ramp: &Ramp,
) -> Option<Ramp> {
    let mut stops = ramp.stops().to_vec();
    let mut selected = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize).min(stops.len() - 1);
    let span =
        Rangef::new(stops[0].position.floor().min(0.0), stops[stops.len() - 1].position.ceil().max(1.0));
    let track = bar.shrink2(vec2(5.0 * scale(ui), 0.0));
    let position_at = |x: f32| (remap_clamp(x, track.x_range(), span) * 200.0).round() / 200.0;
    let x_of = |stop: &Stop| remap(stop.position, span, track.x_range());

    let response = ui.interact(bar, id.with("bar"), Sense::click_and_drag());
    let (pressed, is_panning) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.alt));
    let mut added = None;
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| !is_panning) {
        let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let distance = |index: &usize| (x_of(&stops[*index]) - origin.x).abs();
        if pressed {
            selected = (0..stops.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        }
        if response.double_clicked() {
            added = Some(position_at(pointer.x));
        } else if response.dragged_by(PointerButton::Primary) {
            stops[selected].position = position_at(pointer.x);
        }
    }
    let is_deleted = super::takes_delete(ui, &response);
    response.on_hover_text("Drag a stop to move it. Double-click to add one, and Delete removes it.");
    paint(ui, track, span, ramp, selected);

    if button(ui, add, id.with("add"), "+").on_hover_text("Add a stop").clicked() {
        added = Some(
            stops[selected].position.midpoint(stops.get(selected + 1).map_or(span.max, |next| next.position)),
        );
    }
    let removes =
        button(ui, remove, id.with("remove"), "−").on_hover_text("Remove the selected stop").clicked()
            || is_deleted;

    let stop = &mut stops[selected];
    let [color_rect, position_rect, blending_rect] = columns(ui, settings, [2.2, 1.0, 1.0]);
    stop.color = color(ui, color_rect, id.with("color"), stop.color, true).unwrap_or(stop.color);
    stop.position = number(ui, position_rect, id.with("position"), stop.position, Some((span.min, span.max)))
        .unwrap_or(stop.position);
    let blending = button(ui, blending_rect, id.with("blending"), &format!("{:?}", stop.blending));
    if blending.on_hover_text("Hard starts a flat band here. Soft blends from the stop before.").clicked() {
        stop.blending = if stop.blending == Blending::Hard { Blending::Soft } else { Blending::Hard };
    }

    let mut stop = stops.remove(selected);
    if let Some(position) = added {
        stops.insert(selected, stop);
        stop = Stop { position, color: Color::Hex(Color::Linear(ramp.color_at(position)).bytes()), ..stop };
        selected = stops.len();
    }
    // Among stops at one position, the selected one keeps its turn.
    let before = stops.partition_point(|other| other.position < stop.position);
    selected = selected.clamp(before, stops.partition_point(|other| other.position <= stop.position));
    if !removes {
        stops.insert(selected, stop);
    }
    ui.data_mut(|data| data.insert_temp(id, selected));
    Ramp::new(stops).ok().filter(|new| new != ramp)
}

pub fn tools(ui: &Ui, rect: Rect, id: Id) -> Option<Change> {
    let response = button(ui, rect, id.with("tools"), "…")
        .on_hover_text("Take the tones from a picture, or fit the bands");
    let chosen = popup(ui, &response, |ui| {
        let from_picture =
            ui.button("From a picture…").on_hover_text("Drag across concept art to take its flat tones");
        let fit = ui
            .button("Fit bands")
            .on_hover_text("Place the stops by how light falls on what the viewport shows");
        from_picture
            .clicked()
            .then_some(Change::RampFromPicture)
            .or(fit.clicked().then_some(Change::FitBands))
    });
    chosen.inspect(|_| ui.memory_mut(egui::Memory::close_popup))
}

fn paint(ui: &Ui, track: Rect, span: Rangef, ramp: &Ramp, selected: usize) {
    let scale = scale(ui);
    let strip = track.with_max_y(track.bottom() - 5.0 * scale);
    let mut mesh = Mesh::default();
    let mut edges: Vec<f32> = ramp.stops().iter().map(|stop| stop.position).collect();
    edges.insert(0, span.min);
    edges.push(span.max);
    for (index, pair) in edges.windows(2).enumerate() {
        // A blend is in linear light, so it takes several slices.
        let is_soft =
            index > 0 && ramp.stops().get(index).is_some_and(|stop| stop.blending == Blending::Soft);
        let slices = if is_soft { 12 } else { 1 };
        for slice in 0..=slices {
            let at = egui::lerp(pair[0]..=pair[1], slice as f32 / slices as f32);
            let color = to_egui(Color::Linear(ramp.color_at(at.min(pair[1].next_down()))));
            let (x, first) = (remap(at, span, strip.x_range()), mesh.vertices.len() as u32);
            [strip.top(), strip.bottom()].into_iter().for_each(|y| mesh.colored_vertex(pos2(x, y), color));
            if slice > 0 {
                mesh.indices.extend([first - 2, first - 1, first, first - 1, first + 1, first]);
            }
        }
    }
    ui.painter().add(Shape::mesh(mesh));
    for (index, stop) in ramp.stops().iter().enumerate() {
        let center = pos2(remap(stop.position, span, track.x_range()), strip.bottom());
        let ring = if index == selected { theme::ACCENT } else { Color32::WHITE };
        let radius = if index == selected { 5.5 } else { 4.5 } * scale;
        for (radius, color) in [
            (radius + 1.0, Color32::BLACK),
            (radius, ring),
            (radius - 1.5 * scale, to_egui(stop.color).to_opaque()),
        ] {
            ui.painter().circle_filled(center, radius, color);
        }
    }
}
