//! A disposable mirror of the look in egui_node_graph2's types. Its widget draws each node's body,
//! title bar, sockets and close button, and leaves room for our rows.

use std::borrow::Cow;

use egui::{Color32, Id, Pos2, Response, Ui, vec2};
use egui_node_graph2::{
    DataTypeTrait, Graph, GraphNodeWidget, InputParamKind, NodeDataTrait, NodeId, NodeResponse, PanZoom,
    UserResponseTrait, WidgetValueTrait,
};
use rustc_hash::FxHashMap;

use super::model::{GraphModel, MARGIN, NodeBox, Row, Side, THUMBNAIL_ROOM, WIDTH};
use crate::document::Name;
use crate::editor::theme;
use crate::editor::widgets::ROW;
use crate::value::Type;

/// The widget makes no row lower than 15 points, so below this zoom its nodes would not match ours.
pub const LEAST_ZOOM: f32 = 15.0 / ROW;

/// The widget's "user state".
struct Zoom(f32);

#[derive(Clone, Debug)]
enum NoResponse {}

impl UserResponseTrait for NoResponse {}

#[derive(PartialEq, Eq)]
struct SocketType(Option<Type>);

impl DataTypeTrait<Zoom> for SocketType {
    fn data_type_color(&self, _: &mut Zoom) -> Color32 {
        theme::type_color(self.0)
    }

    fn name(&self) -> Cow<'_, str> {
        self.0.map_or("unknown", Type::label).into()
    }
}

/// The height of a row.
#[derive(Default)]
struct Room(f32);

impl Room {
    fn leave(&self, ui: &mut Ui, zoom: &Zoom) {
        ui.allocate_space(vec2(WIDTH - 2.0 * MARGIN.x, self.0) * zoom.0);
    }
}

impl WidgetValueTrait for Room {
    type Response = NoResponse;
    type UserState = Zoom;
    type NodeData = Mirrored;

    fn value_widget(
        &mut self,
        _: &str,
        _: NodeId,
        ui: &mut Ui,
        zoom: &mut Zoom,
        _: &Mirrored,
    ) -> Vec<NoResponse> {
        self.leave(ui, zoom);
        Vec::new()
    }
}

struct Mirrored {
    color: Color32,
    below_rows: f32,
    /// What the sockets were made from.
    rows: Vec<Row>,
}

type MirrorGraph = Graph<Mirrored, SocketType, Room>;
type Responses = Vec<NodeResponse<NoResponse, Mirrored>>;

impl NodeDataTrait for Mirrored {
    type Response = NoResponse;
    type UserState = Zoom;
    type DataType = SocketType;
    type ValueType = Room;

    fn output_ui(&self, ui: &mut Ui, _: NodeId, _: &MirrorGraph, zoom: &mut Zoom, _: &str) -> Responses {
        Room(ROW).leave(ui, zoom);
        Vec::new()
    }

    fn bottom_ui(&self, ui: &mut Ui, _: NodeId, _: &MirrorGraph, zoom: &mut Zoom) -> Responses {
        Room(self.below_rows).leave(ui, zoom);
        Vec::new()
    }

    fn titlebar_color(&self, _: &Ui, _: NodeId, _: &MirrorGraph, _: &mut Zoom) -> Option<Color32> {
        Some(self.color)
    }
}

/// Holds the nodes that have been on screen. A node keeps its `NodeId` while its rows stay the same.
#[derive(Default)]
pub struct Mirror {
    graph: MirrorGraph,
    ids: FxHashMap<Name, NodeId>,
    pan_zoom: PanZoom,
}

impl Mirror {
    /// Forgets the nodes that have gone or changed.
    pub fn retain(&mut self, model: &GraphModel) {
        self.ids.retain(|name, &mut id| {
            let is_same =
                model.find(name).is_some_and(|node| model.nodes[node].rows == self.graph[id].user_data.rows);
            if !is_same {
                self.graph.remove_node(id);
            }
            is_same
        });
    }

    /// Draws a node at `position`. Returns the response of its body, and whether it was closed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        node: &NodeBox,
        mut position: Pos2,
        zoom: f32,
    ) -> (Option<Response>, bool) {
        let id = *self.ids.entry(node.name.clone()).or_insert_with(|| add_node(&mut self.graph, node));
        self.graph[id].user_data.color = node.color;
        self.graph[id].user_data.below_rows = if node.has_thumbnail { THUMBNAIL_ROOM } else { 0.0 };
        self.pan_zoom.zoom = zoom;
        let widget = GraphNodeWidget {
            position: &mut position,
            graph: &mut self.graph,
            port_locations: &mut Default::default(),
            conn_locations: &mut Default::default(),
            node_rects: &mut Default::default(),
            node_id: id,
            ongoing_drag: None,
            selected: false,
            pan: egui::Vec2::ZERO,
        };
        let responses = widget.show(&self.pan_zoom, ui, &mut Zoom(zoom));
        let is_closed = responses.iter().any(|response| matches!(response, NodeResponse::DeleteNodeUi(_)));
        (ui.ctx().read_response(Id::new((id, "window"))), is_closed)
    }
}

fn add_node(graph: &mut MirrorGraph, node: &NodeBox) -> NodeId {
    let data = Mirrored { color: Color32::TRANSPARENT, below_rows: 0.0, rows: node.rows.clone() };
    graph.add_node(String::new(), data, |graph, id| {
        for row in &node.rows {
            let (name, ty) = (row.pin.to_string(), SocketType(row.ty));
            let kind = if row.has_socket() {
                InputParamKind::ConnectionOrConstant
            } else {
                InputParamKind::ConstantOnly
            };
            match row.side {
                Side::Input => _ = graph.add_input_param(id, name, ty, Room(row.height), kind, true),
                Side::Output => _ = graph.add_output_param(id, name, ty),
            }
        }
    })
}
