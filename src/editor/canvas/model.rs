//! The look as boxes, rows and wires in graph units. It is rebuilt from the look after every edit.
//!
//! Sizes follow from the node alone, so wires can be drawn to nodes that are off the screen.

use std::sync::Arc;

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;

use crate::document::Name;
use crate::editor::theme;
use crate::editor::widgets::{ROW, rows_for};
use crate::library::{Definition, Library};
use crate::look::{Frame, GROUP_OUTPUT, Input, Kinds, Look, Node, PARAMETER, REROUTE};
use crate::value::Type;

/// These four are as the node widget lays a node out.
pub const WIDTH: f32 = 200.0;
pub const HEADER: f32 = 30.0;
const FOOTER: f32 = 16.0;
pub const MARGIN: Vec2 = vec2(15.0, 5.0);
pub const THUMBNAIL: f32 = 128.0;
pub const THUMBNAIL_ROOM: f32 = THUMBNAIL + 4.0;
pub const REROUTE_SIZE: Vec2 = vec2(44.0, 18.0);
pub const FRAME_HEADER: f32 = 32.0;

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
    pub title: String,
    pub color: Color32,
    pub definition: Option<Arc<Definition>>,
    pub position: Pos2,
    /// Inputs, then outputs.
    pub rows: Vec<Row>,
    pub is_reroute: bool,
    pub is_bypassed: bool,
    pub has_thumbnail: bool,
    pub is_selected: bool,
    size: Vec2,
    note_height: f32,
}

impl NodeBox {
    fn new(name: &Name, node: &Node, definition: Option<Arc<Definition>>, position: Pos2) -> Self {
        let (title, color) = match (node.kind.as_str(), node.inputs.get("value"), &definition) {
            (PARAMETER, Some(Input::Parameter(parameter)), _) => {
                (parameter.as_str(), theme::category_color("parameter"))
            }
            (GROUP_OUTPUT, ..) => ("Output", theme::category_color("output")),
            (.., Some(definition)) => (&*definition.title, theme::category_color(&definition.category)),
            _ if node.code.is_some() => ("Code", theme::ERROR_FILL),
            _ => ("Missing node", theme::ERROR_FILL),
        };
        let is_reroute = node.kind == REROUTE;
        let has_thumbnail = node.has_thumbnail && !is_reroute;
        let height = HEADER + FOOTER + if has_thumbnail { THUMBNAIL_ROOM } else { 0.0 };
        Self {
            name: name.clone(),
            kind: node.kind.clone(),
            title: title.to_owned(),
            color,
            definition,
            position,
            rows: Vec::new(),
            is_reroute,
            is_bypassed: node.is_bypassed,
            has_thumbnail,
            is_selected: false,
            size: if is_reroute { REROUTE_SIZE } else { vec2(WIDTH, height) },
            note_height: super::note::height(&node.note),
        }
    }

    /// At the origin, for its measures.
    pub fn alone(node: &Node, definition: Option<Arc<Definition>>) -> Self {
        let mut shown = Self::new(&node.kind, node, definition, Pos2::ZERO);
        shown.add_rows(node, |_| None);
        shown
    }

    fn add_rows(&mut self, node: &Node, type_of: impl Fn(Option<&Name>) -> Option<Type>) {
        let definition = self.definition.clone();
        let concrete =
            |ty, output| Some(if ty == Type::Generic { type_of(output).unwrap_or(Type::Float) } else { ty });
        for (pin, ty) in definition.iter().flat_map(|definition| definition.settable_inputs()) {
            self.add_row(Side::Input, &pin.name, concrete(ty, None));
        }
        for pin in
            node.inputs.keys().filter(|pin| definition.as_ref().and_then(|own| own.input(pin)).is_none())
        {
            self.add_row(Side::Input, pin, None);
        }
        for pin in
            definition.iter().filter(|_| node.kind != GROUP_OUTPUT).flat_map(|definition| &definition.outputs)
        {
            self.add_row(Side::Output, &pin.name, concrete(pin.ty, Some(&pin.name)));
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(self.position, self.size)
    }

    pub fn thumbnail_rect(&self) -> Rect {
        let corner = vec2((WIDTH - THUMBNAIL) / 2.0, self.size.y - FOOTER / 2.0 - THUMBNAIL);
        Rect::from_min_size(self.position + corner, Vec2::splat(THUMBNAIL))
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.side == Side::Output)
    }

    /// With its note.
    pub fn room(&self) -> Rect {
        self.rect().with_max_y(self.rect().bottom() + self.note_height)
    }

    pub fn row_rect(&self, row: &Row) -> Rect {
        Rect::from_min_size(
            self.position + vec2(MARGIN.x, row.top),
            vec2(self.size.x - 2.0 * MARGIN.x, row.height),
        )
    }

    pub fn socket(&self, row: &Row) -> Pos2 {
        self.position
            + vec2(if row.side == Side::Output { self.size.x } else { 0.0 }, row.top + row.height / 2.0)
    }

