//! The node graph: pan, zoom, selection and the gestures that edit it.

mod finder;
mod layout;
mod mirror;
mod model;
mod node;
mod note;
mod rows;
mod view;
mod wires;

use std::collections::BTreeSet;

use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, vec2};
use rustc_hash::FxHashMap;

pub use layout::{place_all, place_missing};
pub use model::Side;

use super::command::Command;
use super::{theme, widgets};
use crate::document::{Name, Problem};
use crate::library::Library;
use crate::look::{Edit, Look};
use finder::{Finder, Found};
use mirror::Mirror;
use model::{GraphModel, Socket};
use node::NodeUi;
use view::View;
use wires::LooseEnd;

/// A drag that is under way. Points are in graph units, so that zooming meanwhile does no harm.
enum Gesture {
    Pan,
    Select { corner: Pos2, kept: BTreeSet<Name> },
    Move { grabbed_at: Pos2, starts: Vec<(Name, Pos2)> },
    Wire(LooseEnd),
}

#[derive(Default)]
pub struct Canvas {
    model: GraphModel,
    is_fresh: bool,
    mirror: Mirror,
    view: View,
    is_framed: bool,
    selection: BTreeSet<Name>,
    gesture: Option<Gesture>,
    finder: Option<Finder>,
}

impl Canvas {
    /// Says that the look has changed.
    pub fn invalidate(&mut self) {
        self.is_fresh = false;
    }

    pub fn is_selected(&self, node: &Name) -> bool {
        self.selection.contains(node)
    }

    pub fn select(&mut self, nodes: impl IntoIterator<Item = Name>) {
        self.selection = nodes.into_iter().collect();
    }

    /// Brings the selection into view, or everything if nothing is selected.
    pub fn frame_selection(&mut self) {
        self.is_framed = false;
    }

    pub fn open_finder(&mut self, pointer: Option<Pos2>) {
        let position = pointer.filter(|&pointer| self.view.screen.contains(pointer));
        self.finder = Some(Finder::new(position.unwrap_or(self.view.screen.min + vec2(24.0, 24.0)), None));
    }

    pub fn pin_position(&self, node: &str, side: Side, pin: &str) -> Option<Pos2> {
        Some(self.view.to_screen(self.model.position(self.model.find_socket(node, side, pin)?)))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        look: &Look,
        library: &Library,
        problems: &[Problem],
        commands: &mut Vec<Command>,
    ) {
        self.view.screen = ui.max_rect();
        ui.set_clip_rect(self.view.screen);
        self.refresh(look, library);
        // The panels' dividers are grabbed from both sides.
        let inside = self.view.screen.shrink(ui.style().interaction.resize_grab_radius_side);
        let background = ui.interact(inside, ui.id().with("canvas"), Sense::click_and_drag());
        self.navigate(ui);
        self.view.paint_grid(ui.painter());
        let held = if let Some(Gesture::Wire(held)) = &self.gesture { Some(held) } else { None };
        wires::paint_all(ui.painter(), &self.model, &self.view, held);

        ui.set_style(node::zoomed_style(ui, self.view.zoom));
        self.show_nodes(ui, look, problems, commands);
        ui.reset_style();
        self.use_background(ui, &background);
        self.continue_gesture(ui, commands);
        self.show_finder(ui, look, library, commands);
    }

