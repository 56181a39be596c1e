//! The puppet at rest as flat vectors, with the picked stroke's points, its pivot and the joints.

use std::sync::Arc;

use egui::{
    Align2, Color32, Mesh, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, vec2,
};
use glam::{Vec2, Vec3};

use super::grip::Grip;
use super::rigging::paint_bone;
use super::{Bench, Picked};
use crate::editor::{theme, widgets};
use crate::puppet::{Figure, Layer, Puppet, Stance};
use crate::scene::Bearing;

const PAPER: Color32 = Color32::from_rgb(0xd5, 0xd8, 0xe2);
const POINTS: Color32 = Color32::from_rgb(0x1e, 0x5a, 0xff);
const PIVOT: Color32 = Color32::from_rgb(0xe0, 0x1e, 0x8c);
const ONION_SKINS: [Color32; 3] = [
    Color32::from_rgb(0xd0, 0x50, 0x20),
    Color32::from_rgb(0x10, 0x90, 0x60),
    Color32::from_rgb(0x80, 0x40, 0xd0),
];
/// How near, on the screen, the pointer takes hold of something.
const REACH: f32 = 8.0;

/// A layer, with the points and triangles of its fill.
type Filled = (Layer, (Vec<Vec2>, Vec<[usize; 3]>));

#[derive(Default)]
pub struct Board {
    /// From the whole puppet in the middle.
    zoom_exponent: f32,
    pan: egui::Vec2,
    origin: Pos2,
    scale: f32,
    drawn: Option<(Arc<Figure>, Bearing, Vec<Filled>)>,
    /// What is held, where it was taken, and the puppet as it was then.
    drag: Option<(Grip, Vec2, Puppet)>,
}

