//! Seeded properties of random, well-typed graphs over the whole library.

use std::collections::BTreeSet;

use celgraph::compile::{Live, Options, compile};
use celgraph::document::History;
use celgraph::export::{Target, Unsupported};
use celgraph::library::{Definition, InputPin, Library, Needs, PinDefault, Reading};
use celgraph::look::{Edit, Input, Look, Node, Parameter, RenderState};
use celgraph::value::{Blending, Color, Curve, Ramp, Stop, Texture, Type, Value};
use fastrand::Rng;

fn random_value(rng: &mut Rng, pin: &InputPin, ty: Type) -> Value {
    let mut number =
        || rng.choice([0.0, -0.0, 1.0, -1.0, 0.5, 1e-9, 1e-42, 12_345.678, f32::MAX, f32::MIN]).unwrap();
    let [x, y, z, w] = [number(), number(), number(), number()];
    let color = Color::Hex(rng.u32(..).to_be_bytes());
    match ty {
        Type::Choice => Value::Choice(rng.choice(&pin.options).unwrap().name.clone()),
        Type::Texture => Value::Texture(Box::new(Texture {
            slot: Some(rng.choice(["a", "b"]).unwrap().into()),
            ..Texture::default()
        })),
        Type::Curve => {
            let points = [[x, y], [z, w], [y, z]].map(|point| point.map(|number| number.clamp(-1e6, 1e6)));
            Value::Curve(Curve::new(points[..rng.usize(1..=3)].to_vec()).unwrap())
        }
        Type::Ramp => {
            let stop = |position| Stop {
                position,
                color,
                blending: if position > 0.0 { Blending::Soft } else { Blending::Hard },
            };
            Value::Ramp(
                Ramp::new([x, y, z, w][..rng.usize(1..=4)].iter().copied().map(stop).collect()).unwrap(),
            )
        }
        _ => {
            let colors = [Value::Color(color), Value::Color(Color::Linear([x, y, z, w]))];
            let vectors = [
                Value::Bool(rng.bool()),
                Value::Float(x),
                Value::Vec2([x, y]),
                Value::Vec3([x, y, z]),
                Value::Vec4([x, y, z, w]),
            ];
            rng.choice([&colors[..], &vectors].concat()).unwrap()
        }
    }
}

const NOT_PER_VERTEX: Needs = Needs::PIXELS.union(Needs::GEOMETRY).union(Needs::PICTURE);

/// What a node must not need, to feed this pin of an output or of a node that starts another stage.
fn lacks(definition: &Definition, pin: &InputPin) -> Option<Needs> {
    match (&*definition.id, &*pin.name) {
        ("screen" | "bloom" | "wide_outline", _) => Some(Needs::MESH),
        ("surface" | "painted_id", _) | ("outline_hull" | "back_face_lines", "color" | "alpha") => {
            Some(Needs::PICTURE)
        }
        _ if definition.output_kind.is_some() || pin.reading == Some(Reading::PerVertex) => {
            Some(NOT_PER_VERTEX)
        }
        _ => None,
    }
}

fn needs_unwired(definition: &Definition) -> Needs {
    let of_pin = |pin: &InputPin| {
        if let PinDefault::Context(value) = &pin.default { value.needs() } else { Needs::empty() }
    };
    definition.needs | definition.inputs.iter().map(of_pin).collect()
}

