//! The look as boxes, rows and wires in graph units. It is rebuilt from the look after every edit.
//!
//! Sizes follow from the node alone, so wires can be drawn to nodes that are off the screen.

use std::sync::Arc;

use egui::{Pos2, Rect, pos2, vec2};
use rustc_hash::FxHashMap;

use crate::compile::Survey;
use crate::document::Name;
use crate::editor::widgets::{ROW, rows_for};
use crate::library::{Definition, Library};
use crate::look::{Input, Look};
use crate::value::Type;

/// These four are as the node widget lays a node out.
pub const WIDTH: f32 = 200.0;
pub const HEADER: f32 = 30.0;
const FOOTER: f32 = 16.0;
pub const MARGIN: egui::Vec2 = vec2(15.0, 5.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub pin: Name,
    pub side: Side,
    /// `None` for a pin that the look uses and the library does not know.
    pub ty: Option<Type>,
    /// From the top of the node.
    pub top: f32,
    pub height: f32,
    takes_no_wire: bool,
}

impl Row {
    pub fn has_socket(&self) -> bool {
        self.ty.is_none_or(Type::is_numeric) && !self.takes_no_wire
    }
}

pub struct NodeBox {
    pub name: Name,
    pub kind: Name,
    pub definition: Option<Arc<Definition>>,
    pub position: Pos2,
    /// Inputs, then outputs.
    pub rows: Vec<Row>,
    note_height: f32,
}

impl NodeBox {
    pub fn title(&self) -> &str {
        self.definition.as_ref().map_or("Missing node", |definition| &definition.title)
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(self.position, vec2(WIDTH, self.rows_bottom() + FOOTER))
    }

    /// With its note.
    pub fn room(&self) -> Rect {
        self.rect().with_max_y(self.rect().bottom() + self.note_height)
    }

    pub fn row_rect(&self, row: &Row) -> Rect {
        Rect::from_min_size(self.position + vec2(MARGIN.x, row.top), vec2(WIDTH - 2.0 * MARGIN.x, row.height))
    }

    pub fn socket(&self, row: &Row) -> Pos2 {
        self.position + vec2(if row.side == Side::Output { WIDTH } else { 0.0 }, row.top + row.height / 2.0)
    }

    pub fn find_row(&self, side: Side, pin: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.side == side && row.pin == pin)
    }

    fn rows_bottom(&self) -> f32 {
        self.rows.last().map_or(HEADER, |row| row.top + row.height)
    }

    fn add_row(&mut self, side: Side, pin: &Name, ty: Option<Type>) -> usize {
        let height = ROW * ty.map_or(1.0, rows_for);
        let takes_no_wire =
            side == Side::Input && self.definition.as_ref().is_some_and(|own| own.reach_pin() == Some(pin));
        self.rows.push(Row { pin: pin.clone(), side, ty, top: self.rows_bottom(), height, takes_no_wire });
        self.rows.len() - 1
    }
}

/// A row of a node, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    pub node: usize,
    pub row: usize,
}

pub struct Wire {
    pub from: Socket,
    pub to: Socket,
}

#[derive(Default)]
pub struct GraphModel {
    /// In the order of their names.
    pub nodes: Vec<NodeBox>,
    pub wires: Vec<Wire>,
}

impl GraphModel {
    pub fn new(look: &Look, library: &Library) -> Self {
        let generic = Survey::of(look, library);
        let mut nodes = Vec::with_capacity(look.nodes.len());
        for (name, node) in &look.nodes {
            let definition = library.get(&node.kind);
            let position = look.layout.get(name).map_or(Pos2::ZERO, |&[x, y]| pos2(x as f32, y as f32));
            let mut shown = NodeBox {
                name: name.clone(),
                kind: node.kind.clone(),
                definition: definition.cloned(),
                position,
                rows: Vec::new(),
                note_height: super::note::height(&node.note),
            };
            let concrete = |ty| {
                Some(if ty == Type::Generic { generic.generic_type(name).unwrap_or(Type::Float) } else { ty })
            };
            for (pin, ty) in definition.iter().flat_map(|definition| definition.settable_inputs()) {
                shown.add_row(Side::Input, &pin.name, concrete(ty));
            }
            for pin in node.inputs.keys().filter(|pin| definition.and_then(|d| d.input(pin)).is_none()) {
                shown.add_row(Side::Input, pin, None);
            }
            for pin in definition.iter().flat_map(|definition| &definition.outputs) {
                shown.add_row(Side::Output, &pin.name, concrete(pin.ty));
            }
            nodes.push(shown);
        }

        let index: FxHashMap<&Name, usize> = look.nodes.keys().zip(0..).collect();
        let mut wires = Vec::new();
        for (name, pin, input) in look.inputs() {
            if let Input::Wire(source, output) = input
                && let Some(&source) = index.get(source)
                && let Some(row) = nodes[index[name]].find_row(Side::Input, pin)
            {
                let from = &mut nodes[source];
                let output = from
                    .find_row(Side::Output, output)
                    .unwrap_or_else(|| from.add_row(Side::Output, output, None));
                wires.push(Wire {
                    from: Socket { node: source, row: output },
                    to: Socket { node: index[name], row },
                });
            }
        }
        Self { nodes, wires }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.nodes.binary_search_by(|node| node.name.as_str().cmp(name)).ok()
    }

    pub fn find_socket(&self, node: &str, side: Side, pin: &str) -> Option<Socket> {
        let node = self.find(node)?;
        Some(Socket { node, row: self.nodes[node].find_row(side, pin)? })
    }

    pub fn row(&self, socket: Socket) -> &Row {
        &self.nodes[socket.node].rows[socket.row]
    }

    pub fn position(&self, socket: Socket) -> Pos2 {
        self.nodes[socket.node].socket(self.row(socket))
    }
}
