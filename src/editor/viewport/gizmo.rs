//! Handles in the viewport that move, turn and scale.

use std::f32::consts::TAU;

use egui::{Color32, CursorIcon, Pos2, Rect, Response, Shape, Stroke, Ui};
use glam::{Quat, Vec3};

use super::{Lens, to_glam};

/// In points.
const LENGTH: f32 = 72.0;
const GRAB_DISTANCE: f32 = 8.0;
const RING_POINTS: usize = 64;
const COLORS: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x4c, 0x5c),
    Color32::from_rgb(0x58, 0xb8, 0x38),
    Color32::from_rgb(0x3c, 0x84, 0xf0),
];
const ACTIVE: Color32 = Color32::from_rgb(0xff, 0xc4, 0x30);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

/// What the handles change, about the point that they stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub pivot: Vec3,
    pub orientation: Quat,
    pub scale: Vec3,
}

/// An axis, or `None` for the middle.
type Handle = Option<usize>;

struct Drag {
    handle: Handle,
    start: Grip,
    pressed_at: Pos2,
    /// On a ring: the way along it on the screen, where it was taken.
    tangent: egui::Vec2,
}

#[derive(Default)]
pub struct Gizmo {
    drag: Option<Drag>,
    /// Where each handle was last drawn.
    shown: Vec<(Handle, Vec<Pos2>)>,
}

impl Gizmo {
    /// Whether the pointer's press or drag belongs to a handle.
    pub fn has_pointer(&self, pointer: Option<Pos2>) -> bool {
        self.drag.is_some() || pointer.is_some_and(|pointer| self.nearest(pointer).is_some())
    }

    pub fn handle_position(&self, axis: usize) -> Option<Pos2> {
        self.shown.iter().find(|(handle, _)| *handle == Some(axis)).map(|(_, line)| line[line.len() * 3 / 4])
    }

    pub fn hide(&mut self) {
        *self = Self::default();
    }

    /// Returns the grip as a drag has changed it.
    pub fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        lens: &Lens,
        tool: Tool,
        grip: Grip,
    ) -> Option<Grip> {
        let pressed_at = ui.input(|input| input.pointer.press_origin());
        if response.drag_started_by(egui::PointerButton::Primary) {
            self.drag = pressed_at.and_then(|at| {
                let (handle, tangent) = self.nearest(at)?;
                Some(Drag { handle, start: grip, pressed_at: at, tangent })
            });
        }
        let snaps = ui.input(|input| input.modifiers.command);
        let changed = self
            .drag
            .as_ref()
            .zip(response.interact_pointer_pos())
            .and_then(|(drag, now)| drag.to(now, lens, tool, snaps));
        self.drag.take_if(|_| !response.dragged());

        let grip = changed.unwrap_or(grip);
        self.shown = outline(lens, tool, grip).unwrap_or_default();
        let hovered =
            response.hover_pos().and_then(|pointer| self.nearest(pointer)).map(|(handle, _)| handle);
        let active = self.drag.as_ref().map(|drag| drag.handle).or(hovered);
        if active.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let painter = ui.painter_at(lens.rect);
        for (handle, line) in &self.shown {
            let color = if active == Some(*handle) {
                ACTIVE
            } else {
                handle.map_or(Color32::WHITE, |axis| COLORS[axis])
            };
            let (edge, end) = (Stroke::new(1.0_f32, Color32::from_black_alpha(150)), line[line.len() - 1]);
            painter.add(Shape::line(line.clone(), Stroke::new(4.0_f32, Color32::from_black_alpha(70))));
            painter.add(Shape::line(line.clone(), Stroke::new(2.2_f32, color)));
            match (tool, handle) {
                (Tool::Rotate, _) => {}
                (Tool::Scale, _) => {
                    _ = painter.rect(Rect::from_center_size(end, egui::Vec2::splat(10.0)), 1.0, color, edge)
                }
                (Tool::Move, None) => _ = painter.circle(end, 5.5, color, edge),
                (Tool::Move, Some(_)) => {
                    let along = (end - line[0]).normalized();
                    let corners =
                        vec![end + along * 12.0, end - along.rot90() * 5.5, end + along.rot90() * 5.5];
                    painter.add(Shape::convex_polygon(corners, color, edge));
                }
            }
        }
        changed
    }

    /// The handle under the pointer, and its direction there.
    fn nearest(&self, pointer: Pos2) -> Option<(Handle, egui::Vec2)> {
        let segments = self
            .shown
            .iter()
            .flat_map(|(handle, line)| line.array_windows().map(move |&[from, to]| (*handle, from, to)));
        let measured = segments.map(|(handle, from, to)| {
            let along = ((pointer - from).dot(to - from) / (to - from).length_sq().max(1e-6)).clamp(0.0, 1.0);
            (pointer.distance(from.lerp(to, along)), handle, (to - from).normalized())
        });
        let nearest = measured.filter(|found| found.0 <= GRAB_DISTANCE).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, handle, direction)| (handle, direction))
    }
}

