use std::collections::BTreeSet;

use celgraph::look::{Input, Look};
use celgraph::value::Value;

use super::{assert_draws, library, names, showing_it};
use crate::cli::Shell;
use crate::random_graphs::random_look;
use crate::support::parse;

/// By way of text, as between windows.
fn copy(look: &Look, nodes: &BTreeSet<celgraph::document::Name>) -> Look {
    let frames = look.frames.keys().cloned().collect();
    parse(&look.fragment(nodes, &frames, library()).loose_text(library()).unwrap())
}

#[test]
fn a_paste_keeps_every_value_and_never_points_at_the_originals() {
    for seed in 0..60 {
        let (before, mut rng) =
            (random_look(seed, 30).with_defaults(library()), fastrand::Rng::with_seed(seed));
        let picked = before.nodes.keys().filter(|_| rng.bool()).cloned().collect();
        let mut look = before.clone();
        let (copies, _) = look.paste(copy(&before, &picked), [0, 0]);
        assert!(copies.keys().eq(&picked) && look.nodes.len() == before.nodes.len() + picked.len());
        assert!(before.nodes.iter().all(|(name, node)| look.nodes[name] == *node));
        assert_eq!(look.parameters, before.parameters);
        for (node, pin, input) in before.inputs().filter(|(node, ..)| picked.contains(*node)) {
            let pasted = look.input(&copies[node], pin);
            match input {
                Input::Wire(from, output) if picked.contains(from) => {
                    assert_eq!(pasted, Some(&Input::wire(&copies[from], output)))
                }
                Input::Wire(..) => assert!(matches!(pasted, None | Some(Input::Value(_))), "seed {seed}"),
                _ => assert_eq!(pasted, Some(input), "seed {seed}"),
            }
        }
    }
}

#[test]
fn a_parameter_or_a_group_that_means_something_else_there_gets_another_name() {
    let look = |level: f32, step: f32| {
        let fields = format!(
            r#"parameters: {{"Level": (value: Float({level}))}}, layout: {{"it": (10, 20)}},
            frames: {{"box": (title: "Box", at: (0, 0), size: (300, 200))}},
            groups: {{
                "outer": (parameters: {{"x": (value: Float(0))}}, nodes: {{
                    "step": (kind: "inner"),
                    "n": (kind: "add", inputs: {{"a": Param("x"), "b": Wire("step", "out")}}),
                    "out": (kind: "group_output", inputs: {{"value": Wire("n", "out")}})}}),
                "inner": (nodes: {{"out": (kind: "group_output", inputs: {{"value": Float({step})}})}}),
            }},"#
        );
        showing_it(&fields, r#""it": (kind: "outer", inputs: {"x": Param("Level")})"#)
    };
    let (mut here, there) = (look(0.5, 0.25), look(0.125, 0.0625));
    here.paste(copy(&here, &names(["it"])), [0, 0]);
    assert_eq!((here.parameters.len(), here.kinds.len()), (1, 2));

    let (copies, frames) = here.paste(copy(&there, &names(["it"])), [100, 200]);
    assert_eq!((here.layout[&copies["it"]], here.frames[&frames[0]].at), ([110, 220], [100, 200]));
    assert_eq!(here.parameters["Level 2"].value, Value::Float(0.125));
    assert_draws(&here, 0.75);
    here.set_input("shown", "color", Some(Input::wire(&copies["it"], "out")));
    assert_draws(&here, 0.1875);
}

#[test]
fn a_paste_from_a_packed_copy_leaves_the_projects_group_linked() {
    let shell = Shell::with_project();
    let packed = shell.load("game/looks/house.look.ron").packed(library()).unwrap();
    shell.edit("game/looks/house.look.ron", |house| _ = house.paste(copy(&packed, &names(["dim"])), [0, 0]));
    assert!(shell.load("game/looks/house.look.ron").kinds.values().all(|kind| kind.file.is_some()));
}
