//! The functions that a look is cut into, each with the nodes that it works out and the stage that it runs in.

use rustc_hash::FxHashMap;
use smol_str::format_smolstr;

use super::graph::{Argument, Graph, MOST_PROBLEMS};
use super::order::{self, Follow};
use super::passes::{Buffer, BufferKind};
use super::plan::Plan;
use crate::document::{Name, Place, Problem};
use crate::library::{Needs, Reading};
use crate::value::Type;

/// The columns of `Context.interpolated`.
const MOST_SLOTS: usize = 4;
/// Each takes one of the 16 textures of every device.
const MOST_BUFFERS: usize = 6;
/// Each level repeats all that feeds it, once for every light.
const DEEPEST_SUBGRAPH: usize = 4;
/// Drivers write out a subgraph for each call of it, so calls are counted through all levels.
const MOST_SUBGRAPH_CALLS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Pixel,
    Screen,
}

impl Stage {
    /// Where a node with these needs works and what this stage is, if it does not work here.
    fn conflict(self, needs: Needs) -> Option<(&'static str, &'static str)> {
        let (lacks, what) = match self {
            Self::Vertex => (Needs::PICTURE | Needs::PIXELS | Needs::GEOMETRY, "is worked out per vertex"),
            Self::Pixel => (Needs::PICTURE, "is drawn on the model"),
            Self::Screen => (Needs::MESH, "is a screen effect"),
        };
        let works = match needs & lacks {
            lacking if lacking.is_empty() => return None,
            lacking if lacking.contains(Needs::PICTURE) => "in screen effects",
            Needs::MESH => "on a model",
            _ => "per pixel",
        };
        Some((works, what))
    }
}

/// A function of the context that the host calls. It returns a prelude struct with these pins as members.
pub struct Signature {
    pub function: &'static str,
    pub result: &'static str,
    pins: &'static [&'static str],
    stage: Stage,
}

const fn signature(
    function: &'static str,
    stage: Stage,
    result: &'static str,
    pins: &'static [&'static str],
) -> Signature {
    Signature { function, result, pins, stage }
}

pub const SURFACE: Signature =
    signature("look_surface", Stage::Pixel, "Surface", &["color", "alpha", "cutoff", "emission"]);
pub const CUTOUT: Signature = signature("look_cutout", Stage::Pixel, "Cutout", &["alpha", "cutoff"]);
pub const INK: Signature = signature("look_ink", Stage::Pixel, "Ink", &["color", "alpha"]);
pub const HULL: Signature = signature(
    "look_hull",
    Stage::Vertex,
    "Hull",
    &["width", "units", "mask", "depth_offset", "thin_beyond", "direction", "offset"],
);
pub const LINE_INK: Signature = signature("look_line_ink", Stage::Pixel, "Ink", &["color", "alpha"]);
pub const PEN: Signature = signature("look_pen", Stage::Vertex, "Pen", &["width", "antialias"]);
pub const DISPLACEMENT: Signature =
    signature("look_displacement", Stage::Vertex, "Displacement", &["offset", "normal"]);
pub const REGION: Signature = signature("look_region", Stage::Pixel, "Region", &["id"]);
pub const SCREEN: Signature =
    signature("look_screen", Stage::Screen, "Screen", &["color", "alpha", "lines", "line_color", "glow"]);
const SEED: Signature = signature("look_source", Stage::Screen, "Seed", &["mask", "width", "weight"]);
const GLOW: Signature = signature("look_source", Stage::Screen, "Glow", &["color", "threshold", "softness"]);

/// What a root function returns.
pub enum Returned {
    /// These input pins of a node, as the members of a struct.
    Pins { result: &'static str, pins: Vec<usize> },
    /// One input pin, as this type.
    Pin(usize, Type),
    /// An opaque surface in the colour of this output pin.
    Preview(usize),
}

impl Returned {
    pub fn pins(&self) -> &[usize] {
        match self {
            Self::Pins { pins, .. } => pins,
            Self::Pin(pin, _) => std::slice::from_ref(pin),
            Self::Preview(_) => &[],
        }
    }
}

pub struct Root {
    pub function: Name,
    pub stage: Stage,
    pub node: usize,
    pub returned: Returned,
    /// The nodes that it needs, each after its sources.
    pub order: Vec<usize>,
    /// By node and pin, what stands behind those of their pins that are worked out elsewhere.
    pub elsewhere: FxHashMap<(usize, usize), Elsewhere>,
    /// With those of the subgraphs that it calls.
    pub needs: Needs,
    /// How far it reads from its own pixel, in pixels of a picture 1080 high.
    pub reach: f32,
    /// How many subgraphs deep it calls, and how many in all.
    height: usize,
    calls: usize,
}

#[derive(Clone, Copy)]
pub enum Elsewhere {
    /// By its index among the roots.
    Subgraph(usize),
    Slot(usize),
    Buffer(usize),
}

pub struct Planner<'a> {
    graph: &'a Graph<'a>,
    pub problems: &'a mut Vec<Problem>,
    pub plan: Plan,
    planned: FxHashMap<(usize, usize, Stage), Elsewhere>,
    /// How many buffers wait for the one that is being planned.
    open_buffers: usize,
}

