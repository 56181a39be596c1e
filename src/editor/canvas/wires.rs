//! Drawing wires, and the wire that is being dragged.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, vec2};

use super::model::{GraphModel, Side, Socket, Wire};
use super::strokes::{Bend, add_wire};
use super::view::View;
use crate::document::Name;
use crate::editor::theme;
use crate::library::Definition;
use crate::look::{Edit, Input};
use crate::value::Type;

/// The straight pieces that all wires on the screen share.
const MOST_PIECES: usize = 12_000;
/// How near to a socket, on the screen, a wire snaps to it.
const SNAP: f32 = 18.0;

/// The pin that holds one end of a wire whose other end is at the pointer.
#[derive(Clone)]
pub struct LooseEnd {
    pub node: Name,
    pub side: Side,
    pub pin: Name,
    pub ty: Option<Type>,
    /// The input that the wire was pulled out of. The look keeps that wire until the drop.
    pub unplugged: Option<(Name, Name)>,
}

impl LooseEnd {
    /// Dragging a wired input picks its wire up. Any other socket starts a new one.
    pub fn grab(model: &GraphModel, socket: Socket) -> Self {
        let existing = model.wires.iter().find(|wire| wire.to == socket);
        let held = existing.map_or(socket, |wire| wire.from);
        let (node, pin) = model.names(held);
        Self {
            node,
            pin,
            side: model.row(held).side,
            ty: model.row(held).ty,
            unplugged: existing.map(|_| model.names(socket)),
        }
    }

    /// Both ends of a wire, as if it had been cut: the output's, and then the input's.
    pub fn cut(model: &GraphModel, wire: Wire) -> [Self; 2] {
        [wire.from, wire.to].map(|socket| {
            let ((node, pin), row) = (model.names(socket), model.row(socket));
            Self { node, pin, side: row.side, ty: row.ty, unplugged: None }
        })
    }

    /// The socket that a drop at `pointer` would reach: one nearby, or the one of the row under it.
    pub fn target(&self, model: &GraphModel, view: &View, pointer: Pos2) -> Option<Socket> {
        let point = view.to_graph(pointer);
        let reach = SNAP / view.zoom;
        let near = model
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.name != self.node && node.rect().expand(reach).contains(point));
        let sockets =
            near.flat_map(|(node, shown)| (0..shown.rows.len()).map(move |row| Socket { node, row }));
        let distance = |socket: &Socket| model.position(*socket).distance(point);
        sockets
            .filter(|&socket| {
                model.row(socket).side != self.side
                    && model.row(socket).ty.is_some()
                    && model.row(socket).has_socket()
            })
            .filter(|socket| {
                distance(socket) < reach
                    || model.nodes[socket.node]
                        .row_rect(model.row(*socket))
                        .expand2(vec2(15.0, 0.0))
                        .contains(point)
            })
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The edits that end the drag on a pin, or with `None` on nothing.
    pub fn drop_on(&self, target: Option<(&Name, &Name)>) -> Vec<Edit> {
        let unplugged = self.unplugged.as_ref().map(|(node, pin)| (node, pin));
        if unplugged == target {
            return Vec::new();
        }
        let own = (&self.node, &self.pin);
        let ends = target.map(|target| if self.side == Side::Output { (own, target) } else { (target, own) });
        let unplug = unplugged.map(|(node, pin)| Edit::Input(node.clone(), pin.clone(), None));
        let plug =
            ends.map(|(from, to)| Edit::Input(to.0.clone(), to.1.clone(), Some(Input::wire(from.0, from.1))));
        unplug.into_iter().chain(plug).collect()
    }

