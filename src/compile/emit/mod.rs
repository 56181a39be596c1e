//! Writes the look's own functions: one `let` for each node, named after it.

mod resources;

use std::fmt::Write;

use super::engine::attribute_on;
use super::features::Features;
use super::graph::{Argument, Graph};
use super::host::{HOST_HEADER, Host};
use super::literal::{conversion, write_value};
use super::names::Identifiers;
use super::plan::Plan;
use super::roots::{CUTOUT, DISPLACEMENT, Elsewhere, Returned, Root, SURFACE, Stage};
use super::templates::{Handle, Templates};
use super::{Compiled, Live, Options, Role, SourceMap};
use crate::document::{Name, Problem};
use crate::library::{ContextValue, Needs, Operation, Variant};
use crate::look::Blend;
use crate::value::{Type, Value};
use resources::Resources;

/// naga's parse time is quadratic in one function's `let`s, so a large look is cut into parts.
const NODES_IN_A_PART: usize = 250;

const HEADER: &str = "// A toon look, written by celgraph. Colours are linear.\n\n";
/// A loop over the lights is the same for all pixels, but browsers cannot tell that from a member of the context.
const UNIFORM_LOOPS: &str = "diagnostic(off, derivative_uniformity);\n\n";
/// What stands before, between and after the arguments of a statement's call.
const CALL: [&str; 3] = ["(", ", ", ");\n"];
const LOOK_HEADER: &str = "// ---- The look ----\n\n";

struct Emitter<'a> {
    graph: &'a Graph<'a>,
    plan: &'a Plan,
    live: Live<'a>,
    is_for_viewport: bool,
    identifiers: Identifiers,
    /// Each node's `let`, from when it is first written.
    variables: Vec<Name>,
    /// For each node, the part of the current root function that works it out.
    part_of: Vec<usize>,
    /// That of the current root function.
    stage: Stage,
    resources: Resources,
    templates: Templates,
    code: String,
    source_map: SourceMap,
    baked_values: usize,
    features: Features,
}

pub fn emit(graph: &Graph<'_>, plan: Plan, options: Options<'_>) -> Result<Compiled, Vec<Problem>> {
    let Options { live, setting, .. } = options;
    let features = Features::of(&plan, setting);
    let state = setting.map_or(graph.look.state, |setting| setting.state);
    let host = Host::with(&features);
    let used: usize = plan.roots.iter().map(|root| root.order.len() + 2).sum();
    let mut emitter = Emitter {
        graph,
        plan: &plan,
        live,
        is_for_viewport: setting.is_some(),
        identifiers: Identifiers::with_capacity(used),
        variables: vec![Name::default(); graph.nodes.len()],
        part_of: vec![0; graph.nodes.len()],
        stage: Stage::Pixel,
        resources: Resources::default(),
        templates: host.prelude.clone(),
        code: String::with_capacity(used * 96 + host.len() + 8192),
        source_map: SourceMap::default(),
        baked_values: 0,
        features,
    };
    emitter.templates.text.reserve(4096);
    emitter.source_map.statements.reserve(used);
    emitter.declare_parameters();
    if let Some(alpha) =
        setting.and_then(|setting| setting.alpha).or(plan.engine.and_then(|engine| engine.alpha))
    {
        emitter.bind_material_alpha(alpha);
    }
    for root in &plan.roots {
        emitter.write_root(root);
    }

    let Emitter { resources, templates, code: mut wgsl, mut source_map, features, baked_values, .. } =
        emitter;
    resources.check_limits()?;
    features.check_limits(&resources.textures)?;
    // It is another one if the look has turned out to read further attributes.
    let host = if features.attributes.is_empty() { host } else { Host::with(&features) };
    let kept = host.kept_for(&[&wgsl, &resources.readers], &templates);
    let has_subgraphs = plan
        .roots
        .iter()
        .any(|root| root.elsewhere.values().any(|other| matches!(other, Elsewhere::Subgraph(_))));
    let mut front = String::with_capacity(4096 + templates.text.len() + resources.readers.len());
    front.extend([HEADER, if has_subgraphs { UNIFORM_LOOPS } else { "" }]);
    kept.write(&mut front, |item| item.name == "Context");
    source_map.functions.start = front.len();
    front.extend([&templates.text, LOOK_HEADER, &resources.readers]);
    source_map.statements.start = front.len();
    wgsl.insert_str(0, &front);
    wgsl.push_str(HOST_HEADER);
    let blended =
        plan.passes.iter().any(|pass| pass.role == Role::Surface && pass.state.blend != Blend::Opaque);
    Host::write_bindings(&mut wgsl, blended, &resources.uniforms, &resources.textures, setting);
    kept.write(&mut wgsl, |item| !templates.has(item));
    wgsl.pop();
    Ok(Compiled {
        wgsl,
        // A game can change a speed that starts at 0.
        is_animated: plan.needs(|_| true).contains(Needs::TIME)
            || (plan.engine.is_some() && kept.reads("seconds")),
        reach: plan.needs(|_| true).intersects(Needs::GEOMETRY | Needs::PICTURE).then(|| plan.reach()),
        casts_by_camera: plan
            .needs(|root| [CUTOUT.function, DISPLACEMENT.function].contains(&&*root.function))
            .contains(Needs::CAMERA),
        reads_geometry: plan.needs(|_| true).contains(Needs::GEOMETRY),
        can_cut: plan.can_cut,
        slots: plan.slots,
        buffers: plan.buffers,
        passes: plan.passes,
        state,
        attributes: features.attributes.into_iter().collect(),
        is_shadowed: features.is_shadowed && kept.reads("lights"),
        is_displaced: features.is_displaced,
        uniforms: resources.uniforms,
        textures: resources.textures,
        baked_values,
        source_map,
    })
}

