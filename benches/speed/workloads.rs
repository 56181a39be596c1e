use std::fmt::Write;

use celgraph::document::Source;
use celgraph::look::{Look, LookFile};

pub fn parse(text: &str) -> Look {
    LookFile::parse(text, Source::File("bench.look.ron".into())).expect("a workload is a valid look").look
}

fn with_surface(nodes: &str, last: &str) -> String {
    format!(
        "Look(version: 1, nodes: {{\n{nodes}\"out\": (kind: \"surface\", inputs: {{\"color\": Wire({last:?}, \"out\")}}),\n}})"
    )
}

/// The peers' workload, five nodes a layer: `c = mix(c, colour, smoothstep(low, high, dot(normal, dir)) * k) + small`.
pub fn layers(nodes: usize) -> String {
    let mut text = "\"normal\": (kind: \"normal\"),\n".to_owned();
    let mut color = "Vec3(0.5, 0.5, 0.5)".to_owned();
    for i in 0..nodes as i32 / 5 {
        let vec3 = |numbers: [i32; 3], over: f64| {
            format!("Vec3{:?}", <(f64, f64, f64)>::from(numbers.map(|x| f64::from(x) / over)))
        };
        let [low, high, k] = [100, 1100, 6000].map(|x| f64::from(x + i) / 1e4);
        let direction = vec3([1000 + i, 8000 - i, 5000 + i], 1e4);
        let tint = vec3([9000 - i, 3000 + i, 2000 + i], 1e4);
        let small = vec3([100 + i, 200 + i, 300 + i], 1e5);
        _ = write!(
            text,
            r#""dot_{i}": (kind: "dot", inputs: {{"a": Wire("normal", "out"), "b": {direction}}}),
"step_{i}": (kind: "smoothstep", inputs: {{"low": Float({low}), "high": Float({high}), "value": Wire("dot_{i}", "out")}}),
"scale_{i}": (kind: "multiply", inputs: {{"a": Wire("step_{i}", "out"), "b": Float({k})}}),
"mix_{i}": (kind: "mix", inputs: {{"a": {color}, "b": {tint}, "t": Wire("scale_{i}", "out")}}),
"add_{i}": (kind: "add", inputs: {{"a": Wire("mix_{i}", "out"), "b": {small}}}),
"#
        );
        color = format!("Wire(\"add_{i}\", \"out\")");
    }
    with_surface(&text, &format!("add_{}", nodes / 5 - 1))
}

/// Another shape: a wide tree of sums over ramps, with names as artists type them.
pub fn ramp_tree(nodes: usize) -> String {
    let mut text = String::new();
    for i in 1..=nodes {
        _ = if 2 * i < nodes {
            let inputs =
                format!(r#""a": Wire("Tone {}", "out"), "b": Wire("Tone {}", "out")"#, 2 * i, 2 * i + 1);
            writeln!(text, r#""Tone {i}": (kind: "add", inputs: {{{inputs}}}),"#)
        } else {
            let stops = format!(r##"Ramp([(0, "#203040", Hard), (0.{i}, "#ffeedd", Soft)])"##);
            writeln!(text, r#""Tone {i}": (kind: "ramp", inputs: {{"stops": {stops}}}),"#)
        };
    }
    with_surface(&text, "Tone 1")
}