pub fn random_look(seed: u64, size: usize) -> Look {
    let rng = &mut Rng::with_seed(seed);
    let (outputs, mut kinds): (Vec<&Definition>, Vec<_>) =
        Library::builtin().definitions().map(|d| &**d).partition(|d| d.output_kind.is_some());
    let left_out = rng.choice([NOT_PER_VERTEX, Needs::PICTURE, Needs::PICTURE, Needs::MESH]).unwrap();
    // It cannot feed a node that works out its input anew.
    kinds.retain(|d| !d.defers || (d.id == "per_vertex") == seed.is_multiple_of(4));
    kinds.retain(|d| {
        !needs_unwired(d).intersects(left_out)
            && (size <= 999 || d.settable_inputs().any(|(_, ty)| ty.is_numeric()))
    });
    let mut look = Look::default();
    let mut made: Vec<(String, &Definition, Needs)> = Vec::new();
    let (mut textured, mut deferring) = (0, 0);
    for index in 0..size + outputs.len() {
        let definition =
            index.checked_sub(size).map_or_else(|| *rng.choice(&kinds).unwrap(), |at| outputs[at]);
        if definition.output_kind.is_some() && definition.id != "surface" && rng.u8(..4) == 0 {
            continue;
        }
        // A look's limits on these are tested elsewhere.
        let has_texture = |d: &Definition| d.settable_inputs().any(|(_, ty)| ty == Type::Texture);
        (textured, deferring) =
            (textured + usize::from(has_texture(definition)), deferring + usize::from(definition.defers));
        kinds.retain(|d| (textured < 3 || !has_texture(d)) && (deferring < 4 || !d.defers));

        let (mut node, mut needs) = (Node::new(&definition.id, []), needs_unwired(definition));
        for (pin, ty) in definition.settable_inputs() {
            let sets_up_passes = definition.reach_pin() == Some(&pin.name);
            let fits = |source: &&(String, &Definition, Needs)| {
                ty.is_numeric()
                    && !sets_up_passes
                    && !source.2.intersects(lacks(definition, pin).unwrap_or_default())
            };
            let back = if rng.u8(..4) > 0 { rng.usize(..3) } else { rng.usize(..=made.len()) };
            let source = made.iter().rev().nth(back).filter(fits);
            // A large look keeps an unbroken chain, or little of it would reach an output.
            let chained = made.last().filter(|last| size > 999 && node.sources().count() == 0 && fits(last));
            let input = match chained.map_or((rng.u8(..10), source), |_| (0, chained)) {
                (0..6, Some((name, source, source_needs))) => {
                    needs |= *source_needs;
                    Input::wire(name, &rng.choice(&source.outputs).unwrap().name)
                }
                (6, _) => {
                    let name = format!("{} {index}", pin.name);
                    let parameter = Parameter { is_static: rng.bool(), ..random_value(rng, pin, ty).into() };
                    look.parameters.insert(name.as_str().into(), parameter);
                    Input::Parameter(name.into())
                }
                (7, _) => continue,
                _ => random_value(rng, pin, ty).into(),
            };
            node.inputs.insert(pin.name.clone(), input);
        }
        let name = format!("{} #{index}", definition.title);
        look.nodes.insert(name.as_str().into(), Node { note: name.clone(), ..node });
        if definition.output_kind.is_none() {
            made.push((name, definition, needs));
        }
    }
    look
}

#[test]
fn every_well_typed_graph_validates() {
    let mut kinds_reached = BTreeSet::new();
    let mut split_looks = 0;
    for seed in 0..400 {
        let is_large = seed % 40 == 0;
        let look = random_look(seed, if is_large { 1_500 } else { seed as usize % 60 });
        for live in [Live::Parameters, Live::Everything].into_iter().take(if is_large { 1 } else { 2 }) {
            let compiled = compile(&look, Library::builtin(), Options { live, ..Options::default() });
            let compiled = compiled.unwrap_or_else(|problems| panic!("seed {seed}: {problems:?}"));
            compiled.validate().unwrap_or_else(|problem| panic!("seed {seed}: {problem}"));
            kinds_reached.extend(
                Library::builtin()
                    .ids()
                    .into_iter()
                    .filter(|id| compiled.wgsl.contains(&format!("node_{id}"))),
            );
            split_looks += usize::from(compiled.wgsl.contains("_part_1("));
        }
    }
    assert!(kinds_reached.len() * 10 > Library::builtin().ids().len() * 9, "{}", kinds_reached.len());
    assert!(split_looks > 0);
}

#[test]
fn every_well_typed_graph_exports_to_every_target() {
    let rounds = std::env::var("CELGRAPH_FUZZ_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let look = random_look(seed, 10 + seed as usize % 5 * 10);
        for target in Target::ALL {
            let export = target.export_with(&look, Library::builtin(), "random", Unsupported::LeaveOut);
            let files =
                export.unwrap_or_else(|problems| panic!("seed {seed}, {target:?}: {problems:?}")).files;
            assert!(files.len() > 1 && files.iter().all(|(_, contents)| !contents.is_empty()), "seed {seed}");
        }
    }
}

fn random_text(rng: &mut Rng) -> String {
    let pieces = [
        "a", " ", "\"", "\"#", "\\", "\n", "\r\n", "\t", "\0", "*/", "//", "é", "影", "\u{feff}", "\u{2028}",
    ];
    (0..rng.usize(..6)).map(|_| rng.choice(pieces).unwrap()).collect()
}

