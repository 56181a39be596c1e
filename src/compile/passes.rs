//! Decides which passes a look needs, and which functions of the look each of them calls.

use super::graph::{Argument, Graph};
use super::{Live, Options, Roots, Setting, order};
use crate::document::{Place, Problem};
use crate::library::OutputKind;
use crate::look::{Blend, Compare, Cull, RenderState};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The surface's depth, without its colour.
    Depth,
    Surface,
    Outline,
    /// Into the shadow map. Only a surface with holes needs its look for that.
    Shadow,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Depth => "depth",
            Self::Surface => "surface",
            Self::Outline => "outline",
            Self::Shadow => "shadow",
        }
    }

    /// For the vertex and for the fragment stage.
    pub fn entry_points(self) -> [&'static str; 2] {
        match self {
            Self::Depth | Self::Surface => ["surface_vertex_main", "surface_fragment_main"],
            Self::Outline => ["outline_vertex_main", "outline_fragment_main"],
            Self::Shadow => ["surface_vertex_main", "shadow_fragment_main"],
        }
    }

    pub fn writes_color(self) -> bool {
        matches!(self, Self::Surface | Self::Outline)
    }
}

/// One draw of the model's triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    pub role: Role,
    pub state: RenderState,
}

impl Pass {
    /// For the shadow map's two layers: all faces, and back faces.
    pub fn shadow_passes() -> [Self; 2] {
        [Cull::None, Cull::Front]
            .map(|cull| Self { role: Role::Shadow, state: RenderState { cull, ..RenderState::default() } })
    }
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
    let surface_pass = |state: RenderState| Pass { role: Role::Surface, state };
    let setting = options.setting;
    let state = setting.map_or(graph.look.state, |setting| setting.state);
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
    if state.blend != Blend::Opaque
        && state.depth_write
        && matches!(state.depth_test, Compare::Less | Compare::LessEqual)
    {
        // Depth first, so that only the nearest layer blends, whatever order the triangles come in.
        plan.passes = vec![
            Pass { role: Role::Depth, state: RenderState { stencil: state.stencil.test_only(), ..state } },
            surface_pass(RenderState { depth_test: Compare::LessEqual, ..state }),
        ];
    }
    let outline = outline.filter(|&node| {
        !is_never_drawn(graph, node, options.live) && !setting.is_some_and(|s| s.hides_outline)
    });
    let has_holes = |setting: &Setting| {
        setting.alpha.is_some() || state.blend != Blend::Opaque || can_cut(graph, surface)
    };
    let casts_with_holes =
        setting.is_some_and(|setting| setting.has_shadows && state.casts_shadows && has_holes(setting));
    if outline.is_some() || casts_with_holes {
        plan.roots.push(root(graph, surface, &CUTOUT, problems));
    }
    if let Some(outline) = outline {
        let state = RenderState {
            cull: Cull::Front,
            blend: Blend::Opaque,
            depth_test: Compare::Less,
            stencil: state.stencil.test_only(),
            ..state
        };
        // The surface's depth hides the inside of the hull. Without that, the surface has to cover it.
        plan.passes.insert(
            if state.depth_write { plan.passes.len() } else { 0 },
            Pass { role: Role::Outline, state },
        );
        plan.roots.extend([&INK, &HULL].map(|signature| root(graph, outline, signature, problems)));
    }
    if casts_with_holes {
        plan.passes.extend(Pass::shadow_passes());
    }
    plan
}

fn can_cut(graph: &Graph<'_>, surface: usize) -> bool {
    graph.nodes[surface].definition.inputs.iter().zip(graph.arguments_of(surface)).any(|(pin, &argument)| {
        pin.name == "cutoff" && graph.value_of(argument).is_none_or(|value| value.to_vec4()[0] > 0.0)
    })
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
