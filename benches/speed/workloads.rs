//! Looks of any size, in several shapes.

use std::fmt::Write;
use std::time::SystemTime;

use celgraph::document::Source;
use celgraph::look::{Input, Look, LookFile, Node, Parameter};
use celgraph::value::Value;
use serde::Serialize;

pub fn parse(text: &str) -> Look {
    LookFile::parse(text, Source::File("bench.look.ron".into())).expect("a workload is a valid look").look
}

/// A small number that no earlier shader held, since drivers keep compiled shaders on disk.
pub fn new_salt() -> f32 {
    (1 + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % 8_000_000) as f32 * 1e-11
}

/// Adds such a number to the surface's colour.
pub fn salted(mut look: Look) -> Look {
    look.parameters.insert("salt".into(), Parameter { is_static: true, ..Value::Float(new_salt()).into() });
    let surface = look.nodes.values_mut().find(|node| node.kind == "surface").expect("it has a surface");
    let color = surface.inputs.insert("color".into(), Input::wire("salted", "out"));
    let inputs = [("a", color.unwrap_or(Value::Float(1.0).into())), ("b", Input::Parameter("salt".into()))];
    look.nodes.insert("salted".into(), Node::new("add", inputs));
    look
}

fn with_surface(nodes: &str, last: &str) -> String {
    with_groups(nodes, last, "")
}

fn with_groups(nodes: &str, last: &str, groups: &str) -> String {
    format!(
        "Look(version: 1, groups: {{{groups}}}, nodes: {{\n{nodes}\"out\": (kind: \"surface\", inputs: {{\"color\": Wire({last:?}, \"out\")}}),\n}})"
    )
}

/// Five nodes of the peers' workload: `c = mix(c, tint, smoothstep(low, high, dot(normal, direction)) * scale) + small`.
#[derive(Serialize)]
pub struct Layer {
    direction: (f64, f64, f64),
    low: f64,
    high: f64,
    scale: f64,
    tint: (f64, f64, f64),
    small: (f64, f64, f64),
}

impl Layer {
    pub fn all(nodes: usize) -> impl Iterator<Item = Self> {
        (0..nodes as i32 / 5).map(|i| {
            let vector = |numbers: [i32; 3], over: f64| numbers.map(|x| f64::from(x) / over).into();
            let (low, high, scale) = vector([100 + i, 1100 + i, 6000 + i], 1e4);
            Self {
                direction: vector([1000 + i, 8000 - i, 5000 + i], 1e4),
                low,
                high,
                scale,
                tint: vector([9000 - i, 3000 + i, 2000 + i], 1e4),
                small: vector([100 + i, 200 + i, 300 + i], 1e5),
            }
        })
    }

    /// Statements that work out `color` from `in.normal`.
    pub fn plain_wgsl(nodes: usize) -> String {
        let statement = |Self { direction, low, high, scale, tint, small }| {
            format!(
                "color = mix(color, vec3f{tint:?}, smoothstep({low}, {high}, dot(normal, vec3f{direction:?})) * {scale}) + vec3f{small:?};\n"
            )
        };
        "let normal = normalize(in.normal);\nvar color = vec3f(0.5);\n".to_owned()
            + &Self::all(nodes).map(statement).collect::<String>()
    }
}

pub fn layers(nodes: usize) -> String {
    let mut text = "\"normal\": (kind: \"normal\"),\n".to_owned();
    let mut color = "Vec3(0.5, 0.5, 0.5)".to_owned();
    for (i, Layer { direction, low, high, scale, tint, small }) in Layer::all(nodes).enumerate() {
        _ = write!(
            text,
            r#""dot_{i}": (kind: "dot", inputs: {{"a": Wire("normal", "out"), "b": Vec3{direction:?}}}),
"step_{i}": (kind: "smoothstep", inputs: {{"low": Float({low}), "high": Float({high}), "value": Wire("dot_{i}", "out")}}),
"scale_{i}": (kind: "multiply", inputs: {{"a": Wire("step_{i}", "out"), "b": Float({scale})}}),
"mix_{i}": (kind: "mix", inputs: {{"a": {color}, "b": Vec3{tint:?}, "t": Wire("scale_{i}", "out")}}),
"add_{i}": (kind: "add", inputs: {{"a": Wire("mix_{i}", "out"), "b": Vec3{small:?}}}),
"#
        );
        color = format!("Wire(\"add_{i}\", \"out\")");
    }
    with_surface(&text, &format!("add_{}", nodes / 5 - 1))
}

