//! The node graph: its view, its selection, and how it is drawn.

mod actions;
mod arranging;
mod far;
mod finder;
mod frames;
mod gestures;
mod layout;
mod menus;
mod mirror;
mod model;
mod node;
mod note;
mod rows;
mod strokes;
mod values;
mod view;
mod wires;

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Pos2, Response, Sense, Ui};
use rustc_hash::FxHashMap;

pub use actions::Action;
pub use layout::place_missing;
pub use model::Side;

use super::command::Command;
use super::insights::Readings;
use super::open_look::OpenLook;
use super::widgets::{Found, Search};
use crate::document::{Name, Problem};
use crate::library::Definition;
use crate::look::{GROUP_OUTPUT, Shelf};
use crate::render::{Output, Previews};
use finder::Finder;
use gestures::Gesture;
use mirror::Mirror;
use model::{GraphModel, NodeBox, Socket};
use node::NodeUi;
use view::View;
use wires::LooseEnd;

/// What the canvas reads of the rest of the editor.
pub struct Scope<'a> {
    pub open: &'a OpenLook,
    pub shelf: &'a Shelf,
    pub problems: &'a [Problem],
    pub readings: &'a Readings,
}

/// What is to be brought into view.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Framing {
    #[default]
    All,
    Selection,
    /// By panning as little as it takes.
    NewNodes,
    Nothing,
}

#[derive(Default)]
pub struct Canvas {
    model: GraphModel,
    /// The look's revision that the model shows.
    revision: Option<u64>,
    mirror: Mirror,
    view: View,
    /// The group nodes that were entered, each with the view that was left.
    entered: Vec<(Name, View)>,
    framing: Framing,
    /// Nodes and frames to select once the model has them.
    next_selection: Option<[BTreeSet<Name>; 2]>,
    gesture: Option<Gesture>,
    /// Whether the last scroll came from a trackpad.
    scrolls_by_points: bool,
    finder: Option<Finder>,
    node_search: Option<Search<Name>>,
    menu: Option<menus::Menu>,
}

impl Canvas {
    /// For when another look has taken the place of the one that it shows.
    pub fn invalidate(&mut self) {
        self.revision = None;
    }

    pub fn selection(&self) -> BTreeSet<Name> {
        self.model.selected().map(|node| node.name.clone()).collect()
    }

    pub fn select(&mut self, nodes: impl IntoIterator<Item = Name>) {
        self.next_selection = Some([nodes.into_iter().collect(), BTreeSet::new()]);
    }

    /// Selects a node, and brings it into view.
    pub fn go_to(&mut self, node: Name) {
        self.select([node]);
        self.framing = Framing::Selection;
    }

    pub fn rect(&self) -> egui::Rect {
        self.view.screen
    }

    pub fn pin_position(&self, node: &str, side: Side, pin: &str) -> Option<Pos2> {
        Some(self.view.to_screen(self.model.position(self.model.find_socket(node, side, pin)?)))
    }

    pub fn node_rect(&self, node: &str) -> Option<egui::Rect> {
        Some(self.view.rect_to_screen(self.model.nodes[self.model.find(node)?].rect()))
    }

    /// For a code node, the last one that worked.
    pub fn definition_of(&self, node: &str) -> Option<&Arc<Definition>> {
        self.model.nodes[self.model.find(node)?].definition.as_ref()
    }

    /// Each node that has a thumbnail, with the output that it shows. An output node has no pin's name.
    pub fn thumbnails(&self) -> Vec<Output> {
        let first_output = |node: &NodeBox| match node.outputs().next() {
            Some(row) => row.pin.clone(),
            None => if node.kind == GROUP_OUTPUT { "out" } else { "" }.into(),
        };
        let shown = self.model.nodes.iter().filter(|node| node.has_thumbnail);
        self.not_too_many(shown.map(|node| (node, first_output(node))).collect())
    }

    pub fn wired_outputs(&self) -> Vec<Output> {
        let sockets: BTreeSet<_> =
            self.model.wires.iter().map(|wire| (wire.from.node, wire.from.row)).collect();
        let nodes = &self.model.nodes;
        self.not_too_many(
            sockets
                .into_iter()
                .map(|(node, row)| (&nodes[node], nodes[node].rows[row].pin.clone()))
                .collect(),
        )
    }

