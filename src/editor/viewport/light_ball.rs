//! The sun on a ball in the viewport's corner: it shows where the light comes from, and is dragged.

use egui::{Color32, CursorIcon, Rect, Sense, Stroke, Ui, vec2};
use glam::{Mat3, Vec2, Vec3};

use super::to_glam;
use crate::editor::theme;
use crate::scene::{Bearing, Light};

const RADIUS: f32 = 30.0;

/// Where the camera looks from, and the point that lamps are swung round.
pub type View = (Bearing, Vec3);

/// Swings the light as the camera sees it, by degrees to the right and down.
pub fn turn((camera, pivot): View, light: &mut Light, degrees: Vec2) {
    if degrees != Vec2::ZERO {
        let swing =
            Mat3::from_rotation_y(degrees.x.to_radians()) * Mat3::from_rotation_x(degrees.y.to_radians());
        let swing = camera.rotation() * swing * camera.rotation().transpose();
        light.from = Bearing::of(swing * light.from.direction());
        light.position =
            if light.is_lamp() { pivot + swing * (light.position - pivot) } else { light.position };
    }
}

pub fn show(ui: &Ui, viewport: Rect, (camera, pivot): View, name: &str, light: &mut Light) {
    let center = viewport.right_bottom() - vec2(1.0, 1.0) * (RADIUS + 16.0);
    let area = Rect::from_center_size(center, vec2(2.0, 2.0) * (RADIUS + 8.0));
    let response =
        ui.interact(area, ui.id().with("light ball"), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    if response.dragged() {
        turn((camera, pivot), light, to_glam(response.drag_delta()) * (1.0 / RADIUS).to_degrees());
    }
    let light = if light.is_lamp() { Bearing::of(light.position - pivot) } else { light.from };
    response.on_hover_text(format!(
        "{name}: yaw {:.0}°, pitch {:.0}°\nDrag here, or right-drag anywhere in the view.",
        light.yaw, light.pitch
    ));

    let seen = camera.rotation().transpose() * light.direction();
    let sun = center + vec2(seen.x, -seen.y) * RADIUS;
    let painter = ui.painter_at(viewport);
    let color = if seen.z >= 0.0 { theme::PARAMETER } else { theme::PARAMETER.gamma_multiply(0.45) };
    painter.circle(center, RADIUS + 10.0, theme::PANEL.gamma_multiply(0.9), Stroke::NONE);
    painter.circle_stroke(center, RADIUS, Stroke::new(1.0_f32, Color32::from_white_alpha(24)));
    painter.line_segment([center, sun], Stroke::new(1.0_f32, color));
    painter.circle_filled(center, 2.5, theme::DIM);
    painter.circle_filled(sun, 4.5, color);
    for ray in (0..8).map(|index| egui::Vec2::angled(index as f32 * std::f32::consts::FRAC_PI_4)) {
        painter.line_segment([sun + ray * 6.5, sun + ray * 9.0], Stroke::new(1.3_f32, color));
    }
}