    pub fn find_row(&self, side: Side, pin: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.side == side && row.pin == pin)
    }

    fn add_row(&mut self, side: Side, pin: &Name, ty: Option<Type>) -> usize {
        let (top, height) = match self.is_reroute {
            true => (0.0, REROUTE_SIZE.y),
            false => {
                (self.rows.last().map_or(HEADER, |row| row.top + row.height), ROW * ty.map_or(1.0, rows_for))
            }
        };
        self.size.y += if self.is_reroute { 0.0 } else { height };
        let is_reach = self.definition.as_ref().is_some_and(|own| own.reach_pin() == Some(pin));
        let takes_no_wire = side == Side::Input && (is_reach || self.kind == PARAMETER);
        self.rows.push(Row { pin: pin.clone(), side, ty, top, height, takes_no_wire });
        self.rows.len() - 1
    }
}

pub struct FrameBox {
    pub name: Name,
    pub frame: Frame,
    pub rect: Rect,
    pub is_selected: bool,
}

impl FrameBox {
    /// As it would be saved with these edges.
    pub fn placed(&self, rect: Rect) -> Frame {
        Frame { at: rounded(rect.min), size: rounded(rect.size().to_pos2()), ..self.frame.clone() }
    }
}

pub fn rounded(position: Pos2) -> [i32; 2] {
    [position.x.round() as i32, position.y.round() as i32]
}

pub fn point([x, y]: [i32; 2]) -> Pos2 {
    pos2(x as f32, y as f32)
}

/// A row of a node, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    pub node: usize,
    pub row: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wire {
    pub from: Socket,
    pub to: Socket,
}

#[derive(Default)]
pub struct GraphModel {
    /// In the order of their names.
    pub nodes: Vec<NodeBox>,
    pub wires: Vec<Wire>,
    /// The largest first, so that each is drawn over those around it.
    pub frames: Vec<FrameBox>,
}

impl GraphModel {
    /// For layout, which needs no types.
    pub fn of_sizes(look: &Look) -> Self {
        Self::new(look, &Self::default(), |_, _| None)
    }

    /// What `before` has selected stays so. `type_of` tells what a node's output carries, or with no output what its
    /// `T` stands for.
    pub fn new(look: &Look, before: &Self, type_of: impl Fn(&Name, Option<&Name>) -> Option<Type>) -> Self {
        let (kinds, mut groups) = (Kinds::of(look, Library::builtin()), FxHashMap::default());
        let mut nodes = Vec::with_capacity(look.nodes.len());
        let mut earlier = before.nodes.iter().peekable();
        for (name, node) in &look.nodes {
            while earlier.next_if(|old| old.name < *name).is_some() {}
            let old = earlier.peek().filter(|old| old.name == *name);
            let definition = match kinds.group(&node.kind) {
                Some(_) => groups.entry(&node.kind).or_insert_with(|| kinds.definition(node)).clone(),
                // Code is broken for most of the time that it is being typed, and keeps its pins meanwhile.
                None => kinds
                    .shader(node)
                    .cloned()
                    .or_else(|| old.filter(|_| node.code.is_some())?.definition.clone()),
            };
            let position = look.layout.get(name).copied().map_or(Pos2::ZERO, point);
            let mut shown = NodeBox::new(name, node, definition, position);
            shown.is_selected = old.is_some_and(|old| old.is_selected);
            shown.add_rows(node, |output| type_of(name, output));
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
        let frames = look.frames.iter().map(|(name, frame)| FrameBox {
            name: name.clone(),
            frame: frame.clone(),
            rect: Rect::from_min_size(point(frame.at), point(frame.size).to_vec2()),
            is_selected: before.frames.iter().any(|old| old.is_selected && old.name == *name),
        });
        let mut frames: Vec<FrameBox> = frames.collect();
        frames.sort_by(|a, b| b.rect.area().total_cmp(&a.rect.area()));
        Self { nodes, wires, frames }
    }

    pub fn selected(&self) -> impl Iterator<Item = &NodeBox> {
        self.nodes.iter().filter(|node| node.is_selected)
    }

    /// Around the selection, or around everything.
    pub fn bounds(&self, of_selection: bool) -> Option<Rect> {
        let nodes = self.nodes.iter().filter(|node| node.is_selected || !of_selection).map(NodeBox::room);
        let frames =
            self.frames.iter().filter(|frame| frame.is_selected || !of_selection).map(|frame| frame.rect);
        nodes.chain(frames).reduce(Rect::union)
    }

    /// The one that is drawn on top there.
    pub fn node_at(&self, point: Pos2) -> Option<usize> {
        let under = (0..self.nodes.len()).filter(|&node| self.nodes[node].rect().contains(point));
        under.max_by_key(|&node| self.nodes[node].is_selected)
    }

    /// A socket's node and pin.
    pub fn names(&self, socket: Socket) -> (Name, Name) {
        (self.nodes[socket.node].name.clone(), self.row(socket).pin.clone())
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
