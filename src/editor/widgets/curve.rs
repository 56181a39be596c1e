use egui::{
    Color32, Id, PointerButton, Pos2, Rect, Sense, Shape, Stroke, Ui, emath::RectTransform, pos2, vec2,
};

use super::{columns, field, number, scale};
use crate::editor::theme;
use crate::value::Curve;

/// A plot with draggable points. `settings` takes the selected point's numbers.
pub fn curve(ui: &Ui, settings: Rect, plot: Rect, id: Id, curve: &Curve) -> Option<Curve> {
    let mut points = curve.points().to_vec();
    let mut selected = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize).min(points.len() - 1);
    let around = |area: Rect, &[x, y]: &[f32; 2]| {
        area.union(Rect::from_min_max(pos2(x, y).floor(), pos2(x, y).ceil()))
    };
    let area = points.iter().fold(Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), around);
    let inside = plot.shrink(6.0 * scale(ui));
    let to_screen =
        RectTransform::from_to(area, Rect::from_min_max(inside.left_bottom(), inside.right_top()));
    let point_at = |pointer: Pos2| {
        let point = area.clamp(to_screen.inverse() * pointer);
        [point.x, point.y].map(|exact| (exact * 200.0).round() / 200.0)
    };

    let response = field(ui, plot, id.with("plot"), Sense::click_and_drag());
    let (pressed, is_panning) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.alt));
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| !is_panning) {
        let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let distance = |index: &usize| (to_screen * Pos2::from(points[*index])).distance(origin);
        let nearest = (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        let is_on_point = distance(&nearest) < 8.0 * scale(ui);
        selected = if pressed { nearest } else { selected };
        if response.double_clicked() && is_on_point {
            points.remove(nearest);
            return Curve::new(points).ok();
        } else if response.double_clicked() {
            selected = points.len();
            points.push(point_at(pointer));
        } else if response.dragged_by(PointerButton::Primary) {
            points[selected] = point_at(pointer);
        }
    }
    if super::takes_delete(ui, &response) {
        points.remove(selected);
        return Curve::new(points).ok();
    }
    response.on_hover_text("Drag a point to move it. Double-click to add or remove one.");
    for (axis, column) in columns(ui, settings, [1.0; 2]).into_iter().enumerate() {
        let old = points[selected][axis];
        points[selected][axis] = number(ui, column, id.with(axis), old, None).unwrap_or(old);
    }

    let moved = points[selected];
    let new = Curve::new(points).unwrap_or_else(|_| curve.clone());
    selected = new.points().iter().position(|point| *point == moved).unwrap_or(0);
    ui.data_mut(|data| data.insert_temp(id, selected));
    paint(ui, to_screen, &new, selected);
    Some(new).filter(|new| new != curve)
}

fn paint(ui: &Ui, to_screen: RectTransform, curve: &Curve, selected: usize) {
    let (area, plot, scale) = (*to_screen.from(), *to_screen.to(), scale(ui));
    let faint = Stroke::new(1.0_f32, Color32::from_white_alpha(6));
    for quarter in [0.0, 0.25, 0.5, 0.75, 1.0] {
        ui.painter().vline(egui::lerp(plot.x_range(), quarter), plot.y_range(), faint);
        ui.painter().hline(plot.x_range(), egui::lerp(plot.y_range(), quarter), faint);
    }
    let line = (0..=96).map(|step| egui::lerp(area.x_range(), step as f32 / 96.0));
    let line = line.map(|x| to_screen * pos2(x, curve.height_at(x)));
    ui.painter().add(Shape::line(line.collect(), Stroke::new(1.5 * scale, theme::TEXT)));
    for (index, &point) in curve.points().iter().enumerate() {
        let fill = if index == selected { theme::ACCENT } else { theme::TEXT };
        ui.painter().circle(
            to_screen * Pos2::from(point),
            4.0 * scale,
            fill,
            Stroke::new(1.0_f32, Color32::BLACK),
        );
    }
}
