//! What the pointer does on the canvas.

use egui::{
    CursorIcon, Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Stroke, Ui, Vec2, vec2,
};

use super::finder::{Addition, Finder};
use super::frames::{self, Part};
use super::menus::{Menu, Subject};
use super::model::{REROUTE_SIZE, Side, Wire, rounded};
use super::wires::{LooseEnd, wire_through};
use super::{Action, Canvas, Scope, far};
use crate::editor::command::Command;
use crate::editor::{theme, widgets};
use crate::look::{Edit, Input, Node, REROUTE};

/// A drag that is under way. Points are in graph units, so that zooming meanwhile does no harm. It changes only the
/// model, and becomes an edit when it ends.
pub enum Gesture {
    Pan,
    Select {
        corner: Pos2,
        kept: Vec<bool>,
    },
    /// `onto` is the wire that a lone node would be put into.
    Move {
        grabbed_at: Pos2,
        nodes: Vec<(usize, Pos2)>,
        frames: Vec<(usize, Rect)>,
        onto: Option<Wire>,
    },
    Resize(usize),
    Wire(LooseEnd),
}

impl Canvas {
    /// Panning and zooming work over nodes too.
    pub(super) fn navigate(&mut self, ui: &Ui) {
        let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(self.view.screen))
        else {
            return;
        };
        let (starts_pan, scroll, pinch) = ui.input(|input| {
            for event in &input.events {
                if let Event::MouseWheel { unit, .. } = event {
                    self.scrolls_by_points = *unit == MouseWheelUnit::Point;
                }
            }
            let pressed = |button| input.pointer.button_pressed(button);
            let with_alt = input.modifiers.alt && pressed(PointerButton::Primary);
            (
                pressed(PointerButton::Middle) || pressed(PointerButton::Secondary) || with_alt,
                input.smooth_scroll_delta,
                input.zoom_delta(),
            )
        });
        let factor = if self.scrolls_by_points { pinch } else { widgets::zoom_factor(ui) };
        if factor != 1.0 {
            self.view.zoom_at(pointer, factor);
        }
        self.view.pan(if self.scrolls_by_points { scroll } else { vec2(scroll.x, 0.0) });
        if starts_pan && self.gesture.is_none() {
            self.gesture = Some(Gesture::Pan);
        }
    }

    /// Before anything is drawn, so that what is dragged stays under the pointer.
    pub(super) fn follow_pointer(&mut self, ui: &Ui) {
        let (pointer, elapsed) = ui.input(|input| (input.pointer.clone(), input.stable_dt.min(0.05)));
        let (Some(gesture), Some(position)) = (&mut self.gesture, pointer.interact_pos()) else { return };
        let beyond = position - self.view.screen.clamp(position);
        if beyond != Vec2::ZERO && !matches!(gesture, Gesture::Pan) {
            self.view.pan(-beyond.clamp(Vec2::splat(-60.0), Vec2::splat(60.0)) * 12.0 * elapsed);
            ui.ctx().request_repaint();
        }
        let (point, model) = (self.view.to_graph(position), &mut self.model);
        match gesture {
            Gesture::Pan if !pointer.any_pressed() => self.view.pan(pointer.delta()),
            Gesture::Pan | Gesture::Wire(_) => {}
            Gesture::Select { corner, kept } => {
                let area = Rect::from_two_pos(*corner, point);
                for (node, kept) in model.nodes.iter_mut().zip(kept) {
                    node.is_selected = *kept || area.intersects(node.rect());
                }
                model.frames.iter_mut().for_each(|frame| frame.is_selected = area.contains_rect(frame.rect));
            }
            Gesture::Resize(frame) => {
                let rect = &mut model.frames[*frame].rect;
                rect.max = point.max(rect.min + vec2(80.0, 60.0));
            }
            Gesture::Move { grabbed_at, nodes, frames, onto } => {
                let shift = (point - *grabbed_at).round();
                nodes.iter().for_each(|&(node, start)| model.nodes[node].position = start + shift);
                frames.iter().for_each(|&(frame, start)| model.frames[frame].rect = start.translate(shift));
                *onto = None;
                if let (&[(lone, _)], []) = (&nodes[..], &frames[..])
                    && !model.wires.iter().any(|wire| wire.from.node == lone || wire.to.node == lone)
                    && [Side::Input, Side::Output].iter().all(|side| {
                        model.nodes[lone].rows.iter().any(|row| row.side == *side && row.has_socket())
                    })
                {
                    let area = self.view.rect_to_screen(model.nodes[lone].rect());
                    *onto = wire_through(model, &self.view, area)
                        .filter(|_| !ui.input(|input| input.modifiers.alt));
                }
            }
        }
    }

    /// Clicks and the starts of drags, on the background and on nodes' bodies.
    pub(super) fn use_surface(
        &mut self,
        ui: &Ui,
        surface: &Response,
        scope: &Scope<'_>,
        commands: &mut Vec<Command>,
    ) {
        let (origin, modifiers) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        let Some(pointer) = origin.or(ui.ctx().pointer_interact_pos()) else { return };
        let starts_drag = surface.drag_started_by(PointerButton::Primary) && self.gesture.is_none();
        let frame = frames::part_at(&self.model, &self.view, pointer);
        if surface.hovered() && matches!(frame, Some((_, Part::Corner))) {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe);
        }
        if !(starts_drag || surface.clicked() || surface.secondary_clicked()) {
            return;
        }
        ui.ctx().request_repaint();
        let (point, adds) = (self.view.to_graph(pointer), modifiers.shift || modifiers.command);
        let node = self.model.node_at(point);
        let frame = frame.filter(|_| node.is_none());

        if let Some(node) = node.filter(|_| surface.clicked() && modifiers.shift && modifiers.command) {
            let name = self.model.nodes[node].name.clone();
            self.select([name]);
            return commands.push(Command::Graph(Action::ShowOnModel));
        } else if node.is_none()
            && frame.is_none()
            && (surface.secondary_clicked() || surface.double_clicked())
        {
            return match self.wire_at(pointer) {
                Some(wire) if surface.double_clicked() => self.add_reroute(wire, point, scope, commands),
                wire => {
                    let ends = wire.map(|wire| LooseEnd::cut(&self.model, wire).into()).unwrap_or_default();
                    self.finder = Some(Finder::new(pointer, point, ends, scope));
                }
            };
        }

        let was_selected = *self.selected_flag(node, frame).unwrap_or(&mut false);
        if surface.clicked() || !was_selected {
            if !adds {
                self.model.nodes.iter_mut().for_each(|node| node.is_selected = false);
                self.model.frames.iter_mut().for_each(|frame| frame.is_selected = false);
            }
            self.selected_flag(node, frame).into_iter().for_each(|flag| *flag = !(adds && was_selected));
        }
        match (node, frame) {
            (None, None) if starts_drag => {
                let kept = self.model.nodes.iter().map(|node| node.is_selected).collect();
                self.gesture = Some(Gesture::Select { corner: point, kept });
            }
            (_, Some((frame, Part::Corner))) if starts_drag => self.gesture = Some(Gesture::Resize(frame)),
            _ if starts_drag => self.start_move(point),
            (Some(_), _) if surface.double_clicked() && !adds => commands.push(Command::Graph(Action::Open)),
            (_, Some(_)) if surface.double_clicked() && !adds => {
                commands.push(Command::Graph(Action::Rename))
            }
            (Some(node), _) if surface.secondary_clicked() => {
                let node = &self.model.nodes[node];
                // A row of an input has a menu of its own.
                let has_rows = self.view.zoom >= far::LEAST_ZOOM_WITH_ROWS && !node.is_reroute;
                if !(has_rows
                    && node
                        .rows
                        .iter()
                        .any(|row| row.side == Side::Input && node.row_rect(row).contains(point)))
                {
                    self.menu = Some(Menu::new(pointer, Subject::Node(node.name.clone()), false));
                }
            }
            (_, Some((frame, _))) if surface.secondary_clicked() => {
                self.menu =
                    Some(Menu::new(pointer, Subject::Frame(self.model.frames[frame].name.clone()), false));
            }
            _ => {}
        }
    }

    pub(super) fn wire_at(&self, pointer: Pos2) -> Option<Wire> {
        wire_through(&self.model, &self.view, Rect::from_center_size(pointer, Vec2::splat(16.0)))
    }

    fn selected_flag(&mut self, node: Option<usize>, frame: Option<(usize, Part)>) -> Option<&mut bool> {
        match node {
            Some(node) => Some(&mut self.model.nodes[node].is_selected),
            None => frame.map(|(frame, _)| &mut self.model.frames[frame].is_selected),
        }
    }

    /// A frame takes along what is in it.
    fn start_move(&mut self, grabbed_at: Pos2) {
        let carriers: Vec<Rect> =
            self.model.frames.iter().filter(|frame| frame.is_selected).map(|frame| frame.rect).collect();
        let is_carried = |rect: Rect| carriers.iter().any(|carrier| carrier.contains_rect(rect));
        let nodes = self
            .model
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.is_selected || is_carried(Rect::from_pos(node.rect().center())));
        let frames = self.model.frames.iter().enumerate().filter(|(_, frame)| is_carried(frame.rect));
        self.gesture = Some(Gesture::Move {
            grabbed_at,
            nodes: nodes.map(|(index, node)| (index, node.position)).collect(),
            frames: frames.map(|(index, frame)| (index, frame.rect)).collect(),
            onto: None,
        });
    }

    fn add_reroute(&mut self, wire: Wire, at: Pos2, scope: &Scope<'_>, commands: &mut Vec<Command>) {
        let [(from, output), (to, input)] = [wire.from, wire.to].map(|socket| self.model.names(socket));
        commands.push(Command::Edit(scope.open.graph().edits_by(|look| {
            let reroute = Node::new(REROUTE, [("value", Input::Wire(from, output))]);
            let name = look.add_node(reroute, rounded(at - REROUTE_SIZE / 2.0));
            look.set_input(&to, &input, Some(Input::wire(&name, "out")));
            self.select([name]);
        })));
    }

    /// Draws what is being dragged over the nodes, and makes its edit once it is let go.
    pub(super) fn finish_gesture(&mut self, ui: &Ui, scope: &Scope<'_>, commands: &mut Vec<Command>) {
        let Some(gesture) = &self.gesture else { return };
        let (pointer, is_down, escape) = ui.input(|input| {
            (input.pointer.interact_pos(), input.pointer.any_down(), input.key_pressed(Key::Escape))
        });
        match (gesture, pointer) {
            (Gesture::Select { corner, .. }, Some(pointer)) if is_down => {
                let area = Rect::from_two_pos(self.view.to_screen(*corner), pointer);
                ui.painter().rect(
                    area,
                    2.0,
                    theme::ACCENT.gamma_multiply(0.12),
                    Stroke::new(1.0_f32, theme::ACCENT),
                );
            }
            (Gesture::Wire(held), Some(pointer)) if is_down => {
                held.paint(ui.painter(), &self.model, &self.view, pointer)
            }
            _ => {}
        }
        if is_down && pointer.is_some() && !escape {
            return;
        }
        ui.ctx().request_repaint();
        let (model, graph) = (&self.model, scope.open.graph());
        let place_frame = |frame: usize| {
            let frame = &model.frames[frame];
            Edit::Frame(frame.name.clone(), Some(frame.placed(frame.rect)))
        };
        let edits = match (self.gesture.take(), pointer) {
            (None | Some(Gesture::Pan | Gesture::Select { .. }), _) => return,
            _ if escape => Vec::new(),
            (Some(Gesture::Resize(frame)), _) => vec![place_frame(frame)],
            (Some(Gesture::Move { nodes, onto: Some(wire), .. }), _) => graph.edits_by(|look| {
                let lone = &model.nodes[nodes[0].0];
                look.layout.insert(lone.name.clone(), rounded(lone.position));
                let addition = Addition::of(look.nodes[&lone.name].clone(), lone.definition.clone());
                addition.plug_in(&lone.name, &LooseEnd::cut(model, wire), look);
            }),
            (Some(Gesture::Move { nodes, frames, .. }), _) => {
                let moved = nodes
                    .iter()
                    .map(|&(node, start)| (&model.nodes[node], start))
                    .filter(|(node, start)| node.position != *start);
                let moved =
                    moved.map(|(node, _)| Edit::Position(node.name.clone(), Some(rounded(node.position))));
                let frames = frames.iter().filter(|(frame, start)| model.frames[*frame].rect != *start);
                moved.chain(frames.map(|(frame, _)| place_frame(*frame))).collect()
            }
            (Some(Gesture::Wire(held)), pointer) => {
                let Some(pointer) = pointer else { return };
                let (is_inside, point) = (self.view.screen.contains(pointer), self.view.to_graph(pointer));
                let target = held
                    .target(model, &self.view, pointer)
                    .filter(|_| is_inside)
                    .map(|socket| model.names(socket));
                if target.is_none() && held.unplugged.is_none() {
                    let is_on_node = model.nodes.iter().any(|node| node.rect().expand(12.0).contains(point));
                    self.finder =
                        (is_inside && !is_on_node).then(|| Finder::new(pointer, point, vec![held], scope));
                    return;
                }
                held.drop_on(target.as_ref().map(|(node, pin)| (node, pin)))
            }
        };
        // The model has run ahead of the look, and the edit may be refused.
        self.invalidate();
        commands.push(Command::Edit(edits));
    }
}
