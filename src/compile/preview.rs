//! Looks that show the outputs of another look's nodes. One shader serves them all, and a parameter picks.

use std::sync::LazyLock;

use crate::document::Name;
use crate::library::{Code, Library, OutputKind};
use crate::look::{Blend, Input, Kinds, Look, Node};
use crate::value::Value;

/// The parameter that picks: the output's index, and one of the parts below.
pub const PICKED: &str = "celgraph preview";
/// The size of x, y and z, since a target holds nothing below 0.
pub const SIZES: f32 = 1.0;
/// The size of w, then a bit for the sign of each component, and then [`MARK`].
pub const SIGNS: f32 = 2.0;
/// Tells a pixel of the preview from one of another material.
pub const MARK: f32 = 1000.0;

static PICK: LazyLock<Code> = LazyLock::new(|| Code::typed(include_str!("../../shaders/preview/pick.wgsl")));
static SHOW: LazyLock<Code> = LazyLock::new(|| Code::typed(include_str!("../../shaders/preview/show.wgsl")));

/// `look`, drawing the picked one of `outputs` as its surface's colour or as its screen effect. Nodes go by their paths.
pub fn showing(
    look: &Look,
    outputs: &[(Name, Name)],
    is_on_screen: bool,
    keeps_lines: bool,
    library: &Library,
) -> Look {
    let mut shown = Look { is_group: false, ..look.clone() };
    let kind_of =
        |node: &Node| Kinds::of(look, library).shader(node).and_then(|definition| definition.output_kind);
    let is_kept = |kind: OutputKind| match kind {
        OutputKind::Screen => false,
        OutputKind::Outline | OutputKind::Lines => keeps_lines || is_on_screen,
        _ => true,
    };
    shown.change_own_graphs(|graph| graph.nodes.retain(|_, node| kind_of(node).is_none_or(is_kept)));
    shown.parameters.insert(PICKED.into(), Value::Vec2([0.0; 2]).into());

    let mut add = |name: String, code: &Code, inputs: Vec<(&str, Input)>| {
        let inputs = inputs.into_iter().chain([("picked", Input::Parameter(PICKED.into()))]);
        shown
            .nodes
            .insert(name.as_str().into(), Node { code: Some(code.clone()), ..Node::new(Code::KIND, inputs) });
        Input::wire(&name, "out")
    };
    let mut value = Input::Value(Value::Float(0.0));
    for (index, (node, pin)) in outputs.iter().enumerate() {
        let inputs = vec![
            ("before", value),
            ("value", Input::wire(node, pin)),
            ("index", Value::Float(index as f32).into()),
        ];
        value = add(format!("{PICKED} {index}"), &PICK, inputs);
    }
    let color = add(PICKED.into(), &SHOW, vec![("value", value)]);

    let surface = look.nodes.iter().find(|(_, node)| kind_of(node) == Some(OutputKind::Surface));
    let surface = shown.nodes.entry(surface.map_or("celgraph surface".into(), |(name, _)| name.clone()));
    let surface = surface.or_insert_with(|| Node::new("surface", []));
    if is_on_screen {
        shown.nodes.insert(
            "celgraph screen".into(),
            Node::new("screen", [("color", color), ("alpha", Value::Float(1.0).into())]),
        );
    } else {
        surface.inputs.remove("emission");
        surface.inputs.insert("color".into(), color);
        (shown.state.blend, shown.state.depth_write) = (Blend::Opaque, true);
    }
    shown
}