    /// All of them while they fit one shader, so that panning builds none. Otherwise those in sight.
    fn not_too_many(&self, outputs: Vec<(&NodeBox, Name)>) -> Vec<Output> {
        let (are_few, seen) = (outputs.len() <= Previews::MOST_THUMBNAILS, self.view.seen());
        let kept = outputs.into_iter().filter(|(node, _)| are_few || seen.intersects(node.rect()));
        kept.take(Previews::MOST_THUMBNAILS).map(|(node, pin)| (node.name.clone(), pin)).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, scope: &Scope<'_>, commands: &mut Vec<Command>) {
        self.view.screen = ui.available_rect_before_wrap();
        ui.set_clip_rect(self.view.screen);
        ui.painter().rect_filled(self.view.screen, 0.0, super::theme::CANVAS);
        self.refresh(scope.open);
        self.frame();
        // The panels' dividers are grabbed from both sides.
        let inside = self.view.screen.shrink(ui.style().interaction.resize_grab_radius_side);
        let mut surface = ui.interact(inside, ui.id().with("canvas"), Sense::click_and_drag());
        self.navigate(ui);
        self.follow_pointer(ui);
        self.view.paint_grid(ui.painter());
        self.model.frames.iter().for_each(|frame| frames::paint(ui.painter(), frame, &self.view));
        let held = if let Some(Gesture::Wire(held)) = &self.gesture { Some(held) } else { None };
        let marked = match &self.gesture {
            Some(Gesture::Move { onto, .. }) => *onto,
            Some(_) => None,
            None => surface
                .hover_pos()
                .filter(|pointer| self.model.node_at(self.view.to_graph(*pointer)).is_none())
                .and_then(|pointer| self.wire_at(pointer)),
        };
        wires::paint_all(ui.painter(), &self.model, &self.view, held, marked);

        let style = ui.style().clone();
        ui.set_style(node::zoomed_style(ui, self.view.zoom));
        self.show_nodes(ui, scope, &mut surface, commands);
        ui.set_style(style);
        if !scope.readings.values.is_empty() {
            values::paint(ui.painter(), &self.model, &self.view, scope.readings);
        }
        far::minimap(ui, &self.model, &mut self.view);
        self.use_surface(ui, &surface, scope, commands);
        self.finish_gesture(ui, scope, commands);
        self.show_menu(ui, scope, commands);
        self.show_searches(ui, scope, commands);
    }

    /// Brings the model up to date with the look.
    pub fn refresh(&mut self, open: &OpenLook) {
        if self.revision.replace(open.revision.boxes) != Some(open.revision.boxes) {
            self.follow_path(open.entered_nodes());
            let survey = open.survey();
            let model = GraphModel::new(open.graph(), &self.model, |node, output| match output {
                Some(pin) => survey.output_type(&open.path_to(node), pin),
                None => survey.generic_type(&open.path_to(node)),
            });
            // Gestures hold places in the model.
            let are_same = model.nodes.iter().map(|own| &own.name).eq(self
                .model
                .nodes
                .iter()
                .map(|old| &old.name))
                && model.frames.iter().map(|own| &own.name).eq(self.model.frames.iter().map(|old| &old.name));
            self.gesture.take_if(|gesture| !are_same && !matches!(gesture, Gesture::Pan | Gesture::Wire(_)));
            self.model = model;
            self.mirror.retain(&self.model);
        }
        if let Some([nodes, frames]) = self.next_selection.take() {
            self.model.nodes.iter_mut().for_each(|node| node.is_selected = nodes.contains(&node.name));
            self.model.frames.iter_mut().for_each(|frame| frame.is_selected = frames.contains(&frame.name));
        }
    }

    fn follow_path(&mut self, path: &[Name]) {
        let shared = self.entered.iter().zip(path).take_while(|((old, _), new)| old == *new).count();
        if shared == path.len() && shared == self.entered.len() {
            return;
        }
        (self.model, self.gesture, self.finder, self.menu) = Default::default();
        if let Some((left, view)) = self.entered.drain(shared..).next() {
            self.view = View { screen: self.view.screen, ..view };
            self.next_selection.get_or_insert([[left].into(), BTreeSet::new()]);
        }
        self.entered.extend(path[shared..].iter().map(|node| (node.clone(), self.view.clone())));
        if path.len() > shared && self.framing == Framing::Nothing {
            self.framing = Framing::All;
        }
    }

