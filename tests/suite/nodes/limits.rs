//! No node gives NaN or infinity at the ends of its ranges.

use celgraph::compile::{Live, Options, compile};
use celgraph::library::{Definition, Library, Needs, NodeFile, PinDefault};
use celgraph::look::{Input, Look};
use celgraph::render::{LookBuilder, Looks};
use celgraph::scene::Scene;
use celgraph::value::{Color, Type, Value};
use rayon::prelude::*;

use super::{Linear, graph};
use crate::support::{GPU, Set, model};

/// It looks at the bits, since a compiler may assume that no number is NaN.
const FINITE: &str = "//! @title Finite
/// @in value = 0
/// @in before = 1
fn node_finite(value: vec4f, before: f32) -> f32 {
    return select(before, 0.0, any((bitcast<vec4u>(value) & vec4u(0x7f800000u)) == vec4u(0x7f800000u)));
}";
const FAULTY: &str = "//! @title Faulty
/// @in x = 0.5 in 0..1
fn node_faulty(x: f32) -> f32 {
    return 1.0 / x;
}";

fn library() -> Library {
    let own = [("finite", FINITE), ("faulty", FAULTY)];
    Library::new(NodeFile::builtins().chain(own.map(|(id, text)| NodeFile {
        category: "test".into(),
        id: id.into(),
        text: text.into(),
    })))
}

/// White where all of the node's outputs are finite.
fn checking(definition: &Definition) -> Look {
    let of_context = definition.inputs.iter().filter_map(|pin| {
        if let PinDefault::Context(value) = &pin.default { Some(value.needs()) } else { None }
    });
    let is_on_screen = (definition.needs | of_context.collect()).contains(Needs::PICTURE);
    let mut text = format!("it: {}; all0: number value=1", definition.id);
    for (output, index) in definition.outputs.iter().zip(0..) {
        text += &format!("; all{}: finite value=@it.{} before=@all{index}", index + 1, output.name);
    }
    let output = if is_on_screen { "surface; screen" } else { "surface" };
    graph(&format!("{text}; {output} color=@all{}", definition.outputs.len()))
}

/// The inputs with which it is not finite, if there are any.
fn failure(definition: &Definition, library: &Library) -> Option<String> {
    let (mut look, mut random) = (checking(definition), fastrand::Rng::with_seed(1));
    let mut set =
        Set::of(&model("sphere"), &Scene { background: Color::WHITE, shadows: false, ..Scene::default() });
    let builder = LookBuilder::new(&GPU, 1);
    let most_options = definition.inputs.iter().map(|pin| pin.options.len()).max().unwrap_or(0).max(1);
    for round in 0..12 * most_options {
        let inputs = &mut look.nodes.get_mut("it").unwrap().inputs;
        for (pin, ty) in definition.settable_inputs().filter(|(pin, _)| pin.default_value().is_some()) {
            // First all at their low end, then all at their high end, and then any mixture.
            let is_high = [false, true].get(round % 12).copied().unwrap_or_else(|| random.bool());
            let (low, high) = pin.range.unwrap_or((0.0, 1.0));
            let value = match ty {
                Type::Choice => Value::Choice(pin.options[round / 12 % pin.options.len()].name.clone()),
                Type::Texture | Type::Ramp | Type::Curve => continue,
                _ => Value::Float(if is_high { high } else { low }),
            };
            inputs.insert(pin.name.clone(), Input::Value(value));
        }
        let mut looks = Looks::default();
        for costume in set.costumes(Some(&look)) {
            let options =
                Options { live: Live::Everything, setting: Some(&costume.setting), ..Options::default() };
            let built = builder.build(&compile(&costume.look, library, options).unwrap()).unwrap();
            looks.extend(costume.slots.into_iter().map(|slot| (slot, built.clone())));
        }
        if Linear::of(&mut set, &looks, [15, 15], 1).texels.iter().any(|texel| texel.x != 1.0) {
            return Some(format!("{:?}", look.nodes["it"]));
        }
    }
    None
}

#[test]
fn every_node_is_finite_at_the_ends_of_its_ranges() {
    let library = library();
    let tested: Vec<_> = library
        .definitions()
        .filter(|definition| definition.output_kind.is_none() && definition.id != "finite")
        .collect();
    let failures: Vec<_> = tested
        .par_iter()
        .filter_map(|definition| Some((&*definition.id, failure(definition, &library)?)))
        .collect();
    assert!(failures.iter().map(|failure| failure.0).eq(["faulty"]), "{failures:#?}");
}