impl Emitter<'_> {
    fn write_root(&mut self, root: &Root) {
        self.stage = root.stage;
        // The last part stands in the root function itself.
        let last = root.order.len().saturating_sub(1) / NODES_IN_A_PART;
        let (earlier, rest) = root.order.split_at(last * NODES_IN_A_PART);
        for (position, &node) in root.order.iter().enumerate() {
            self.part_of[node] = position / NODES_IN_A_PART;
        }
        let calls = if earlier.is_empty() { String::new() } else { self.write_parts(root, earlier) };

        let result = match root.returned {
            Returned::Pins { result, .. } => result,
            Returned::Pin(_, ty) => ty.wgsl(),
            Returned::Preview(_) => SURFACE.result,
        };
        self.code.extend(["fn ", &root.function, "(context: Context) -> ", result, " {\n", &calls]);
        for &node in rest {
            self.write_node(node, root);
        }
        let (start, node) = (self.code.len(), root.node);
        self.code.extend(["    return ", result, "("]);
        match root.returned {
            Returned::Pins { ref pins, .. } => self.write_arguments(node, pins.iter().copied(), ", ", last),
            Returned::Pin(pin, ty) => {
                let owner = &self.graph.nodes[node];
                let (before, after) =
                    conversion(owner.concrete(owner.definition.inputs[pin].ty.unwrap_or(ty)), ty);
                self.code.push_str(before);
                self.write_arguments(node, std::iter::once(pin), "", last);
                self.code.push_str(after);
            }
            Returned::Preview(output) => {
                self.write_wire(node, output, Type::Color, last);
                self.code.push_str(", 1.0, 0.0, vec3f(0.0)");
            }
        }
        self.code.push_str(");\n");
        self.source_map.statements.add_node(start..self.code.len(), &self.graph.nodes[node]);
        self.code.push_str("}\n\n");
    }

    /// Writes a function for each full part, which returns the nodes that later parts read, and
    /// gives the statements that call them.
    fn write_parts(&mut self, root: &Root, earlier: &[usize]) -> String {
        let graph = self.graph;
        let part_count = earlier.len() / NODES_IN_A_PART;
        let mut is_read_later = vec![false; graph.nodes.len()];
        let mut parts_read: Vec<Vec<usize>> = vec![Vec::new(); part_count + 1];
        let mut note_read = |node: usize, part: usize| {
            if self.part_of[node] != part {
                is_read_later[node] = true;
                if !parts_read[part].contains(&self.part_of[node]) {
                    parts_read[part].push(self.part_of[node]);
                }
            }
        };
        for &reader in &root.order {
            for (pin, argument) in
                graph.nodes[reader].definition.inputs.iter().zip(graph.arguments_of(reader))
            {
                if let (None, &Argument::Wire { node, .. }) = (pin.reading, argument) {
                    note_read(node, self.part_of[reader]);
                }
            }
        }
        graph.wired_to(root.node, root.returned.pins()).for_each(|node| note_read(node, part_count));

        let (function, vertex) = (&root.function, root.stage == Stage::Vertex);
        let mut calls = String::new();
        for (part, nodes) in earlier.chunks(NODES_IN_A_PART).enumerate() {
            _ = write!(self.code, "fn {function}_part_{part}(context: Context");
            _ = write!(calls, "    let part_{part} = {function}_part_{part}(context");
            for read in &parts_read[part] {
                _ = write!(self.code, ", part_{read}: {function}_values_{read}");
                _ = write!(calls, ", part_{read}");
            }
            _ = writeln!(self.code, ") -> {function}_values_{part} {{");
            calls.push_str(");\n");

            let (mut values, mut members) = (String::new(), String::new());
            for &index in nodes {
                self.write_node(index, root);
                if is_read_later[index] {
                    let node = &graph.nodes[index];
                    values.extend([if values.is_empty() { "" } else { ", " }, &self.variables[index]]);
                    members.extend(["    ", &self.variables[index], ": "]);
                    match &node.definition.result_struct {
                        Some(item) => item.write_name(Variant { ty: node.generic, vertex }, &mut members),
                        None => members.push_str(node.output_type(0).wgsl()),
                    }
                    members.push_str(",\n");
                }
            }
            _ = writeln!(self.code, "    return {function}_values_{part}({values});\n}}\n");
            _ = writeln!(self.code, "struct {function}_values_{part} {{\n{members}}}\n");
        }
        calls
    }

    fn write_node(&mut self, index: usize, root: &Root) {
        let (node, vertex) = (&self.graph.nodes[index], root.stage == Stage::Vertex);
        if self.variables[index].is_empty() {
            self.variables[index] = self.identifiers.claim("n", node.name);
        }
        let pins = &node.definition.inputs;
        let is_handle = |pin: &usize| pins[*pin].reading.is_some();
        let handles: Vec<Handle> = (0..pins.len())
            .filter(is_handle)
            .map(|pin| Handle { pin, reader: self.reader(index, pin, root) })
            .collect();

        let (start, templates_start) = (self.code.len(), self.templates.text.len());
        self.code.push_str("    let ");
        self.code.push_str(&self.variables[index]);
        self.code.push_str(" = ");
        let variant = Variant { ty: node.generic, vertex };
        // A constant expression can be refused for its value, and a call cannot.
        let varies =
            |argument: &Argument<'_>| matches!(argument, Argument::Wire { .. } | Argument::Context(_));
        let operation = node.definition.function.operation(variant);
        let [open, between, close] =
            match operation.filter(|_| self.graph.arguments_of(index).iter().any(varies)) {
                Some(Operation::Operator(mark)) => ["", mark, ";\n"],
                Some(Operation::Builtin(name)) => {
                    self.code.push_str(name);
                    CALL
                }
                None => {
                    self.templates.call(&node.definition.function, variant, &handles, &mut self.code);
                    CALL
                }
            };
        if self.templates.text.len() > templates_start {
            self.source_map.functions.add_node(templates_start..self.templates.text.len(), node);
        }
        self.code.push_str(open);
        self.write_arguments(
            index,
            (0..pins.len()).filter(|pin| !is_handle(pin)),
            between,
            self.part_of[index],
        );
        self.code.push_str(close);
        self.source_map.statements.add_node(start..self.code.len(), node);
    }

    fn write_arguments(
        &mut self,
        node: usize,
        pins: impl Iterator<Item = usize>,
        between: &str,
        part: usize,
    ) {
        for (position, pin) in pins.enumerate() {
            if position > 0 {
                self.code.push_str(between);
            }
            let start = self.code.len();
            self.write_argument(node, pin, part);
            self.source_map.statements.add_pin(start..self.code.len(), pin);
        }
    }

    fn write_argument(&mut self, index: usize, pin_index: usize, part: usize) {
        let node = &self.graph.nodes[index];
        let pin = &node.definition.inputs[pin_index];
        let ty = node.concrete(pin.ty.unwrap_or(Type::Float));
        self.features.attributes.extend(attribute_on(self.graph, index, pin_index));
        let value = match self.graph.arguments_of(index)[pin_index] {
            Argument::Wire { node, output } => return self.write_wire(node, output, ty, part),
            Argument::Context(ContextValue::Whole) => return self.code.push_str("context"),
            Argument::Context(ContextValue::Member(name)) => {
                return self.code.extend(["context.", name]);
            }
            Argument::Context(ContextValue::Derived(_, function)) => {
                let variant = Variant { vertex: self.stage == Stage::Vertex, ..Variant::PLAIN };
                self.templates.call(function, variant, &[], &mut self.code);
                return self.code.push_str("(context)");
            }
            Argument::Value(value) => value,
            Argument::Parameter(parameter) => &self.graph.look.parameters[parameter].value,
        };
        if let Value::Choice(chosen) = value {
            for option in pin.options.iter().filter(|option| option.name == *chosen) {
                self.templates.call(&option.constant, Variant::PLAIN, &[], &mut self.code);
            }
        } else if let Some(uniform) = self.uniform(index, pin_index) {
            let uniform = &self.resources.uniforms.members[uniform];
            let (before, after) = conversion(uniform.stored_as, ty);
            self.code.extend([before, "parameters.", &uniform.identifier, after]);
        } else {
            self.baked_values += 1;
            write_value(&mut self.code, value, ty);
        }
    }

    fn write_wire(&mut self, index: usize, output: usize, to: Type, part: usize) {
        let source = &self.graph.nodes[index];
        let (before, after) = conversion(source.output_type(output), to);
        self.code.push_str(before);
        if self.part_of[index] != part {
            _ = write!(self.code, "part_{}.", self.part_of[index]);
        }
        self.code.push_str(&self.variables[index]);
        if source.definition.result_struct.is_some() {
            self.code.extend([".", &source.definition.outputs[output].name]);
        }
        self.code.push_str(after);
    }
}