    fn frame(&mut self) {
        let framing = std::mem::replace(&mut self.framing, Framing::Nothing);
        match (framing, (framing != Framing::Nothing).then(|| self.model.bounds(true)).flatten()) {
            (Framing::Nothing, _) | (Framing::NewNodes, None) => {}
            (Framing::NewNodes, Some(new)) => self.view.take_in(new),
            (Framing::Selection, Some(selected)) => self.view.frame(selected),
            _ => {
                // A graph grows to the left of its outputs, so that is where a small one leaves room.
                let room = self.view.framed_size().x;
                self.model
                    .bounds(false)
                    .into_iter()
                    .for_each(|all| self.view.frame(all.with_min_x(all.left().min(all.right() - room))));
            }
        }
    }

    /// `surface` takes in what the pointer does to the nodes' bodies.
    fn show_nodes(
        &mut self,
        ui: &Ui,
        scope: &Scope<'_>,
        surface: &mut Response,
        commands: &mut Vec<Command>,
    ) {
        let mut problems_of: FxHashMap<&Name, Vec<&Problem>> = FxHashMap::default();
        for problem in scope.problems.iter().filter(|problem| problem.file.is_none()) {
            if let Some(node) = problem.place.node().and_then(|path| scope.open.shown_node(path)) {
                problems_of.entry(node).or_default().push(problem);
            }
        }
        let (view, readings, seen) =
            (&self.view, scope.readings, self.view.seen().expand(12.0 / self.view.zoom));
        let visible = |is_selected| {
            let nodes = self.model.nodes.iter().enumerate();
            nodes.filter(move |(_, node)| node.is_selected == is_selected && seen.intersects(node.room()))
        };
        let visible = visible(false).chain(visible(true));
        if view.zoom < far::LEAST_ZOOM_WITH_ROWS {
            let ring =
                |node: &NodeBox| node::rings(node, problems_of.contains_key(&node.name), readings).next();
            return far::paint(
                ui.painter(),
                &visible.map(|(_, node)| node).collect::<Vec<_>>(),
                view,
                readings,
                ring,
            );
        }

        let pointers = ui.input(|input| [input.pointer.latest_pos(), input.pointer.press_origin()]);
        let has_menu = ui.memory(|memory| memory.any_popup_open());
        let mut explained = Vec::new();
        for (index, node) in visible {
            let problems = problems_of.get(&node.name).map_or(&[][..], Vec::as_slice);
            let around = view.rect_to_screen(node.rect()).expand(120.0);
            let is_near = has_menu || pointers.iter().flatten().any(|pointer| around.contains(*pointer));
            let shown = NodeUi { look: scope.open.graph(), node, view, problems, readings, is_near };
            let outcome = shown.show(ui, &mut self.mirror, commands);
            if let Some(row) = outcome.grabbed_row.filter(|_| self.gesture.is_none()) {
                self.gesture = Some(Gesture::Wire(LooseEnd::grab(&self.model, Socket { node: index, row })));
            } else if let Some(body) = outcome.body.filter(|body| body.contains_pointer() || body.dragged()) {
                *surface |= body;
            }
            // Several messages at once would cover their neighbours, and the list below has them all.
            explained.extend((node.is_selected || problems_of.len() == 1).then_some(shown));
        }
        explained.iter().for_each(|shown| shown.paint_problem(ui));
    }

    fn show_searches(&mut self, ui: &Ui, scope: &Scope<'_>, commands: &mut Vec<Command>) {
        if let Some(mut finder) = self.finder.take() {
            for end in &finder.ends {
                end.paint(ui.painter(), &self.model, &self.view, self.view.to_screen(finder.at));
            }
            match finder.search.show(ui.ctx()) {
                Found::NotYet => self.finder = Some(finder),
                Found::Cancelled => {}
                Found::Item(addition) => {
                    let edits = scope.open.graph().edits_by(|look| {
                        let name = finder.add(&addition, &self.model, look);
                        self.select([name]);
                    });
                    self.framing = Framing::NewNodes;
                    commands.push(Command::Edit(edits));
                    commands.extend(addition.is_code().then_some(Command::Reveal(super::dock::Pane::Code)));
                }
            }
        }
        if let Some(mut search) = self.node_search.take() {
            match search.show(ui.ctx()) {
                Found::NotYet => self.node_search = Some(search),
                Found::Cancelled => {}
                Found::Item(node) => commands.push(Command::ShowNode(node)),
            }
        }
    }
}
