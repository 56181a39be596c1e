//! The pitch-yaw plane with its triangles, and the cubes that show how the puppet and the picked bone are turned.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, emath::RectTransform, pos2, vec2,
};
use glam::{Mat3, Vec3};

use super::{Bench, Picked};
use crate::editor::theme;
use crate::editor::widgets::form;
use crate::puppet::{Figure, local_rotation};
use crate::scene::Bearing;

/// How near, on the screen, a drag snaps to a key view.
const SNAP: f32 = 7.0;

impl Bench<'_> {
    pub(super) fn turning(&mut self, ui: &mut Ui) {
        let width = ui.available_width();
        let (rect, response) = ui.allocate_exact_size(vec2(width, width / 2.0), Sense::click_and_drag());
        let plane = rect.shrink(6.0);
        let to_screen =
            RectTransform::from_to(Rect::from_min_max(pos2(-180.0, 90.0), pos2(180.0, -90.0)), plane);
        let views = &self.figure.views;
        let places = |from: Bearing| {
            [-720.0, -360.0, 0.0, 360.0].map(|turn| to_screen * pos2(from.yaw + turn, from.pitch))
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            let point = to_screen.inverse() * plane.clamp(pointer);
            let snapped = views
                .keys
                .iter()
                .find(|key| places(key.from).iter().any(|place| place.distance(pointer) < SNAP));
            self.from =
                snapped.map_or(Bearing { yaw: point.x.round(), pitch: point.y.round() }, |key| key.from);
        }
        response.on_hover_text(
            "Drag to turn the puppet. Full dots are drawn views, and rings are their mirror images.",
        );

        ui.painter().rect_filled(rect, 4.0, theme::CANVAS);
        let (inside, weights) = (ui.painter_at(plane.expand(0.5)), views.weights(self.from));
        for (triangle, turn) in
            views.triangles.iter().flat_map(|triangle| [-360.0, 0.0, 360.0].map(|turn| (triangle, turn)))
        {
            let corners = triangle.map(|(corner, _)| to_screen * pos2(corner.x + turn, corner.y));
            (0..3).for_each(|side| {
                _ = inside.line_segment(
                    [corners[side], corners[(side + 1) % 3]],
                    Stroke::new(1.0_f32, theme::SLIDER),
                )
            });
        }
        for (index, key) in views.keys.iter().enumerate() {
            let color = if weights.iter().any(|(own, _)| *own == index) { theme::ACCENT } else { theme::DIM };
            for place in places(key.from).into_iter().filter(|place| rect.contains(*place)) {
                ui.painter().circle(
                    place,
                    3.5,
                    if key.is_mirrored { theme::CANVAS } else { color },
                    Stroke::new(1.2_f32, color),
                );
            }
        }
        ui.painter().circle(
            to_screen * pos2(self.from.yaw, self.from.pitch),
            4.5,
            theme::PARAMETER,
            Stroke::new(1.5_f32, Color32::BLACK),
        );

        form::numbers(ui, "Yaw, pitch", "", [&mut self.from.yaw, &mut self.from.pitch], 0.5);
        self.from.pitch = self.from.pitch.clamp(-90.0, 90.0);
        form::number(
            ui,
            "Picture roll",
            "Turns the whole puppet in the picture.",
            &mut self.stance.roll,
            Some((-180.0, 180.0)),
            1.0,
        );
        ui.add_space(4.0);
        let (_, row) = ui.allocate_space(vec2(width, 50.0));
        let local = if let Picked::Bone(bone) = &self.picked {
            Some(local_rotation(self.angles_of(bone)))
        } else {
            None
        };
        let global = Figure::rolled(self.from.rotation(), &self.stance).transpose();
        for (label, turn, share) in
            [("Global", Some(global), 0.12), ("Local", local.map(Mat3::from_quat), 0.62)]
        {
            let center = row.lerp_inside(vec2(share, 0.5));
            paint_cube(
                ui.painter(),
                center,
                turn.unwrap_or(Mat3::IDENTITY),
                if turn.is_some() { 1.0 } else { 0.25 },
            );
            ui.painter().text(
                center + vec2(30.0, 0.0),
                Align2::LEFT_CENTER,
                label,
                FontId::proportional(12.0),
                theme::DIM,
            );
        }
    }
}

/// Each face has the first letter of its side.
fn paint_cube(painter: &Painter, center: Pos2, turn: Mat3, strength: f32) {
    let faces = [
        (Vec3::Z, ["F", "B"], [0x5a, 0x7c, 0xe0]),
        (Vec3::X, ["L", "R"], [0xd0, 0x5c, 0x5c]),
        (Vec3::Y, ["T", "U"], [0x4c, 0xa8, 0x68]),
    ];
    for (axis, letters, [r, g, b]) in faces {
        let is_behind = (turn * axis).z < 0.0;
        let (normal, across) = (if is_behind { -axis } else { axis }, Vec3::new(axis.z, axis.x, axis.y));
        let seen = |point: Vec3| center + vec2((turn * point).x, -(turn * point).y) * 14.0;
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(u, v)| seen(normal + across * u + normal.cross(across) * v));
        if (turn * normal).z > 0.08 {
            painter.add(Shape::convex_polygon(
                corners.into(),
                Color32::from_rgb(r, g, b).gamma_multiply(strength),
                Stroke::NONE,
            ));
        }
        if (turn * normal).z > 0.45 {
            painter.text(
                seen(normal),
                Align2::CENTER_CENTER,
                letters[usize::from(is_behind)],
                FontId::proportional(12.0),
                Color32::WHITE.gamma_multiply(strength),
            );
        }
    }
}