/// Moves and turns go by the world's axes, and scales by the model's own.
fn axis_of(tool: Tool, grip: Grip, axis: usize) -> Vec3 {
    if tool == Tool::Scale { grip.orientation * Vec3::AXES[axis] } else { Vec3::AXES[axis] }
}

fn outline(lens: &Lens, tool: Tool, grip: Grip) -> Option<Vec<(Handle, Vec<Pos2>)>> {
    let (center, size) = (lens.project(grip.pivot)?, LENGTH * lens.point_size_at(grip.pivot)?);
    let towards_eye = -lens.ray(center).direction;
    let mut handles = Vec::new();
    for index in 0..3 {
        let axis = axis_of(tool, grip, index);
        let line: Vec<Vec3> = if tool == Tool::Rotate {
            // The half of the ring that is nearer, or all of it if it faces the camera.
            let nearest =
                towards_eye.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
            let share = if towards_eye.dot(axis).abs() > 0.9 { 1.0 } else { 0.55 };
            let angles = (0..=RING_POINTS).map(|at| (at as f32 / RING_POINTS as f32 - 0.5) * share * TAU);
            angles.map(|angle| Quat::from_axis_angle(axis, angle) * nearest).collect()
        } else if towards_eye.dot(axis).abs() < 0.97 {
            vec![axis * 0.2, axis]
        } else {
            continue;
        };
        handles.push((
            Some(index),
            line.into_iter().map(|point| lens.project(grip.pivot + point * size)).collect::<Option<_>>()?,
        ));
    }
    handles.extend((tool != Tool::Rotate).then(|| (None, vec![center; 2])));
    Some(handles)
}

impl Drag {
    fn to(&self, pointer: Pos2, lens: &Lens, tool: Tool, snaps: bool) -> Option<Grip> {
        let (mut grip, moved) = (self.start, pointer - self.pressed_at);
        let snapped = |value: f32, step: f32| if snaps { (value / step).round() * step } else { value };
        let axis = self.handle.map(|index| axis_of(tool, grip, index));
        match (tool, axis) {
            (Tool::Move, _) => {
                // In the plane through the pivot that holds the axis and faces the camera best.
                let ahead = lens.ray(lens.project(grip.pivot)?).direction;
                let normal = axis.map_or(ahead, |axis| ahead.reject_from_normalized(axis));
                let [from, to] = [self.pressed_at, pointer].map(|point| {
                    let ray = lens.ray(point);
                    ray.origin
                        + ray.direction * normal.dot(grip.pivot - ray.origin) / normal.dot(ray.direction)
                });
                let offset = axis.map_or(to - from, |axis| (to - from).project_onto_normalized(axis));
                // A power of ten that is some points across.
                let step = 10_f32
                    .powf((lens.point_size_at(grip.pivot)? * if snaps { 8.0 } else { 0.05 }).log10().ceil());
                grip.pivot += (offset / step).round() * step;
            }
            (Tool::Rotate, axis) => {
                let angle = snapped(moved.dot(self.tangent) / LENGTH, 15_f32.to_radians());
                grip.orientation = Quat::from_axis_angle(axis?, angle) * grip.orientation;
            }
            (Tool::Scale, _) => {
                let along =
                    if axis.is_some() { to_glam(self.tangent) } else { glam::vec2(1.0, -1.0).normalize() };
                let factor = snapped((to_glam(moved).dot(along) / LENGTH).exp2(), 0.1).max(0.01);
                grip.scale *= self
                    .handle
                    .map_or(Vec3::splat(factor), |index| Vec3::ONE + Vec3::AXES[index] * (factor - 1.0));
            }
        }
        Some(grip).filter(|grip| grip.pivot.is_finite())
    }
}