impl Board {
    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.origin + vec2(point.x, -point.y) * self.scale
    }

    fn to_drawing(&self, pointer: Pos2) -> Vec2 {
        Vec2::new(pointer.x - self.origin.x, self.origin.y - pointer.y) / self.scale
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size_before_wrap(), Sense::click_and_drag());
        let (figure, view) = (bench.figure, bench.view());
        // At a pole, only the drawing's own yaw shows it upright.
        let from = view.as_ref().map_or(bench.from, |view| figure.puppet.views[view].from);
        self.navigate(ui, &response, rect, figure, from);
        if !self.drawn.as_ref().is_some_and(|(old, seen, _)| Arc::ptr_eq(old, figure) && *seen == from) {
            let layers = figure.layers(from.rotation(), &Stance::default()).into_iter();
            self.drawn = Some((
                figure.clone(),
                from,
                layers.map(|layer| (layer.clone(), layer.triangles())).collect(),
            ));
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, PAPER);
        let faint = Stroke::new(1.0_f32, Color32::from_black_alpha(22));
        painter.hline(rect.x_range(), self.origin.y, faint);
        painter.vline(self.origin.x, rect.y_range(), faint);
        self.paint_layers(&painter, figure);
        self.paint_handles(&painter, bench, from);
        let hint = match (&view, &bench.picked) {
            (None, _) => "Between key views. Pivots and joints can be dragged here.".into(),
            (Some(view), Picked::Stroke(_)) => {
                format!("{view}: drag the points. A double click adds or removes one, and Ctrl-drag scales.")
            }
            (Some(view), _) => format!("{view}: click a stroke to shape it."),
        };
        let galley = painter.layout(hint, widgets::font(ui), theme::FIELD, rect.width() - 16.0);
        painter.galley(
            Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(8.0, -6.0), galley.size()).min,
            galley,
            theme::FIELD,
        );
        self.use_pointer(ui, &response, bench, from);
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, rect: Rect, figure: &Figure, from: Bearing) {
        if let Some(pointer) = response.hover_pos() {
            let exponent = (self.zoom_exponent + widgets::zoom_factor(ui).ln()).clamp(-2.0, 4.0);
            self.pan += (pointer - rect.center() - self.pan) * (1.0 - (exponent - self.zoom_exponent).exp());
            self.zoom_exponent = exponent;
        }
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.pan += response.drag_delta();
        }
        self.scale =
            rect.size().min_elem().max(1.0) / (2.1 * figure.bounds.radius) * self.zoom_exponent.exp();
        let center = from.rotation().transpose_mul_vec3(figure.bounds.center);
        self.origin = rect.center() + self.pan - vec2(center.x, -center.y) * self.scale;
    }

    fn line(&self, points: &[Vec2], is_closed: bool, stroke: Stroke) -> Shape {
        let mut points: Vec<Pos2> = points.iter().map(|point| self.to_screen(*point)).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.3);
        while is_closed && points.len() > 1 && points[0].distance(points[points.len() - 1]) < 0.3 {
            points.pop();
        }
        if is_closed { Shape::closed_line(points, stroke) } else { Shape::line(points, stroke) }
    }

    fn paint_layers(&self, painter: &Painter, figure: &Figure) {
        for (layer, (points, triangles)) in self.drawn.iter().flat_map(|drawn| &drawn.2) {
            let own = &figure.puppet.strokes[layer.stroke];
            if let Some(fill) = own.fill.map(widgets::to_egui) {
                let mut mesh = Mesh {
                    indices: triangles.as_flattened().iter().map(|&index| index as u32).collect(),
                    ..Mesh::default()
                };
                points.iter().for_each(|point| mesh.colored_vertex(self.to_screen(*point), fill));
                painter.add(mesh);
            }
            // A hairline of its own colour smooths a fill's edge.
            let edge =
                own.line.map(|line| (own.width * self.scale, line)).or(own.fill.map(|fill| (0.7, fill)));
            if let Some((width, color)) = edge {
                let outlines = layer
                    .loops
                    .iter()
                    .map(|points| (points, true))
                    .chain(layer.open.iter().map(|points| (points, false)));
                painter.extend(outlines.map(|(points, is_closed)| {
                    self.line(points, is_closed, Stroke::new(width, widgets::to_egui(color)))
                }));
            }
        }
    }

    fn paint_handles(&self, painter: &Painter, bench: &Bench<'_>, from: Bearing) {
        let puppet = &bench.figure.puppet;
        let seen = |point: Vec3| from.rotation().transpose_mul_vec3(point).truncate();
        let picked =
            if let Picked::Stroke(name) = &bench.picked { puppet.strokes.get_full(name) } else { None };
        let Some((index, _, stroke)) = picked else {
            for (name, bone) in puppet.bones.keys().zip(puppet.posed_bones(&Stance::default())) {
                paint_bone(
                    painter,
                    [bone.start, bone.end].map(|joint| self.to_screen(seen(joint))),
                    bench.picked == Picked::Bone(name.clone()),
                );
            }
            return;
        };
        let others = puppet.views.iter().filter(|(view, _)| Some(*view) != bench.view().as_ref());
        for (((name, view), color), row) in others.zip(ONION_SKINS.into_iter().cycle()).zip(0_u16..) {
            let shift = seen(stroke.pivot) - view.from.rotation().transpose_mul_vec3(stroke.pivot).truncate();
            for (points, is_closed) in bench.figure.outlines_from(index, view.from) {
                let points: Vec<Vec2> = points.into_iter().map(|point| point + shift).collect();
                painter.add(self.line(&points, is_closed, Stroke::new(1.2_f32, color.gamma_multiply(0.7))));
            }
            let corner = painter.clip_rect().min + vec2(8.0, 6.0 + 15.0 * f32::from(row));
            painter.text(
                corner,
                Align2::LEFT_TOP,
                format!("— {name}"),
                egui::FontId::proportional(12.0),
                color,
            );
        }
        for (points, is_closed) in bench.figure.outlines_from(index, from) {
            painter.add(self.line(&points, is_closed, Stroke::new(1.5_f32, POINTS)));
        }
        for shape in
            bench.view().iter().flat_map(|view| stroke.outlines().filter_map(|part| part.0.get(view)))
        {
            for anchor in shape.anchors() {
                let point = self.to_screen(anchor.point);
                for handle in anchor
                    .handles
                    .map(|handle| self.to_screen(handle))
                    .into_iter()
                    .filter(|handle| *handle != point)
                {
                    painter.line_segment([point, handle], Stroke::new(1.0_f32, POINTS.gamma_multiply(0.6)));
                    painter.circle(handle, 2.5, POINTS, Stroke::new(1.0_f32, Color32::WHITE));
                }
                painter.rect(
                    Rect::from_center_size(point, vec2(7.0, 7.0)),
                    0.0,
                    Color32::WHITE,
                    Stroke::new(1.2_f32, POINTS),
                );
            }
        }
        let pivot = self.to_screen(seen(stroke.pivot));
        for stroke in [Stroke::new(4.0_f32, Color32::WHITE), Stroke::new(2.0_f32, PIVOT)] {
            [vec2(7.0, 0.0), vec2(0.0, 7.0)]
                .into_iter()
                .for_each(|arm| _ = painter.line_segment([pivot - arm, pivot + arm], stroke));
        }
    }

    fn use_pointer(&mut self, ui: &Ui, response: &Response, bench: &mut Bench<'_>, from: Bearing) {
        if widgets::takes_delete(ui, response) {
            bench.remove_picked();
        }
        let Some(pointer) = response.interact_pointer_pos().map(|pointer| self.to_drawing(pointer)) else {
            return self.drag = None;
        };
        let origin =
            ui.input(|input| input.pointer.press_origin()).map_or(pointer, |origin| self.to_drawing(origin));
        let (reach, view) = (REACH / self.scale, bench.view());
        let starts_drag = response.drag_started_by(PointerButton::Primary);
        if starts_drag || response.clicked() {
            let mut grip = Grip::near(bench, from, origin, reach);
            let changed_points = response.double_clicked()
                && match &grip {
                    Some(grip) => grip.remove(bench),
                    None => bench.add_anchor(origin, reach),
                };
            if changed_points {
                return;
            } else if let Some(Grip::Joint(bone)) = &grip {
                bench.picked = Picked::Bone(bone.clone());
            } else if grip.is_none() {
                let puppet = &bench.figure.puppet;
                let is_hit = |layer: &&Layer| {
                    layer.is_at(origin, puppet.strokes[layer.stroke].fill.is_some(), reach / 2.0)
                };
                let hit: Vec<Picked> = self
                    .drawn
                    .iter()
                    .flat_map(|drawn| &drawn.2)
                    .map(|own| &own.0)
                    .filter(is_hit)
                    .map(|layer| Picked::Stroke(puppet.strokes.keys()[layer.stroke].clone()))
                    .collect();
                // The picked stroke can be dragged from under others.
                if !(starts_drag && hit.contains(&bench.picked)) {
                    bench.picked = hit.last().cloned().unwrap_or_default();
                }
                grip = view
                    .as_ref()
                    .filter(|_| !hit.is_empty())
                    .map(|_| Grip::Whole { scales: ui.input(|input| input.modifiers.command) });
            }
            self.drag = grip.filter(|_| starts_drag).map(|grip| (grip, origin, bench.draft.clone()));
        }
        if let Some((grip, taken_at, before)) = &self.drag {
            bench.draft = before.clone();
            grip.drag(bench, from, [*taken_at, pointer]);
        }
    }
}
