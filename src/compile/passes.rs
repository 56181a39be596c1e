//! Decides which passes a look needs, and which functions of the look each of them calls.

use super::graph::{Argument, Graph};
use super::host::{OUTLINE_ENTRIES, SURFACE_ENTRIES};
use super::{Live, Options, Roots, order};
use crate::document::{Place, Problem};
use crate::library::OutputKind;
use crate::look::{Blend, Cull, DepthTest, RenderState};
use crate::value::Value;

/// One draw of the model's triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    pub name: &'static str,
    pub vertex_entry: &'static str,
    pub fragment_entry: &'static str,
    pub state: RenderState,
    pub writes_color: bool,
}

/// A function of the context that the host calls. It returns a prelude struct with these pins as members.
pub struct Signature {
    pub function: &'static str,
    pub result: &'static str,
    pub pins: &'static [&'static str],
    pub vertex: bool,
}

pub const SURFACE: Signature = Signature {
    function: "look_surface",
    result: "Surface",
    pins: &["color", "alpha", "cutoff", "emission"],
    vertex: false,
};
const CUTOUT: Signature =
    Signature { function: "look_cutout", result: "Cutout", pins: &["alpha", "cutoff"], vertex: false };
const INK: Signature = Signature { function: "look_ink", result: "Ink", pins: &["color"], vertex: false };
const HULL: Signature = Signature {
    function: "look_hull",
    result: "Hull",
    pins: &["width", "units", "mask", "depth_offset", "thin_beyond"],
    vertex: true,
};

/// What a root function returns.
pub enum Returned {
    /// These input pins of an output node.
    Pins { node: usize, pins: Vec<usize> },
    /// An opaque surface in the colour of a node's output pin.
    Preview { node: usize, output: usize },
}

pub struct Root {
    pub signature: &'static Signature,
    pub returned: Returned,
    /// The nodes that it needs, each after its sources.
    pub order: Vec<usize>,
}

#[derive(Default)]
pub struct Plan {
    pub passes: Vec<Pass>,
    pub roots: Vec<Root>,
}

pub fn plan(graph: &Graph<'_>, options: Options<'_>, problems: &mut Vec<Problem>) -> Plan {
    let surface_pass = |state: RenderState| Pass {
        name: "surface",
        vertex_entry: SURFACE_ENTRIES[0],
        fragment_entry: SURFACE_ENTRIES[1],
        state,
        writes_color: true,
    };
    let state = graph.look.state;
    if let Roots::Pin(name, pin) = options.roots {
        let Ok(Some(Argument::Wire { node, output })) = graph.wire(name, pin) else {
            problems
                .push(Problem::at(Place::Pin(name.into(), pin.into()), "there is no such output to show"));
            return Plan::default();
        };
        let order = order::sources_first(graph, std::iter::once(node), &mut Vec::new());
        return Plan {
            passes: vec![surface_pass(RenderState { cull: state.cull, ..RenderState::default() })],
            roots: vec![Root { signature: &SURFACE, returned: Returned::Preview { node, output }, order }],
        };
    }

    let outline = only_output(graph, OutputKind::Outline, problems);
    let Some(surface) = only_output(graph, OutputKind::Surface, problems) else {
        // A node of an unknown kind may be the surface, misspelt.
        if graph.nodes.len() == graph.look.nodes.len() {
            problems.push(Problem::new("the look has no output; add a `surface` node"));
        }
        return Plan::default();
    };
    let mut plan =
        Plan { passes: vec![surface_pass(state)], roots: vec![root(graph, surface, &SURFACE, problems)] };
    if state.blend != Blend::Opaque && state.depth_write && state.depth_test != DepthTest::Always {
        // Depth first, so that only the nearest layer blends, whatever order the triangles come in.
        plan.passes = vec![
            Pass { name: "depth", writes_color: false, ..surface_pass(state) },
            surface_pass(RenderState { depth_test: DepthTest::LessEqual, ..state }),
        ];
    }
    if let Some(outline) = outline.filter(|&node| !is_never_drawn(graph, node, options.live)) {
        let pass = Pass {
            name: "outline",
            vertex_entry: OUTLINE_ENTRIES[0],
            fragment_entry: OUTLINE_ENTRIES[1],
            state: RenderState {
                cull: Cull::Front,
                blend: Blend::Opaque,
                depth_test: DepthTest::Less,
                ..state
            },
            writes_color: true,
        };
        // The surface's depth hides the inside of the hull. Without that, the surface has to cover it.
        plan.passes.insert(if state.depth_write { plan.passes.len() } else { 0 }, pass);
        for (node, signature) in [(surface, &CUTOUT), (outline, &INK), (outline, &HULL)] {
            plan.roots.push(root(graph, node, signature, problems));
        }
    }
    plan
}

fn only_output(graph: &Graph<'_>, kind: OutputKind, problems: &mut Vec<Problem>) -> Option<usize> {
    let mut found =
        graph.nodes.iter().enumerate().filter(|(_, node)| node.definition.output_kind == Some(kind));
    let (index, first) = found.next()?;
    for (_, node) in found {
        let message = format!(
            "a look can have only one {} node; remove this one or {:?}",
            first.definition.id, first.name
        );
        problems.push(Problem::at(Place::Node(node.name.clone()), message));
    }
    Some(index)
}

/// Whether an outline's width is written into the shader as 0.
fn is_never_drawn(graph: &Graph<'_>, outline: usize, live: Live<'_>) -> bool {
    let node = &graph.nodes[outline];
    node.definition.inputs.iter().zip(graph.arguments_of(outline)).any(|(pin, argument)| {
        pin.name == "width"
            && matches!(argument, Argument::Value(Value::Float(width)) if *width <= 0.0)
            && !live.includes(node.name, &pin.name)
    })
}

fn root(graph: &Graph<'_>, node: usize, signature: &'static Signature, problems: &mut Vec<Problem>) -> Root {
    let output = &graph.nodes[node];
    let inputs = &output.definition.inputs;
    let pins: Vec<usize> =
        signature.pins.iter().filter_map(|name| inputs.iter().position(|pin| pin.name == *name)).collect();
    let order_from = |pins: &[usize]| {
        let sources = pins.iter().filter_map(|&pin| match graph.arguments_of(node)[pin] {
            Argument::Wire { node, .. } => Some(node),
            _ => None,
        });
        // Building the graph has reported its cycles.
        order::sources_first(graph, sources, &mut Vec::new())
    };
    let order = order_from(&pins);
    if signature.vertex && order.iter().any(|&used| graph.nodes[used].definition.fragment_only) {
        for &pin in &pins {
            for used in order_from(&[pin]).into_iter().map(|used| &graph.nodes[used]) {
                if used.definition.fragment_only {
                    let message = format!(
                        "{} works only per pixel, but it feeds pin {:?} of {:?}, which is worked out per vertex",
                        used.definition.id, inputs[pin].name, output.name
                    );
                    problems.push(Problem::at(Place::Node(used.name.clone()), message));
                }
            }
        }
    }
    Root { signature, returned: Returned::Pins { node, pins }, order }
}
