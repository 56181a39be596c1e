//! What the pointer does to the things in the scene: selecting them, and dragging their handles.

use egui::{Color32, Response, Stroke, Ui};
use glam::{Quat, Vec3};

use super::gizmo::{Grip, Tool};
use super::{Lens, Viewport};
use crate::editor::selection::Selection;
use crate::editor::{theme, widgets};
use crate::scene::{Bearing, Cast, GROUND, Light, LightKind, Placed, Scene};

const LAMP_RADIUS: f32 = 7.0;

impl Viewport {
    /// Returns whether the selection has handles.
    pub(super) fn drag_handles(
        &mut self,
        ui: &Ui,
        response: &Response,
        lens: &Lens,
        scene: &mut Scene,
        selection: Option<&Selection>,
    ) -> bool {
        let selection = selection.filter(|_| !scene.spin);
        let model = selection
            .and_then(Selection::model)
            .and_then(|name| Some((scene.models.get_mut(name)?, self.stage.cast.model(name)?)));
        if let Some((placed, model)) = model.filter(|(placed, _)| !placed.hidden) {
            // An origin far from the mesh would put the handles out of sight.
            let bounds = model.bounds;
            let local =
                if bounds.center.length() <= 1.5 * bounds.radius { Vec3::ZERO } else { bounds.center };
            let grip = Grip {
                pivot: placed.matrix().transform_point3(local),
                orientation: placed.orientation(),
                scale: placed.scale,
            };
            if let Some(new) = self.gizmo.show(ui, response, lens, self.tool, grip) {
                if self.tool == Tool::Rotate {
                    placed.set_orientation(new.orientation);
                }
                placed.scale = Some(new.scale)
                    .filter(|scale| scale.to_array().into_iter().all(Placed::is_scale))
                    .unwrap_or(placed.scale);
                placed.position = new.pivot - placed.orientation() * (placed.scale * local);
            }
            return true;
        }
        if let Some(lamp) = selection
            .and_then(Selection::light)
            .and_then(|name| scene.lights.get_mut(name))
            .filter(|light| light.is_lamp())
        {
            let tool = if self.tool == Tool::Rotate && lamp.kind == LightKind::Spot {
                Tool::Rotate
            } else {
                Tool::Move
            };
            let grip = Grip {
                pivot: lamp.position,
                orientation: Quat::from_mat3(&lamp.from.rotation()),
                scale: Vec3::ONE,
            };
            match self.gizmo.show(ui, response, lens, tool, grip) {
                Some(new) if tool == Tool::Rotate => lamp.from = Bearing::of(new.orientation * Vec3::Z),
                Some(new) => lamp.position = new.pivot,
                None => {}
            }
            return true;
        }
        self.gizmo.hide();
        false
    }
}

/// Brackets at the corners of the selected model's or material's box.
pub fn show_selection(ui: &Ui, lens: &Lens, scene: &Scene, cast: &Cast, selection: Option<&Selection>) {
    let Some(corners) = selection.and_then(|selection| selection.corners(scene, cast)) else { return };
    let stroke = Stroke::new(1.5_f32, theme::SLIDER);
    for (corner, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
        let ends = [0.0, 0.12].map(|share| lens.project(corners[corner].lerp(corners[corner ^ axis], share)));
        if let [Some(from), Some(to)] = ends {
            ui.painter_at(lens.rect).line_segment([from, to], stroke);
        }
    }
}

pub fn show_lamps(ui: &Ui, lens: &Lens, scene: &Scene, cast: &Cast, selection: Option<&Selection>) {
    let painter = ui.painter_at(lens.rect);
    for (name, lamp) in scene.lights.iter().filter(|(_, light)| light.is_lamp() && !light.hidden) {
        let Some(center) = lens.project(lamp.position) else { continue };
        let is_selected = selection.and_then(Selection::light) == Some(name);
        if is_selected && lamp.kind == LightKind::Spot {
            let rim: Vec<_> = cone_rim(lamp, lamp.position.distance(cast.bounds.center))
                .filter_map(|point| lens.project(point))
                .collect();
            let stroke = Stroke::new(1.0_f32, Color32::from_rgb(0xd0, 0x90, 0x20));
            rim.iter().step_by(12).for_each(|&point| _ = painter.line_segment([center, point], stroke));
            painter.add(egui::Shape::closed_line(rim, stroke));
        }
        painter.circle(center, LAMP_RADIUS, widgets::to_egui(lamp.color), Stroke::new(1.5_f32, theme::PANEL));
        painter.circle_stroke(
            center,
            LAMP_RADIUS + 2.0,
            Stroke::new(if is_selected { 2.5 } else { 1.5_f32 }, theme::PARAMETER),
        );
    }
}

fn cone_rim(lamp: &Light, length: f32) -> impl Iterator<Item = Vec3> {
    let (across, along) = (lamp.angle.to_radians() / 2.0).sin_cos();
    (0..48).map(move |at| {
        let round = glam::Vec2::from_angle(at as f32 / 48.0 * std::f32::consts::TAU) * across;
        lamp.position + lamp.from.rotation() * round.extend(-along) * length
    })
}

/// A click selects a lamp or a model, and a click on the selected model one of its materials.
pub fn pick(
    lens: &Lens,
    pointer: egui::Pos2,
    scene: &Scene,
    cast: &Cast,
    selection: Option<&Selection>,
) -> Option<Selection> {
    let is_hit = |light: &Light| {
        light.is_lamp()
            && lens.project(light.position).is_some_and(|at| at.distance(pointer) <= LAMP_RADIUS + 4.0)
    };
    if let Some((name, _)) = scene.lights.iter().find(|(_, light)| is_hit(light)) {
        return Some(Selection::Light(name.clone()));
    }
    match cast.pick(scene, lens.ray(pointer)).filter(|(model, _)| **model != GROUND) {
        Some((model, material)) if selection.and_then(Selection::model) == Some(model) => {
            Some(Selection::Material((model.clone(), material.clone())))
        }
        Some((model, _)) => Some(Selection::Model(model.clone())),
        None => selection.map(|_| Selection::Scene),
    }
}
