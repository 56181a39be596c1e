//! From a graph to WGSL text, and through naga.

use std::path::Path;
use std::process::Command;

use celgraph::compile::{Options, compile};
use celgraph::library::{Library, validate_wgsl};
use serde_json::Value as Json;

use crate::plain::Layers;
use crate::table::{Goal, not_measured, row};
use crate::timing::{fastest, output_of};
use crate::workloads::{layers, parse};

pub fn run(peers: Option<&Path>) {
    for nodes in [20, 100, 1_000, 5_000] {
        let look = parse(&layers(nodes));
        let emit = || compile(&look, Library::builtin(), Options::default()).expect("it compiles");
        let text = row(format!("Graph to WGSL, {nodes} nodes"), fastest(emit), "ms");
        let validated =
            row("With naga's validation", fastest(|| emit().validate().expect("it is valid")), "ms");
        let floor = Layers::source(nodes, 0.0);
        let floor = row(
            "naga alone, on a purpose-written shader",
            fastest(|| validate_wgsl(&floor, false).is_ok()),
            "ms",
        );
        let Some((peer, time)) = peers.map(|command| fastest_peer(command, nodes)) else {
            [text, validated, floor].into_iter().for_each(|row| row.alone());
            continue;
        };
        text.beside(&peer, time, Goal::Faster(10.0));
        validated.beside("The same, unvalidated", time, Goal::Faster(if nodes == 1_000 { 2.0 } else { 1.0 }));
        floor.beside("The same", time, Goal::None);
    }
    if peers.is_none() {
        not_measured("Peers", "`--peers`");
    }
}

fn fastest_peer(command: &Path, nodes: usize) -> (String, f64) {
    let [output, _] = output_of(Command::new(command).arg(nodes.to_string()));
    let rows = serde_json::Deserializer::from_str(&output).into_iter::<Json>().flatten();
    // That one stops short of a complete shader.
    let complete = rows.filter(|row| row["peer"] != "babylon-build-only");
    let times = complete.filter_map(|row| Some((row["peer"].as_str()?.to_owned(), row["min_ms"].as_f64()?)));
    times.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a peer succeeded")
}
