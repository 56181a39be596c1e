//! The bones over the viewport's picture, which are dragged to pose the puppet.

use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Sense, Stroke, Ui, vec2};
use glam::{Mat2, Vec2, Vec3};

use super::{Change, Picked};
use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::theme;
use crate::puppet::Figure;
use crate::scene::{Cast, Scene};

#[derive(Clone, Copy)]
pub struct Rigging<'a> {
    pub model: &'a Name,
    pub picked: &'a Picked,
}

pub fn paint_bone(painter: &Painter, [start, end]: [Pos2; 2], is_picked: bool) {
    let color = if is_picked { theme::PARAMETER } else { Color32::WHITE };
    painter.line_segment([start, end], Stroke::new(3.5_f32, Color32::from_black_alpha(150)));
    painter.line_segment([start, end], Stroke::new(1.5_f32, color));
    painter.circle(end, 4.0, color, Stroke::new(1.2_f32, Color32::from_black_alpha(220)));
}

impl Rigging<'_> {
    /// `project` leads from the world to the screen. Gives each bone's end there.
    pub fn show(
        self,
        ui: &Ui,
        picture: Rect,
        (scene, cast): (&Scene, &Cast),
        project: impl Fn(Vec3) -> Option<Pos2>,
        commands: &mut Vec<Command>,
    ) -> Option<Vec<Pos2>> {
        let placed = cast.on_stage(scene).find(|placed| placed.name == self.model)?;
        let ((card, stance), figure) = (placed.actor.card.as_ref()?, placed.actor.model.puppet.as_ref()?);
        let (puppet, axes) = (&figure.puppet, Figure::rolled(card.axes, stance));
        // The card faces the camera, so three points of it tell where all others are.
        let on_card = |offset: Vec3| {
            project(
                placed
                    .matrix
                    .transform_point3((figure.bounds.center + offset * figure.bounds.radius) * puppet.scale),
            )
        };
        let (middle, center) =
            (on_card(Vec3::ZERO)?, axes.transpose_mul_vec3(figure.bounds.center).truncate());
        let [right, up] = [on_card(card.axes.x_axis)?, on_card(card.axes.y_axis)?]
            .map(|end| Vec2::new(end.x - middle.x, end.y - middle.y) / figure.bounds.radius);
        let to_screen = Mat2::from_cols(right, up);
        let seen = |joint: Vec3| {
            middle + <[f32; 2]>::from(to_screen * (axes.transpose_mul_vec3(joint).truncate() - center)).into()
        };

        let (bones, painter) = (puppet.posed_bones(stance), ui.painter_at(picture));
        let mut order: Vec<usize> = (0..bones.len()).collect();
        order.sort_by(|a, b| bones[*a].end.dot(axes.z_axis).total_cmp(&bones[*b].end.dot(axes.z_axis)));
        for index in order {
            let (name, end) = (&puppet.bones.keys()[index], seen(bones[index].end));
            paint_bone(&painter, [seen(bones[index].start), end], *self.picked == Picked::Bone(name.clone()));
            let grip = ui.interact(
                Rect::from_center_size(end, vec2(14.0, 14.0)).intersect(picture),
                ui.id().with(("bone", name)),
                Sense::click_and_drag(),
            );
            let grip = grip
                .on_hover_cursor(CursorIcon::Grab)
                .on_hover_text(format!("{name}: drag to turn it, or with Shift to swing it towards you"));
            commands.extend(
                (grip.clicked() || grip.drag_started())
                    .then(|| Command::Puppet(Change::Pick(Picked::Bone(name.clone())))),
            );
            if let Some(pointer) = grip
                .interact_pointer_pos()
                .filter(|_| grip.dragged() && grip.drag_delta() != egui::Vec2::ZERO)
            {
                let target =
                    center + to_screen.inverse() * Vec2::new(pointer.x - middle.x, pointer.y - middle.y);
                let angles =
                    puppet.aim_bone(index, stance, axes, target, ui.input(|input| input.modifiers.shift));
                commands.push(Command::Puppet(Change::Angles(name.clone(), angles)));
            }
        }
        Some(bones.iter().map(|bone| seen(bone.end)).collect())
    }
}