    /// The pin of a new node that suits this wire best.
    pub fn best_pin<'a>(&self, definition: &'a Definition) -> Option<&'a Name> {
        let pins: Vec<(&Name, Type)> = match self.side {
            Side::Input => definition.outputs.iter().map(|pin| (&pin.name, pin.ty)).collect(),
            Side::Output => definition
                .settable_inputs()
                .filter(|(pin, _)| definition.reach_pin() != Some(&pin.name))
                .map(|(pin, ty)| (&pin.name, ty))
                .collect(),
        };
        let suits = |ty: Type| {
            Some(ty) == self.ty
                || ty == Type::Generic
                || self.side == Side::Input
                || definition.output_kind.is_some()
        };
        pins.into_iter()
            .filter(|(_, ty)| ty.is_numeric())
            .min_by_key(|&(_, ty)| !suits(ty))
            .map(|(name, _)| name)
    }

    pub fn paint(&self, painter: &Painter, model: &GraphModel, view: &View, pointer: Pos2) {
        let Some(held) = model.find_socket(&self.node, self.side, &self.pin) else { return };
        let held = view.to_screen(model.position(held));
        let target = self.target(model, view, pointer).map(|socket| view.to_screen(model.position(socket)));
        let loose = target.unwrap_or(pointer);
        let [from, to] = if self.side == Side::Output { [held, loose] } else { [loose, held] };
        paint_bends(painter, view, &[(Bend::between(from, to, view.zoom), theme::type_color(self.ty))]);
        if let Some(target) = target {
            painter.circle_stroke(target, 5.0 * view.zoom + 2.0, Stroke::new(2.0_f32, Color32::WHITE));
        }
    }
}

pub fn bend_of(model: &GraphModel, view: &View, wire: Wire) -> Bend {
    let [from, to] = [wire.from, wire.to].map(|socket| view.to_screen(model.position(socket)));
    Bend::between(from, to, view.zoom)
}

/// Of the wires that pass through this part of the screen, the one that comes nearest to its centre.
pub fn wire_through(model: &GraphModel, view: &View, area: Rect) -> Option<Wire> {
    let distance = |&wire: &Wire| {
        let bend = Some(bend_of(model, view, wire)).filter(|bend| bend.bounds().intersects(area))?;
        let inside = bend.points(area.size().min_elem() / 2.0).filter(|point| area.contains(*point));
        Some((inside.map(|point| point.distance(area.center())).reduce(f32::min)?, wire))
    };
    model.wires.iter().filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, wire)| wire)
}

/// Every wire on the screen, but for one that is being pulled out. `marked` is under the pointer or a dragged node.
pub fn paint_all(
    painter: &Painter,
    model: &GraphModel,
    view: &View,
    held: Option<&LooseEnd>,
    marked: Option<Wire>,
) {
    let unplugged = held
        .and_then(|held| held.unplugged.as_ref())
        .and_then(|(node, pin)| model.find_socket(node, Side::Input, pin));
    let seen = view.screen.expand(4.0);
    let bends = model.wires.iter().filter(|wire| Some(wire.to) != unplugged).filter_map(|&wire| {
        let bend = Some(bend_of(model, view, wire)).filter(|bend| seen.intersects(bend.bounds()))?;
        Some((
            bend,
            if Some(wire) == marked { Color32::WHITE } else { theme::type_color(model.row(wire.from).ty) },
        ))
    });
    paint_bends(painter, view, &bends.collect::<Vec<_>>());
}

fn paint_bends(painter: &Painter, view: &View, bends: &[(Bend, Color32)]) {
    let pixel = painter.ctx().pixels_per_point().recip();
    let width = 2.5 * view.zoom;
    // Thinner than a pixel, they fade, or a far graph would be all wires.
    let strength = (width / pixel).clamp(0.35, 1.0);
    let most_pieces = (MOST_PIECES / bends.len().max(1)).clamp(1, 48) as u32;
    let mut mesh = Mesh::default();
    for &(bend, color) in bends {
        add_wire(&mut mesh, bend, (width.max(pixel), pixel), most_pieces, color.gamma_multiply(strength));
    }
    painter.add(mesh);
}