impl<'a> Planner<'a> {
    pub fn new(graph: &'a Graph<'a>, problems: &'a mut Vec<Problem>) -> Self {
        Self { graph, problems, plan: Plan::default(), planned: FxHashMap::default(), open_buffers: 0 }
    }

    pub fn add(&mut self, node: usize, signature: &Signature) {
        let inputs = &self.graph.nodes[node].definition.inputs;
        let pins = signature.pins.iter().filter_map(|name| inputs.iter().position(|pin| pin.name == *name));
        let returned = Returned::Pins { result: signature.result, pins: pins.collect() };
        self.add_root(signature.function.into(), signature.stage, node, returned, 0);
    }

    pub fn add_preview(&mut self, node: usize, output: usize) {
        self.add_root(SURFACE.function.into(), Stage::Pixel, node, Returned::Preview(output), 0);
    }

    /// After the roots that it calls. Returns its index.
    fn add_root(
        &mut self,
        function: Name,
        stage: Stage,
        node: usize,
        returned: Returned,
        depth: usize,
    ) -> usize {
        let graph = self.graph;
        let is_preview = matches!(returned, Returned::Preview(_));
        let order = self.sources(graph.wired_to(node, returned.pins()).chain(is_preview.then_some(node)));
        let needs = returned.pins().iter().map(|&pin| graph.arguments_of(node)[pin].needs()).collect();
        let mut root = Root {
            function,
            stage,
            node,
            returned,
            order,
            elsewhere: Default::default(),
            needs,
            reach: 0.0,
            height: 0,
            calls: 0,
        };
        for &used in &root.order {
            root.needs |= graph.nodes[used].needs;
            root.reach = root.reach.max(graph.reach(used));
        }
        if stage == Stage::Screen && root.needs.contains(Needs::POINT) {
            root.needs |= Needs::GEOMETRY;
        }
        if stage.conflict(root.needs).is_some() {
            self.report_conflicts(&root);
        }
        for &used in root.order.iter().filter(|&&used| graph.nodes[used].definition.defers) {
            for (pin, input) in graph.nodes[used].definition.inputs.iter().enumerate() {
                let Some(found) = input.reading.and_then(|how| self.elsewhere(used, pin, how, stage, depth))
                else {
                    continue;
                };
                if let Elsewhere::Subgraph(index) = found {
                    let called = &self.plan.roots[index];
                    root.needs |= called.needs;
                    (root.height, root.reach) =
                        (root.height.max(called.height + 1), root.reach.max(called.reach));
                    root.calls += called.calls + 1;
                    if root.calls > MOST_SUBGRAPH_CALLS {
                        let message = format!(
                            "inputs can be worked out anew at most {MOST_SUBGRAPH_CALLS} times for one output"
                        );
                        self.problems.push(Problem::at(Place::Node(graph.nodes[used].name.clone()), message));
                    }
                }
                root.elsewhere.insert((used, pin), found);
            }
        }
        self.plan.roots.push(root);
        self.plan.roots.len() - 1
    }

    fn sources(&self, nodes: impl Iterator<Item = usize>) -> Vec<usize> {
        // Building the graph has reported its cycles.
        order::sources_first(self.graph, nodes, Follow::Arguments, &mut Vec::new())
    }

