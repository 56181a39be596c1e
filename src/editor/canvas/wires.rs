//! Drawing wires, and the wire that is being dragged.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};

use super::model::{GraphModel, Side, Socket};
use super::view::View;
use crate::document::Name;
use crate::editor::theme;
use crate::library::Definition;
use crate::look::{Edit, Input};
use crate::value::Type;

/// How near to a socket, on the screen, a wire snaps to it.
const SNAP: f32 = 18.0;

/// The pin that holds one end of a wire whose other end is at the pointer.
#[derive(Clone)]
pub struct LooseEnd {
    pub node: Name,
    pub side: Side,
    pub pin: Name,
    ty: Option<Type>,
    /// The input that the wire was pulled out of. The look keeps that wire until the drop.
    pub unplugged: Option<(Name, Name)>,
}

impl LooseEnd {
    /// Dragging a wired input picks its wire up. Any other socket starts a new one.
    pub fn grab(model: &GraphModel, socket: Socket) -> Self {
        let names = |socket: Socket| (model.nodes[socket.node].name.clone(), model.row(socket).pin.clone());
        let existing = model.wires.iter().find(|wire| wire.to == socket);
        let held = existing.map_or(socket, |wire| wire.from);
        let (node, pin) = names(held);
        Self {
            node,
            pin,
            side: model.row(held).side,
            ty: model.row(held).ty,
            unplugged: existing.map(|_| names(socket)),
        }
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
                model.row(socket).side != self.side && model.row(socket).ty.is_some_and(Type::is_numeric)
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
            Side::Output => definition.settable_inputs().map(|(pin, ty)| (&pin.name, ty)).collect(),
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
        paint_wire(painter, from, to, view.zoom, theme::type_color(self.ty));
        if let Some(target) = target {
            painter.circle_stroke(target, 5.0 * view.zoom + 2.0, Stroke::new(2.0, Color32::WHITE));
        }
    }
}

/// Every wire on the screen, but for one that is being pulled out.
pub fn paint_all(painter: &Painter, model: &GraphModel, view: &View, held: Option<&LooseEnd>) {
    let unplugged = held
        .and_then(|held| held.unplugged.as_ref())
        .and_then(|(node, pin)| model.find_socket(node, Side::Input, pin));
    for wire in model.wires.iter().filter(|wire| Some(wire.to) != unplugged) {
        let [from, to] = [wire.from, wire.to].map(|socket| view.to_screen(model.position(socket)));
        paint_wire(painter, from, to, view.zoom, theme::type_color(model.row(wire.from).ty));
    }
}

fn paint_wire(painter: &Painter, from: Pos2, to: Pos2, zoom: f32, color: Color32) {
    let reach = vec2(((to.x - from.x).abs() / 2.0).clamp(30.0 * zoom, 160.0 * zoom), 0.0);
    let points = [from, from + reach, to - reach, to];
    if painter.clip_rect().intersects(Rect::from_points(&points).expand(4.0)) {
        let stroke = Stroke::new((2.5 * zoom).max(1.0), color);
        painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
    }
}