/// Each node reads only the one before.
pub fn chain(nodes: usize) -> String {
    let link = |i: usize| {
        format!(
            "\"n{i}\": (kind: \"multiply_add\", inputs: {{\"a\": Wire(\"n{}\", \"out\"), \"c\": Float(0.{i})}}),\n",
            i - 1
        )
    };
    with_surface(
        &("\"n0\": (kind: \"normal\"),\n".to_owned() + &(1..nodes).map(link).collect::<String>()),
        &format!("n{}", nodes - 1),
    )
}

/// A tree of sums over these leaves, which all may read the node `source`.
fn tree(nodes: usize, leaf: impl Fn(usize) -> String) -> String {
    let mut text = "\"source\": (kind: \"n_dot_l\"),\n".to_owned();
    for i in 1..=nodes {
        let sum = || {
            format!(
                r#"kind: "add", inputs: {{"a": Wire("Tone {}", "out"), "b": Wire("Tone {}", "out")}}"#,
                2 * i,
                2 * i + 1
            )
        };
        _ = writeln!(text, r#""Tone {i}": ({}),"#, if 2 * i < nodes { sum() } else { leaf(i) });
    }
    with_surface(&text, "Tone 1")
}

/// Half of its nodes read one output.
pub fn fan(nodes: usize) -> String {
    tree(nodes, |i| {
        format!(r#"kind: "threshold", inputs: {{"value": Wire("source", "out"), "edge": Float(0.{i})}}"#)
    })
}

pub fn ramp_tree(nodes: usize) -> String {
    tree(nodes, |i| {
        format!(
            r##"kind: "ramp", inputs: {{"stops": Ramp([(0, "#203040", Hard), (0.{i}, "#ffeedd", Soft)])}}"##
        )
    })
}

/// Half of its nodes read one of 12 textures.
pub fn texture_tree(nodes: usize) -> String {
    tree(nodes, |i| format!(r#"kind: "texture", inputs: {{"map": Texture(slot: "map {}")}}"#, i % 12))
}

/// A chain of uses of a group that is ten deep, with one node at each depth.
pub fn nested_groups(nodes: usize) -> String {
    let group = |depth: usize| {
        let inner = if depth == 0 { "saturate".into() } else { format!("level_{}", depth - 1) };
        format!(
            r#""level_{depth}": (parameters: {{"value": (value: Float(0))}}, nodes: {{
                "own": (kind: "multiply_add", inputs: {{"a": Param("value"), "c": Float(0.0{depth}1)}}),
                "inner": (kind: "{inner}", inputs: {{"value": Wire("own", "out")}}),
                "out": (kind: "group_output", inputs: {{"value": Wire("inner", "out")}}),
            }}),"#
        )
    };
    let used = |i: usize| {
        format!("\"n{i}\": (kind: \"level_9\", inputs: {{\"value\": Wire(\"n{}\", \"out\")}}),\n", i - 1)
    };
    let text = "\"n0\": (kind: \"n_dot_l\"),\n".to_owned() + &(1..=nodes / 10).map(used).collect::<String>();
    with_groups(&text, &format!("n{}", nodes / 10), &(0..10).map(group).collect::<String>())
}

/// Packed as densely as an artist would, so that every screen is full.
pub fn in_a_square(mut look: Look) -> Look {
    let side = (look.nodes.len() as f32).sqrt().ceil() as i32;
    let number = |name: &str| name.rsplit(['_', ' ']).next().and_then(|digits| digits.parse::<u32>().ok());
    let mut names: Vec<_> = look.nodes.keys().cloned().collect();
    names.sort_by_key(|name| number(name));
    look.layout = names
        .into_iter()
        .zip(0..)
        .map(|(name, index)| (name, [index % side * 240, index / side * 240]))
        .collect();
    look
}
