//! The frame time of an exported module, beside a shader that was written for the same picture.

use celgraph::compile::{Compiled, Options, compile};
use celgraph::library::Library;
use celgraph::render::{DEFAULT_SAMPLES, LookBuilder, Looks, read_pixels};

use crate::set::{CHARACTERS, Set, assert_alike, frame_time, gpu};
use crate::table::{Goal, row};
use crate::timing::in_turns;
use crate::workloads::{Layer, layers, parse};

const TWO_BANDS: &str = r#"Look(version: 1, nodes: {
    "light": (kind: "LIGHT"),
    "split": (kind: "threshold", inputs: {"value": Wire("light", "out"), "edge": Float(0.2)}),
    "paint": (kind: "mix", inputs: {"a": Vec3(0.04, 0.05, 0.15), "b": Vec3(1, 0.7, 0.4), "t": Wire("split", "out")}),
    "skin": (kind: "surface", inputs: {"color": Wire("paint", "out")}),
    "ink": (kind: "outline_hull", inputs: {"color": Vec3(0.01, 0.01, 0.01), "width": Float(4)}),
})"#;

pub fn run() {
    let bands = |light: &str| format!("let color = two_bands({light}(normalize(in.normal), in.position));");
    let looks = [
        ("two bands and an outline", TWO_BANDS.replace("LIGHT", "n_dot_l"), bands("key_light")),
        ("the same from all lights", TWO_BANDS.replace("LIGHT", "lighting"), bands("all_lights")),
        ("150 nodes", layers(150), Layer::plain_wgsl(150)),
    ];
    let (mut set, builder) = (Set::new(CHARACTERS, 1024), LookBuilder::new(gpu(), DEFAULT_SAMPLES));
    for (name, text, statements) in looks {
        let exported = compile(&parse(&text), Library::builtin(), Options::default()).expect("it compiles");
        let written = Compiled {
            wgsl: include_str!("written.wgsl").replace("// STATEMENTS", &statements),
            ..exported.clone()
        };
        let both: [Looks; 2] = [exported, written].map(|compiled| {
            let look = builder.build(&compiled).expect("it builds");
            let slots = set.costumes(None).into_iter().flat_map(|costume| costume.slots);
            slots.map(|slot| (slot, look.clone())).collect()
        });
        let [ours, theirs] = both.each_ref().map(|looks| {
            set.draw(looks);
            read_pixels(gpu(), &set.target.encoded).expect("it can be read")
        });
        assert_alike(&ours, &theirs);
        let [ours, theirs] = in_turns(21, || both.each_ref().map(|looks| frame_time(|| set.submit(looks))));
        row(format!("A frame of an export: {name}"), ours, "ms").beside(
            "A purpose-written shader",
            theirs,
            Goal::Within(1.05),
        );
    }
}
