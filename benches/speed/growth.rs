//! Each shape of graph through each interface, at a large size beside a tenth of it.

use celgraph::compile::{Options, compile};
use celgraph::library::Library;
use egui::{Key, Modifiers};

use crate::canvas::open_unwired;
use crate::set::{new_folder, write};
use crate::table::{Goal, row};
use crate::timing::{celgraph, fastest, in_turns, least, time, time_afresh};
use crate::workloads::{chain, fan, in_a_square, layers, nested_groups, parse, ramp_tree, texture_tree};

pub fn run() {
    let shapes = [
        ("Layers", layers as fn(usize) -> String),
        ("A deep chain", chain),
        ("A wide fan", fan),
        ("Groups ten deep", nested_groups),
        ("Textures", texture_tree),
        ("Ramps", ramp_tree),
    ];
    for (shape, make) in shapes {
        let texts = [500, 5_000].map(make);
        let in_library = in_turns(5, || texts.each_ref().map(|text| time_in_library(text)));
        let [small, large] = [0, 1].map(|size| [in_library[size]].into_iter().chain(measure(&texts[size])));
        let what = [
            &format!("**{shape}**, 5,000 nodes: read, compiled and validated"),
            "`export --target godot`",
            "Opened in the editor, with its output unwired",
            "All deleted there, and brought back",
        ];
        for ((what, small), large) in what.into_iter().zip(small).zip(large) {
            // The larger one also falls out of the processor's caches.
            row(what, large, "ms").beside("500 nodes", small, Goal::Within(15.0));
        }
    }
}

fn time_in_library(text: &str) -> f64 {
    fastest(|| {
        compile(&parse(text), Library::builtin(), Options::default())
            .expect("it compiles")
            .validate()
            .expect("it is valid")
    })
}

/// Through the command line and the editor.
fn measure(text: &str) -> [f64; 3] {
    let folder = new_folder();
    write(&folder, "bench.look.ron", text);
    let mut export = celgraph(folder.path(), &["export", "bench.look.ron", "-o", "out", "--target", "godot"]);
    let (look, mut session) = (in_a_square(parse(text)), None);
    let opening = time(|| session = Some(open_unwired(&look)));
    let mut session = session.expect("it was opened");
    session.zoom_to(None);
    let editing = least((0..3).map(|_| {
        session.key(Modifiers::COMMAND, Key::A);
        let deleting = session.key(Modifiers::NONE, Key::Delete);
        assert!(session.editor.look().nodes.is_empty());
        deleting + session.key(Modifiers::COMMAND, Key::Z) + session.frame([])
    }));
    [least((0..3).map(|_| time_afresh(&mut export))), opening, editing]
}