#[test]
fn saving_and_loading_gives_the_same_look_and_then_every_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("random.look.ron");
    for seed in 0..40 {
        let (mut look, rng) = (random_look(seed, 30), &mut Rng::with_seed(seed));
        look.description = random_text(rng);
        look.nodes.values_mut().for_each(|node| node.note = random_text(rng));
        look.layout = look.nodes.keys().map(|name| (name.clone(), [rng.i32(-9_999..9_999), 0])).collect();
        let old = rng.choice(look.nodes.keys()).unwrap().clone();
        look.rename_node(&old, &format!("{old}{}", random_text(rng)).into());
        look.save(&path, Library::builtin()).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let loaded = crate::support::load(&path);
        // A save copies built-in images beside the file, where loose text names them as they are.
        let whole = look.with_defaults(Library::builtin());
        assert!(loaded == whole || whole.texture_files().count() > 0, "seed {seed}");
        assert!(crate::support::parse(&look.loose_text(Library::builtin()).unwrap()) == whole, "seed {seed}");
        assert_eq!(
            crate::support::compiled(&loaded).wgsl,
            crate::support::compiled(&look).wgsl,
            "seed {seed}"
        );
        loaded.save(&path, Library::builtin()).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text, "seed {seed}");
    }
}

#[test]
fn edits_undo_to_the_start_and_redo_to_the_end() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let start = random_look(seed, 40);
        let mut look = start.clone();
        let mut history = History::default();
        for _ in 0..30 {
            let node = rng.choice(look.nodes.keys()).unwrap().clone();
            let parameter = rng.choice(look.parameters.iter());
            let some: BTreeSet<_> = look.nodes.keys().filter(|_| rng.u8(..8) == 0).cloned().collect();
            let (library, text) = (Library::builtin(), random_text(rng));
            let edits = match (rng.u8(..16), parameter) {
                (6 | 7, _) => look.edits_by(|look| {
                    let id = look.free_kind_id("group", |_| false);
                    look.make_group(&some, &id, library, |_, _| Type::Float);
                }),
                (8, _) => look.edits_by(|look| {
                    let mut uses = look.nodes.iter().filter(|(_, node)| look.kinds.contains_key(&node.kind));
                    uses.next().map(|(name, _)| name.clone()).map(|name| look.ungroup(&name, library));
                }),
                (9, _) => look
                    .edits_by(|look| _ = look.paste(look.fragment(&some, &BTreeSet::new(), library), [9, 9])),
                (10, _) => look.edits_by(|look| look.dissolve(&[node].into(), library)),
                (11, _) => vec![Edit::Note(node, text.clone()), Edit::Description(text)],
                (12, Some((name, _))) => vec![Edit::ParameterValue(name.clone(), Value::Float(rng.f32()))],
                (13, _) => {
                    vec![Edit::Input(node, "a".into(), rng.bool().then(|| Value::Float(rng.f32()).into()))]
                }
                (14, _) => vec![Edit::State(RenderState { order: rng.i32(..9), ..look.state })],
                (0, _) => look.edits_by(|look| _ = look.add_node(Node::new("add", []), [1, 2])),
                (1, _) => look.edits_by(|look| look.remove_nodes(&[node].into())),
                (2, Some((name, _))) => look.edits_by(|look| look.remove_parameter(name)),
                (3, Some((name, parameter))) => look.edits_by(|look| {
                    look.redefine_parameter(name, &format!("{name}!").into(), parameter.clone())
                }),
                (4, _) => look.edits_by(|look| {
                    let name = look.add_parameter("A", Value::Float(1.0).into());
                    look.set_input(&node, "a", Some(Input::Parameter(name)));
                }),
                _ => vec![Edit::Position(node, Some([rng.i32(..99), 0]))],
            };
            history.apply(&mut look, edits);
            if rng.bool() {
                history.end_gesture();
            }
        }
        let end = look.clone();
        while history.can_undo() {
            history.undo(&mut look);
        }
        assert!(look == start && !history.has_unsaved_work(), "seed {seed}");
        while history.can_redo() {
            history.redo(&mut look);
        }
        assert!(look == end && history.has_unsaved_work(), "seed {seed}");
    }
}