    fn refresh(&mut self, look: &Look, library: &Library) {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.model = GraphModel::new(look, library);
            self.mirror.retain(&self.model);
            self.selection.retain(|name| look.nodes.contains_key(name));
        }
        if !std::mem::replace(&mut self.is_framed, true) {
            let framed = self
                .model
                .nodes
                .iter()
                .filter(|node| self.selection.is_empty() || self.is_selected(&node.name));
            if let Some(rect) = framed.map(model::NodeBox::room).reduce(Rect::union) {
                // A graph grows to the left of its outputs, so that is where a small one leaves room.
                let room = if self.selection.is_empty() { self.view.framed_size().x } else { 0.0 };
                self.view.frame(rect.with_min_x(rect.left().min(rect.right() - room)));
            }
        }
    }

    /// Panning and zooming work over nodes too.
    fn navigate(&mut self, ui: &Ui) {
        let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(self.view.screen))
        else {
            return;
        };
        self.view.zoom_at(pointer, widgets::zoom_factor(ui));
        self.view.pan(vec2(ui.input(|input| input.smooth_scroll_delta.x), 0.0));
        let starts_pan = ui.input(|input| {
            let pressed = |button| input.pointer.button_pressed(button);
            pressed(PointerButton::Middle)
                || pressed(PointerButton::Secondary)
                || (input.modifiers.alt && pressed(PointerButton::Primary))
        });
        if starts_pan && self.gesture.is_none() {
            self.gesture = Some(Gesture::Pan);
        }
    }

    fn show_nodes(&mut self, ui: &Ui, look: &Look, problems: &[Problem], commands: &mut Vec<Command>) {
        let mut problems_of: FxHashMap<&Name, Vec<&Problem>> = FxHashMap::default();
        for problem in problems {
            if let Some(node) = problem.place.node() {
                problems_of.entry(node).or_default().push(problem);
            }
        }
        let is_visible = |node: &model::NodeBox| {
            self.view.screen.expand(12.0).intersects(self.view.rect_to_screen(node.room()))
        };
        let mut visible: Vec<(usize, NodeUi<'_>)> = (self.model.nodes.iter().enumerate())
            .filter(|(_, node)| is_visible(node))
            .map(|(index, node)| {
                let problems = problems_of.get(&node.name).map_or(&[][..], Vec::as_slice);
                (
                    index,
                    NodeUi {
                        look,
                        node,
                        view: &self.view,
                        problems,
                        is_selected: self.selection.contains(&node.name),
                    },
                )
            })
            .collect();
        visible.sort_by_key(|(_, shown)| shown.is_selected);

        let outcomes: Vec<_> = visible
            .iter()
            .map(|(index, shown)| (*index, shown.show(ui, &mut self.mirror, commands)))
            .collect();
        // Several messages at once would cover their neighbours, and the list below has them all.
        let explained = visible.iter().filter(|(_, shown)| shown.is_selected || problems_of.len() == 1);
        explained.for_each(|(_, shown)| shown.paint_problem(ui));
        for (node, outcome) in outcomes {
            if let Some(row) = outcome.grabbed_row.filter(|_| self.gesture.is_none()) {
                self.gesture = Some(Gesture::Wire(LooseEnd::grab(&self.model, Socket { node, row })));
            } else if let Some(body) = outcome.body {
                self.use_node(ui, node, &body);
            }
        }
    }

    fn use_node(&mut self, ui: &Ui, node: usize, body: &Response) {
        let name = &self.model.nodes[node].name;
        let starts_move = body.drag_started_by(PointerButton::Primary) && self.gesture.is_none();
        if body.clicked() || (starts_move && !self.selection.contains(name)) {
            if !adds_to_selection(ui) {
                self.selection.clear();
            }
            if !self.selection.remove(name) {
                self.selection.insert(name.clone());
            }
            ui.ctx().request_repaint();
        }
        if let Some(origin) = press_origin(ui).filter(|_| starts_move) {
            let moved = self.model.nodes.iter().filter(|node| self.selection.contains(&node.name));
            let starts = moved.map(|node| (node.name.clone(), node.position)).collect();
            self.gesture = Some(Gesture::Move { grabbed_at: self.view.to_graph(origin), starts });
        }
    }

    fn use_background(&mut self, ui: &Ui, background: &Response) {
        if background.clicked() && !adds_to_selection(ui) {
            self.selection.clear();
            ui.ctx().request_repaint();
        }
        if background.secondary_clicked() || background.double_clicked() {
            self.open_finder(background.interact_pointer_pos());
        }
        if let Some(origin) = press_origin(ui)
            .filter(|_| background.drag_started_by(PointerButton::Primary) && self.gesture.is_none())
        {
            let kept = if adds_to_selection(ui) { self.selection.clone() } else { BTreeSet::new() };
            self.gesture = Some(Gesture::Select { corner: self.view.to_graph(origin), kept });
        }
    }

    fn continue_gesture(&mut self, ui: &Ui, commands: &mut Vec<Command>) {
        let Some(gesture) = &self.gesture else { return };
        let (pointer, escape) = ui.input(|input| (input.pointer.clone(), input.key_pressed(Key::Escape)));
        let position = pointer.interact_pos().unwrap_or(self.view.screen.center());
        let is_over = !pointer.any_down() || pointer.interact_pos().is_none();
        match gesture {
            Gesture::Pan if pointer.any_pressed() => {}
            Gesture::Pan => self.view.pan(pointer.delta()),
            _ if pointer.interact_pos().is_none() => {}
            Gesture::Select { corner, kept } => {
                let area = Rect::from_two_pos(*corner, self.view.to_graph(position));
                let inside = self.model.nodes.iter().filter(|node| area.intersects(node.rect()));
                self.selection = inside.map(|node| &node.name).chain(kept).cloned().collect();
                let fill = theme::ACCENT.gamma_multiply(0.12);
                ui.painter().rect(self.view.rect_to_screen(area), 2.0, fill, Stroke::new(1.0, theme::ACCENT));
            }
            Gesture::Move { grabbed_at, starts } if pointer.delta() != egui::Vec2::ZERO => {
                let shift = self.view.to_graph(position) - *grabbed_at;
                let moves = starts.iter().filter(|(name, _)| self.model.find(name).is_some());
                commands.push(Command::Edit(
                    moves
                        .map(|(name, start)| {
                            Edit::Position(name.clone(), Some(layout::rounded(*start + shift)))
                        })
                        .collect(),
                ));
            }
            Gesture::Move { .. } => {}
            Gesture::Wire(_) if escape => self.gesture = None,
            Gesture::Wire(held) if !is_over => held.paint(ui.painter(), &self.model, &self.view, position),
            Gesture::Wire(held) => {
                let target = held
                    .target(&self.model, &self.view, position)
                    .filter(|_| self.view.screen.contains(position));
                let target =
                    target.map(|socket| (&self.model.nodes[socket.node].name, &self.model.row(socket).pin));
                let point = self.view.to_graph(position);
                let is_on_node = self.model.nodes.iter().any(|node| node.rect().expand(12.0).contains(point));
                if target.is_some() || held.unplugged.is_some() {
                    commands.push(Command::Edit(held.drop_on(target)));
                } else if !is_on_node && self.view.screen.contains(position) {
                    self.finder = Some(Finder::new(position, Some(held.clone())));
                }
            }
        }
        if is_over {
            self.gesture = None;
            ui.ctx().request_repaint();
        }
    }

    fn show_finder(&mut self, ui: &Ui, look: &Look, library: &Library, commands: &mut Vec<Command>) {
        let Some(finder) = &mut self.finder else { return };
        if let Some(held) = &finder.wire {
            held.paint(ui.painter(), &self.model, &self.view, finder.position);
        }
        match finder.show(ui.ctx(), library) {
            Found::NotYet => return,
            Found::Cancelled => {}
            Found::Node(definition) => {
                let feeds_wire = finder.wire.as_ref().is_some_and(|held| held.side == Side::Input);
                let corner = self.view.to_graph(finder.position)
                    - vec2(if feeds_wire { model::WIDTH } else { 0.0 }, 0.0);
                let mut name = Name::default();
                let mut edits = look.edits_by(|look| {
                    name = look.add_node(crate::look::Node::new(&definition.id, []), layout::rounded(corner))
                });
                if let Some(held) = &finder.wire {
                    edits.extend(held.drop_on(held.best_pin(definition).map(|pin| (&name, pin))));
                }
                commands.push(Command::Edit(edits));
                self.select([name]);
            }
        }
        self.finder = None;
        ui.memory_mut(egui::Memory::stop_text_input);
        ui.ctx().request_repaint();
    }
}

fn adds_to_selection(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}

fn press_origin(ui: &Ui) -> Option<Pos2> {
    ui.input(|input| input.pointer.press_origin())
}
