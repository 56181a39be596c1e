//! Decides which passes a look needs, and which functions of the look each of them calls.

use super::graph::{Argument, Graph};
use super::passes::{Buffer, BufferKind, Pass, Role};
use super::roots::{self, Planner, Root, Stage};
use super::{EngineHost, Live, Options, Roots, Setting};
use crate::document::{Place, Problem};
use crate::library::{Needs, OutputKind};
use crate::look::{Blend, Compare, Cull, RenderState};

#[derive(Default)]
pub struct Plan {
    pub passes: Vec<Pass>,
    pub roots: Vec<Root>,
    pub buffers: Vec<Buffer>,
    /// How many values are worked out per vertex and interpolated.
    pub slots: usize,
    pub can_cut: bool,
    pub engine: Option<EngineHost>,
}

impl Plan {
    /// How far the picture at one pixel depends on others, in pixels of a picture 1080 high. Blurs do not count.
    pub fn reach(&self) -> f32 {
        let (on_screen, others): (Vec<_>, Vec<_>) =
            self.roots.iter().partition(|root| root.stage == Stage::Screen);
        let floods = self.buffers.iter().filter(|buffer| buffer.kind == BufferKind::Flood);
        let in_turn = on_screen.iter().map(|root| root.reach).chain(floods.map(|buffer| buffer.reach));
        in_turn.sum::<f32>() + others.iter().map(|root| root.reach).fold(0.0, f32::max)
    }

    /// What the roots that the filter picks need between them.
    pub fn needs(&self, is_counted: impl Fn(&Root) -> bool) -> Needs {
        self.roots.iter().filter(|root| is_counted(root)).map(|root| root.needs).collect()
    }
}

pub fn plan(
    graph: &Graph<'_>,
    options: Options<'_>,
    engine: Option<EngineHost>,
    problems: &mut Vec<Problem>,
) -> Plan {
    let setting = options.setting;
    let state = setting.map_or(graph.look.state, |setting| setting.state);
    let mut planner = Planner::new(graph, problems);
    if let Roots::Pin(name, pin) = options.roots {
        let Ok(Some(Argument::Wire { node, output })) = graph.wire(name, pin) else {
            let place = Place::Pin(name.into(), pin.into());
            planner.problems.push(Problem::at(place, "there is no such output to show"));
            return Plan::default();
        };
        planner.add_preview(node, output);
        let state = RenderState { cull: state.cull, ..RenderState::default() };
        return Plan { passes: vec![Pass { role: Role::Surface, state }], ..planner.plan };
    }

    let [surface, outline, lines, displacement, region, screen] =
        OutputKind::ALL.map(|kind| only_output(graph, kind, planner.problems));
    let Some(surface) = surface else {
        // A node of an unknown kind may be the surface, misspelt.
        if graph.nodes.len() == graph.look.nodes.len() {
            planner.problems.push(Problem::new("the look has no output; add a `surface` node"));
        }
        return Plan::default();
    };
    let mut passes = Vec::new();
    let screen = screen.filter(|_| setting.is_none_or(|setting| setting.is_screen));
    let screen = screen.filter(|_| engine.is_none_or(|engine| engine.reads_other_pixels));
    let lines = lines.filter(|_| engine.is_none());
    if !setting.is_some_and(|setting| setting.is_screen) {
        planner.add(surface, &roots::SURFACE);
        passes = surface_passes(state);
        displacement.inspect(|&node| planner.add(node, &roots::DISPLACEMENT));
        let is_drawn = |&node: &usize| {
            !is_never_drawn(graph, node, options.live) && !setting.is_some_and(|s| s.hides_outline)
        };
        let stencil = state.stencil.test_only();
        if let Some(outline) = outline.filter(is_drawn) {
            planner.add(outline, &roots::INK);
            planner.add(outline, &roots::HULL);
            let state = RenderState {
                cull: Cull::Front,
                blend: if is_solid(graph, outline) { Blend::Opaque } else { Blend::Alpha },
                depth_test: Compare::Less,
                stencil,
                ..state
            };
            // The surface's depth hides the inside of the hull. Without that, the surface has to cover it.
            passes.insert(
                if state.depth_write { passes.len() } else { 0 },
                Pass { role: Role::Outline, state },
            );
        }
        if let Some(lines) = lines.filter(is_drawn) {
            planner.add(lines, &roots::LINE_INK);
            planner.add(lines, &roots::PEN);
            let (cull, blend, depth_test) = (Cull::None, Blend::Alpha, Compare::LessEqual);
            let state = RenderState { cull, blend, depth_test, depth_write: false, stencil, ..state };
            passes.push(Pass { role: Role::Lines, state });
        }
        let has_own_caster = |setting: &Setting| {
            let has_holes =
                setting.alpha.is_some() || state.blend != Blend::Opaque || can_cut(graph, surface);
            setting.has_shadows && state.casts_shadows && (has_holes || displacement.is_some())
        };
        passes.extend(
            setting.filter(|setting| has_own_caster(setting)).into_iter().flat_map(|_| Pass::shadow_passes()),
        );
    }
    if let Some(screen) = screen {
        planner.add(screen, &roots::SCREEN);
        passes.extend(Pass::screen_passes(&planner.plan.buffers));
    }

    let has_geometry = match (setting, engine) {
        (Some(setting), _) => setting.has_geometry && !setting.is_screen,
        // Another look in the engine's scene may read it.
        (_, Some(engine)) => engine.reads_other_pixels,
        _ => region.is_some() || planner.plan.needs(|_| true).contains(Needs::GEOMETRY),
    };
    if has_geometry && state.depth_write {
        passes.insert(0, Pass { role: Role::Geometry, state: RenderState { blend: Blend::Opaque, ..state } });
        region.inspect(|&node| planner.add(node, &roots::REGION));
    }
    if engine.is_some()
        || passes
            .iter()
            .any(|pass| matches!(pass.role, Role::Geometry | Role::Outline | Role::Lines | Role::Shadow))
    {
        planner.add(surface, &roots::CUTOUT);
    }
    Plan { passes, engine, can_cut: can_cut(graph, surface), ..planner.plan }
}

