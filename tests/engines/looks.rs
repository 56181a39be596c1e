//! The looks that are drawn: the presets, some render states, a project's colour, and random graphs that between them hold every node.

use celgraph::compile::{Options, compile};
use celgraph::document::Place;
use celgraph::export::Target;
use celgraph::library::{Definition, Library, Needs, PinDefault};
use celgraph::look::{Blend, Compare, Cull, Input, Look, LookFile, Node, Presets, RenderState, StencilWrite};
use celgraph::value::{Color, Type, Value};
use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::cases::Case;

pub const FAST: [&str; 3] = ["classic_cel", "sticker", "random_00"];
const NODES_IN_A_LOOK: usize = 12;
/// Keywords of the targets, other scripts, and text that would end a comment or a string.
const AWKWARD_NAMES: [&str; 12] = [
    "float",
    "uniform",
    "影の色",
    "mix",
    "2 tones",
    "*/ \"x\" </script>",
    "half",
    "type",
    "Тень",
    "light",
    "source color",
    "__proto__",
];

#[derive(Clone)]
pub struct Sample {
    pub name: String,
    pub is_preset: bool,
    /// What is exported.
    pub whole: Look,
    /// What celgraph draws to compare: that, without what the target leaves out.
    pub drawn: Look,
}

pub fn all() -> Vec<Sample> {
    let sample =
        |name: String, look: Look, is_preset| Sample { name, is_preset, drawn: look.clone(), whole: look };
    let built_in = Presets::standard()
        .list()
        .into_iter()
        .filter(|preset| matches!(preset.source, celgraph::document::Source::Builtin(_)));
    let mut samples: Vec<Sample> = built_in
        .map(|preset| sample(preset.name.to_string(), LookFile::load(preset.source).unwrap().look, true))
        .collect();
    let plain = samples.iter().find(|sample| sample.name == "two_tone").unwrap().whole.clone();
    samples.extend(
        states().map(|(name, state)| sample(format!("state_{name}"), Look { state, ..plain.clone() }, false)),
    );
    let mut shared = sample("shared_color".into(), plain, false);
    shared.whole.parameters["Light"].shared = Some("Paper white".into());
    samples.push(shared);
    for (start, looks) in [("random", random_looks(false)), ("random_screen", random_looks(true))] {
        samples.extend(
            looks
                .into_iter()
                .zip(0..)
                .map(|(look, index)| sample(format!("{start}_{index:02}"), look, false)),
        );
    }
    samples
}

fn states() -> impl Iterator<Item = (&'static str, RenderState)> {
    let plain = RenderState::default();
    let stencil = |test, pass| RenderState {
        stencil: celgraph::look::Stencil { reference: 1, test, pass, ..plain.stencil },
        ..plain
    };
    [
        ("additive", RenderState { blend: Blend::Additive, ..plain }),
        ("multiply", RenderState { blend: Blend::Multiply, ..plain }),
        ("inside", RenderState { cull: Cull::Front, depth_offset: 1, order: 2, ..plain }),
        (
            "stencil",
            RenderState { casts_shadows: false, ..stencil(Compare::NotEqual, StencilWrite::Replace) },
        ),
    ]
    .into_iter()
}

/// Of the nodes that read other pixels, as screen effects, or of all others.
fn random_looks(is_on_screen: bool) -> Vec<Look> {
    let needs = |definition: &Definition| -> Needs {
        let of_pins = definition.inputs.iter().filter_map(|pin| match &pin.default {
            PinDefault::Context(value) => Some(value.needs()),
            PinDefault::Value(_) => None,
        });
        definition.needs | of_pins.collect()
    };
    let is_usable = |definition: &&Definition| {
        definition.output_kind.is_none()
            && definition.category != "structure"
            && !(is_on_screen && definition.needs.contains(Needs::MESH))
            && needs(definition).intersects(Needs::GEOMETRY | Needs::PICTURE) == is_on_screen
    };
    let mut kinds: Vec<&Definition> =
        Library::builtin().definitions().map(|definition| &**definition).filter(is_usable).collect();
    Rng::with_seed(6).shuffle(&mut kinds);
    let size = if is_on_screen { 3 } else { NODES_IN_A_LOOK };
    kinds.chunks(size).zip(0..).map(|(kinds, seed)| random_look(kinds, seed, is_on_screen)).collect()
}

