//! The same graph in egui_node_graph2's own editor, which draws every node. Each unwired pin has one number.

use std::borrow::Cow;

use celgraph::library::Library;
use celgraph::look::{Input, Look};
use egui_node_graph2::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Plain;

#[derive(Default)]
struct Number(f32);

type PlainGraph = Graph<Plain, Plain, Number>;

/// The median, in milliseconds, without painting.
pub fn frame_time(look: &Look) -> f64 {
    let mut state = GraphEditorState::<Plain, Plain, Number, Plain, ()>::default();
    let mut ids = std::collections::BTreeMap::new();
    for (name, node) in &look.nodes {
        let definition = Library::builtin().get(&node.kind).expect("it is built in");
        let id = state.graph.add_node(definition.title.clone(), Plain, |graph, id| {
            for (pin, _) in definition.settable_inputs() {
                graph.add_input_param(
                    id,
                    pin.name.to_string(),
                    Plain,
                    Number(0.5),
                    InputParamKind::ConnectionOrConstant,
                    true,
                );
            }
            definition
                .outputs
                .iter()
                .for_each(|pin| _ = graph.add_output_param(id, pin.name.to_string(), Plain));
        });
        state.node_positions.insert(id, look.layout[name].map(|x| x as f32).into());
        state.node_order.push(id);
        ids.insert(name, id);
    }
    for (node, pin, input) in look.inputs() {
        if let Input::Wire(from, output) = input
            && let (Ok(from), Ok(to)) =
                (state.graph[ids[from]].get_output(output), state.graph[ids[node]].get_input(pin))
        {
            state.graph.add_connection(from, to, 0);
        }
    }
    let context = egui::Context::default();
    let mut frame = || {
        let start = cpu_time::ThreadTime::now();
        let output = context.run(
            egui::RawInput { screen_rect: Some(crate::session::SCREEN), ..Default::default() },
            |context| {
                egui::CentralPanel::default()
                    .show(context, |ui| _ = state.draw_graph_editor(ui, Plain, &mut (), Vec::new()));
            },
        );
        std::hint::black_box(context.tessellate(output.shapes, 1.0));
        start.elapsed().as_secs_f64() * 1e3
    };
    crate::timing::median((0..15).map(|_| frame()))
}

impl UserResponseTrait for Plain {}

impl DataTypeTrait<()> for Plain {
    fn data_type_color(&self, _: &mut ()) -> egui::Color32 {
        egui::Color32::GRAY
    }

    fn name(&self) -> Cow<'_, str> {
        "number".into()
    }
}

impl WidgetValueTrait for Number {
    type Response = Plain;
    type UserState = ();
    type NodeData = Plain;

    fn value_widget(
        &mut self,
        name: &str,
        _: NodeId,
        ui: &mut egui::Ui,
        _: &mut (),
        _: &Plain,
    ) -> Vec<Plain> {
        ui.horizontal(|ui| ui.label(name) | ui.add(egui::DragValue::new(&mut self.0)));
        Vec::new()
    }
}

impl NodeDataTrait for Plain {
    type Response = Self;
    type UserState = ();
    type DataType = Self;
    type ValueType = Number;

    fn bottom_ui(
        &self,
        _: &mut egui::Ui,
        _: NodeId,
        _: &PlainGraph,
        _: &mut (),
    ) -> Vec<NodeResponse<Self, Self>> {
        Vec::new()
    }
}

impl NodeTemplateTrait for Plain {
    type NodeData = Self;
    type DataType = Self;
    type ValueType = Number;
    type UserState = ();
    type CategoryType = ();

    fn node_finder_label(&self, _: &mut ()) -> Cow<'_, str> {
        "node".into()
    }

    fn node_graph_label(&self, _: &mut ()) -> String {
        "node".into()
    }

    fn user_data(&self, _: &mut ()) -> Self {
        Self
    }

    fn build_node(&self, _: &mut PlainGraph, _: &mut (), _: NodeId) {}
}

impl NodeTemplateIter for Plain {
    type Item = Self;

    fn all_kinds(&self) -> Vec<Self> {
        vec![Self]
    }
}