    fn report_conflicts(&mut self, root: &Root) {
        let (graph, fed) = (self.graph, &self.graph.nodes[root.node]);
        let mut fed_by = |nodes: &[usize], target: String| {
            for used in nodes.iter().map(|&used| &graph.nodes[used]) {
                let Some((works, what)) = root.stage.conflict(used.needs) else { continue };
                let hint = if root.stage.conflict(used.definition.needs).is_none() {
                    " with these pins unwired"
                } else {
                    ""
                };
                let message = format!(
                    "{} works only {works}{hint}, but it feeds {target}, which {what}",
                    used.definition.id
                );
                let place = Place::Node(used.name.clone());
                if self.problems.len() < MOST_PROBLEMS
                    && !self.problems.iter().any(|problem| problem.place == place)
                {
                    self.problems.push(Problem::at(place, message));
                }
            }
        };
        for &pin in root.returned.pins() {
            let nodes = order::sources_first(
                graph,
                graph.wired_to(root.node, &[pin]),
                Follow::Arguments,
                &mut Vec::new(),
            );
            fed_by(&nodes, format!("pin {:?} of {:?}", fed.definition.inputs[pin].name, fed.name));
        }
        fed_by(&root.order, "the preview".into());
    }

    /// `None` for a pin that is no part of the graph, and where there is a problem.
    fn elsewhere(
        &mut self,
        node: usize,
        pin: usize,
        how: Reading,
        stage: Stage,
        depth: usize,
    ) -> Option<Elsewhere> {
        // A cycle could lead here again.
        if !self.problems.is_empty() {
            return None;
        }
        let known = self.planned.get(&(node, pin, stage)).copied();
        let is_subgraph = how == Reading::Graph || (how == Reading::PerVertex && stage == Stage::Vertex);
        let height =
            if let Some(Elsewhere::Subgraph(index)) = known { self.plan.roots[index].height } else { 0 };
        let owner = &self.graph.nodes[node];
        let found = match how {
            _ if is_subgraph && depth + height >= DEEPEST_SUBGRAPH => Err(format!(
                "at most {DEEPEST_SUBGRAPH} nodes that work out their input anew can feed one another"
            )),
            Reading::PerVertex if !is_subgraph && depth > 0 => Err(
                "per_vertex cannot feed a node that works out its input anew; wire them the other way round"
                    .into(),
            ),
            _ if known.is_some() => return known,
            _ if is_subgraph => {
                let ty = owner.concrete(owner.definition.inputs[pin].ty?);
                let index = self.add_root(Name::default(), stage, node, Returned::Pin(pin, ty), depth + 1);
                self.plan.roots[index].function = format_smolstr!("look_subgraph_{index}");
                Ok(Elsewhere::Subgraph(index))
            }
            Reading::PerVertex => self.add_slot(node, pin),
            Reading::Flood => self.add_buffer(node, BufferKind::Flood, &SEED),
            Reading::Blur => self.add_buffer(node, BufferKind::Blur, &GLOW),
            _ => return None,
        };
        let found = found
            .map_err(|message| self.problems.push(Problem::at(Place::Node(owner.name.clone()), message)))
            .ok()?;
        self.planned.insert((node, pin, stage), found);
        Some(found)
    }

    fn add_slot(&mut self, node: usize, pin: usize) -> Result<Elsewhere, String> {
        let slot = self.plan.slots;
        if slot == MOST_SLOTS {
            return Err(format!("a look can work out at most {MOST_SLOTS} values per vertex"));
        }
        self.plan.slots += 1;
        self.add_root(
            format_smolstr!("look_per_vertex_{slot}"),
            Stage::Vertex,
            node,
            Returned::Pin(pin, Type::Vec4),
            0,
        );
        Ok(Elsewhere::Slot(slot))
    }

    fn add_buffer(&mut self, node: usize, kind: BufferKind, source: &Signature) -> Result<Elsewhere, String> {
        if self.plan.buffers.len() + self.open_buffers == MOST_BUFFERS {
            return Err(format!("a look can have at most {MOST_BUFFERS} wide outlines and blooms"));
        }
        let reach_pin = self.graph.nodes[node].definition.reach_pin().unwrap_or_default();
        let argument = self.graph.argument_named(node, reach_pin);
        let reach = argument.and_then(|argument| self.graph.value_of(argument)).ok_or_else(|| {
            format!("its {reach_pin} sets up passes, so it takes a number or a parameter, not a wire")
        })?;
        let parameter = match argument {
            Some(Argument::Parameter(index)) => self.graph.look.parameters.get_index(index),
            _ => None,
        };
        let parameter = parameter.filter(|(_, parameter)| !parameter.is_static).map(|(name, _)| name.clone());
        self.open_buffers += 1;
        self.add(node, source);
        self.open_buffers -= 1;
        let index = self.plan.buffers.len();
        self.plan.roots.last_mut().expect("it was just added").function =
            format_smolstr!("{}_{index}", source.function);
        self.plan.buffers.push(Buffer { kind, reach: reach.to_vec4()[0].max(0.0), parameter });
        Ok(Elsewhere::Buffer(index))
    }
}