/// Its colour is the mean of all its nodes, so that each of them shows.
fn random_look(kinds: &[&Definition], seed: u64, is_on_screen: bool) -> Look {
    let (mut rng, mut look) = (Rng::with_seed(seed), Look::default());
    look.nodes.insert("source".into(), Node::new("normal", []));
    let (mut shown, mut sum) = (vec![Input::wire("source", "out")], Input::Value(Value::Float(0.0)));
    for (index, definition) in kinds.iter().enumerate() {
        let (name, mut node) = (format!("{} {index}", definition.id), Node::new(&definition.id, []));
        for (pin, ty) in definition.settable_inputs() {
            let is_free = matches!(pin.default, PinDefault::Value(_)) && !definition.defers;
            let (low, high) = pin.range.unwrap_or((0.2, 1.0));
            let input = match ty {
                Type::Choice if !["uv", "vertex_color"].contains(&&*definition.id) => {
                    Value::Choice(rng.choice(&pin.options).unwrap().name.clone()).into()
                }
                // It hashes every bit of its input, so it would show the last bit of an interpolated value.
                _ if definition.id == "random" => Value::Float(3.0).into(),
                _ if !is_free || !(ty.is_numeric() || ty == Type::Generic) => continue,
                _ if pin.range.is_none() && rng.bool() => rng.choice(&shown).unwrap().clone(),
                Type::Float | Type::Color if rng.u8(..3) == 0 => {
                    let value = match ty {
                        Type::Color => Value::Color(Color::Hex([rng.u8(..), rng.u8(..), rng.u8(..), 255])),
                        _ => Value::Float(low + (high - low) * (0.2 + 0.3 * rng.f32())),
                    };
                    let count = look.parameters.len();
                    let name =
                        AWKWARD_NAMES.get(count).map_or(format!("Value {count}"), |name| name.to_string());
                    look.parameters.insert(name.as_str().into(), value.into());
                    Input::Parameter(name.into())
                }
                _ => continue,
            };
            node.inputs.insert(pin.name.clone(), input);
        }
        let output = Input::wire(&name, &rng.choice(&definition.outputs).unwrap().name);
        let [bounded, added] = ["bounded", "added"].map(|step| format!("{step} {index}"));
        let weight = Value::Float(1.2 / kinds.len() as f32).into();
        look.nodes.insert(name.into(), node);
        look.nodes.insert(bounded.as_str().into(), Node::new("saturate", [("value", output)]));
        shown.push(Input::wire(&bounded, "out"));
        let pins = Library::builtin()
            .definitions()
            .find(|it| it.id == "multiply_add")
            .unwrap()
            .settable_inputs()
            .map(|(pin, _)| &*pin.name);
        look.nodes.insert(
            added.as_str().into(),
            Node::new("multiply_add", pins.zip([Input::wire(&bounded, "out"), weight, sum])),
        );
        sum = Input::wire(&added, "out");
    }
    let color = if is_on_screen {
        look.nodes.insert("screen".into(), Node::new("screen", [("color", sum)]));
        Input::wire("source", "out")
    } else {
        sum
    };
    look.nodes.insert("surface".into(), Node::new("surface", [("color", color)]));
    look.nodes.insert("outline".into(), Node::new("outline_hull", [("width", Value::Float(8.0).into())]));
    compile(&look, Library::builtin(), Options::default()).unwrap();
    look
}

impl Sample {
    pub fn as_drawn_by(&self, target: Target) -> Self {
        let mut drawn = self.drawn.clone();
        for problem in target.unsupported(&self.whole, Library::builtin()) {
            let Place::Node(name) = &problem.place else { panic!("{}: {problem}", self.name) };
            match &*drawn.nodes[name].kind {
                "screen" | "back_face_lines" => _ = drawn.nodes.remove(name),
                "depth_rim" => {
                    _ = drawn
                        .nodes
                        .get_mut(name)
                        .unwrap()
                        .inputs
                        .insert("mask".into(), Value::Float(0.0).into())
                }
                // The figure has one material, so this finds nothing anyway.
                "fringe_shadow" => {}
                _ => panic!("{}: {problem}", self.name),
            }
        }
        Self { drawn, ..self.clone() }
    }

    /// The first colour that can be adjusted, and what it is changed to.
    pub fn changed_color(&self) -> Option<(&str, Color)> {
        let (name, _) =
            self.whole.parameters.iter().find(|(_, it)| it.value.ty() == Type::Color && !it.is_static)?;
        Some((name, Color::Hex([0x40, 0xc0, 0x80, 0xff])))
    }

    pub fn change(&self) -> Option<Json> {
        self.changed_color().map(|(name, color)| json!({ "name": name, "color": color.linear() }))
    }

    pub fn cases<'a>(&self, cases: &'a [Case]) -> impl Iterator<Item = &'a Case> {
        cases.iter().filter(|case| match case.name {
            "parameter" => {
                self.changed_color().is_some() && (self.is_preset || self.name.starts_with("random"))
            }
            "front" | "lights" => true,
            _ => self.is_preset,
        })
    }
}