/// Whether the look's materials, and whether its screen effects, read the geometry buffer.
pub fn geometry_readers(graph: &Graph<'_>) -> [bool; 2] {
    let plan = plan(graph, Options::default(), None, &mut Vec::new());
    [false, true].map(|is_screen| {
        plan.needs(|root| (root.stage == Stage::Screen) == is_screen).contains(Needs::GEOMETRY)
    })
}

fn surface_passes(state: RenderState) -> Vec<Pass> {
    let tests_depth = matches!(state.depth_test, Compare::Less | Compare::LessEqual);
    if state.blend == Blend::Opaque || !state.depth_write || !tests_depth {
        return vec![Pass { role: Role::Surface, state }];
    }
    // Depth first, so that only the nearest layer blends, whatever order the triangles come in.
    vec![
        Pass { role: Role::Depth, state: RenderState { stencil: state.stencil.test_only(), ..state } },
        Pass { role: Role::Surface, state: RenderState { depth_test: Compare::LessEqual, ..state } },
    ]
}

fn is_solid(graph: &Graph<'_>, line: usize) -> bool {
    let alpha = graph.argument_named(line, "alpha").and_then(|alpha| graph.static_value(alpha));
    alpha.is_some_and(|alpha| alpha.to_vec4()[0] >= 1.0)
}

fn can_cut(graph: &Graph<'_>, surface: usize) -> bool {
    let cutoff = graph.argument_named(surface, "cutoff");
    cutoff.and_then(|cutoff| graph.value_of(cutoff)).is_none_or(|value| value.to_vec4()[0] > 0.0)
}

fn only_output(graph: &Graph<'_>, kind: OutputKind, problems: &mut Vec<Problem>) -> Option<usize> {
    let mut found =
        graph.outputs.iter().filter(|&&node| graph.nodes[node].definition.output_kind == Some(kind));
    let index = *found.next()?;
    let first = &graph.nodes[index];
    for &node in found {
        let message = format!(
            "a look can have only one {} node; remove this one or {:?}",
            first.definition.id, first.name
        );
        problems.push(Problem::at(Place::Node(graph.nodes[node].name.clone()), message));
    }
    Some(index)
}

/// Whether a line's width is written into the shader as 0.
fn is_never_drawn(graph: &Graph<'_>, line: usize, live: Live<'_>) -> bool {
    let width = graph.argument_named(line, "width").and_then(|width| graph.static_value(width));
    width.is_some_and(|width| width.to_vec4()[0] <= 0.0)
        && !live.includes(graph.nodes[line].name, &"width".into())
}
