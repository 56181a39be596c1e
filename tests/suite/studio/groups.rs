use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use celgraph::compile::{Live, Options, Survey, compile};
use celgraph::document::Name;
use celgraph::look::{Input, Kind, Look};
use celgraph::scene::Scene;
use celgraph::value::{Type, Value};
use fastrand::Rng;

use super::{assert_draws, assert_has, library, names, refusal, showing_it};
use crate::cli::Shell;
use crate::nodes::graph;
use crate::random_graphs::random_look;
use crate::support::{compiled, model, parse, preset, render};

pub fn group(look: &mut Look, nodes: &BTreeSet<Name>, id: &str) -> Option<Name> {
    let survey = Survey::of(look, library());
    look.make_group(nodes, &id.into(), library(), |node, pin| {
        survey.output_type(node, pin).unwrap_or(Type::Float)
    })
}

/// The look after three groups of random nodes, which nest; that saved and read; and that ungrouped.
fn regrouped(look: &Look, seed: u64) -> [Look; 3] {
    let (mut grouped, mut rng) = (look.clone(), Rng::with_seed(seed));
    for id in ["first", "second", "third"] {
        let picked = grouped.nodes.keys().filter(|_| rng.bool()).cloned().collect();
        group(&mut grouped, &picked, id);
    }
    let read = parse(&grouped.loose_text(library()).unwrap());
    let mut flat = read.clone();
    let instance = |look: &Look| {
        look.nodes.iter().find(|(_, node)| look.kinds.contains_key(&node.kind)).map(|(name, _)| name.clone())
    };
    while let Some(name) = instance(&flat) {
        flat.ungroup(&name, library());
    }
    [grouped, read, flat]
}

#[test]
fn grouping_and_ungrouping_draw_the_same_pixels() {
    let (sphere, scene) = (model("sphere"), Scene::default());
    let presets = ["classic_cel", "cartoon_metal", "toon_fire", "manga_screentone"].map(preset);
    let mut shaded = 0;
    for (look, seed) in (0..12).map(|seed| random_look(seed, 12)).chain(presets).zip(0..) {
        let before = render(&look, &sphere, &scene, [32, 32], 1);
        shaded += usize::from(before.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 2);
        let [_, read, flat] = regrouped(&look, seed);
        assert!(!read.kinds.is_empty());
        for after in [read, flat] {
            assert!(render(&after, &sphere, &scene, [32, 32], 1) == before, "seed {seed}");
        }
    }
    assert!(shaded >= 6, "{shaded}");
}

/// Each statement without the names of nodes, which grouping changes, in no order.
fn statements(look: &Look) -> Vec<String> {
    let compiled = compiled(look);
    let is_named = |word: &str| {
        ["n_", "look_subgraph", "interpolated", "host_buffer"].iter().any(|start| word.starts_with(start))
    };
    let plain = |(range, _)| {
        let words = compiled.wgsl.get(range).map_or("", |text: &str| text).split([' ', '(', ')', ',', '.']);
        words
            .filter(|word| !is_named(word))
            .filter_map(|word| word.split("_with_").next())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut statements: Vec<String> = compiled.source_map.statements().map(plain).collect();
    statements.sort();
    statements
}

#[test]
fn grouping_and_ungrouping_keep_every_call_and_value() {
    for seed in 0..120 {
        let (mut look, mut rng) = (random_look(seed, 40), Rng::with_seed(seed));
        for node in look.nodes.values_mut().filter(|node| node.kind != "surface") {
            node.is_bypassed = seed % 2 == 1 && rng.u8(..6) == 0;
        }
        let expected = statements(&look);
        for (after, step) in regrouped(&look, seed).iter().zip(["grouped", "read", "ungrouped"]) {
            assert_eq!(statements(after), expected, "seed {seed}, {step}");
        }
    }
}

#[test]
fn a_group_has_a_pin_for_each_wire_and_an_edit_reaches_every_use() {
    let mut look = graph(
        "base: number value=0.125; twice: add a=@base b=@base; more: add a=@twice b=0.25; surface color=@more",
    );
    assert_eq!(group(&mut look, &names(["surface"]), "none"), None);
    let first = group(&mut look, &names(["twice", "more", "surface"]), "lift").unwrap();
    let mut inner = look.kinds["lift"].group().unwrap().clone();
    assert!(inner.parameters.keys().eq(["Base"]) && inner.outputs() == ["out"]);

    let second =
        look.add_node(celgraph::look::Node::new("lift", [("Base", Input::wire(&first, "out"))]), [0, 0]);
    look.set_input("surface", "color", Some(Input::wire(&second, "out")));
    assert_draws(&look, 2.0 * (2.0 * 0.125 + 0.25) + 0.25);
    inner.set_input("more", "b", Some(Value::Float(0.0).into()));
    look.kinds.insert("lift".into(), Kind::own_group(inner));
    assert_draws(&look, 4.0 * 0.125);
}

/// Each of `depth` groups passes its pin through `uses` of the next one in a row. The last adds `step`.
fn nested(depth: usize, uses: usize, name: &str, step: f32) -> Look {
    let mut groups = String::new();
    for level in 1..=depth {
        let (mut nodes, mut input) = (String::new(), r#"Param("x")"#.to_owned());
        for index in 0..if level < depth { uses } else { 1 } {
            nodes += &match level < depth {
                true => format!(r#""{name}{index}": (kind: "g{}", inputs: {{"x": {input}}}),"#, level + 1),
                false => format!(
                    r#""{name}{index}": (kind: "add", inputs: {{"a": {input}, "b": Float({step})}}),"#
                ),
            };
            input = format!(r#"Wire("{name}{index}", "out")"#);
        }
        groups += &format!(
            r#""g{level}": (parameters: {{"x": (value: Float(0))}},
            nodes: {{{nodes} "out": (kind: "group_output", inputs: {{"value": {input}}})}}),"#
        );
    }
    showing_it(&format!("groups: {{{groups}}},"), r#""it": (kind: "g1")"#)
}

#[test]
fn groups_nest_32_deep() {
    assert_draws(&nested(6, 2, "n", 1.0 / 64.0), 32.0 / 64.0);
    assert_draws(&nested(32, 1, "n", 0.25), 0.25);
    for depth in [33, 3_000] {
        assert_has(&refusal(&nested(depth, 1, "n", 0.25)), "node \"it\": groups go at most 32 deep");
    }
}

#[test]
fn a_look_may_come_to_250_000_nodes() {
    let idle = |kind: &str, count: usize| {
        (0..count).map(|index| format!(r#""{kind}{index}": (kind: "{kind}"),"#)).collect::<String>()
    };
    // With its 249 uses of 1 + 999 nodes, `it` and the surface, it has room for 998 more.
    let look = |more: usize| {
        let nodes = idle("g", 249) + &idle("number", more);
        showing_it(
            &format!(r#"groups: {{"g": (nodes: {{{}}})}},"#, idle("number", 999)),
            &(nodes + r#""it": (kind: "number")"#),
        )
    };
    assert_has(&compiled(&look(998)).wgsl, "n_it");
    assert_has(&refusal(&look(999)), "limit of 250000 nodes");
}

#[test]
fn a_small_file_that_would_expand_hugely_is_refused_at_once() {
    let cases =
        [(nested(32, 8, "n", 0.0), "250000 nodes"), (nested(16, 2, &"n".repeat(2_000), 0.0), "512 MiB")];
    for (look, expected) in cases {
        let start = Instant::now();
        assert_has(&refusal(&look), expected);
        assert!(start.elapsed() < Duration::from_secs(2));
    }
}

#[test]
fn a_group_cannot_contain_itself() {
    let groups = r#"groups: {"a": (nodes: {"x": (kind: "b")}), "b": (nodes: {"y": (kind: "a")})},"#;
    let expected = r#"node "it": a group cannot contain itself: "a" -> "b" -> "a""#;
    assert_has(&refusal(&showing_it(groups, r#""it": (kind: "a")"#)), expected);

    let shell = Shell::with_project();
    shell.replace("game/groups/dim.group.ron", "\"halve\"", "\"dim\"");
    let messages = shell.run("check game", 1);
    assert_has(&messages, r#"dim.group.ron:8: node "half": a group cannot contain itself"#);
    assert_has(&messages, r#"house.look.ron:8: node "dim": a group cannot contain itself"#);
}

#[test]
fn a_mistake_in_or_around_a_group_is_reported_on_its_line() {
    let text = r#"Look(version: 1,
        groups: {"g": (parameters: {"Size": (value: Float(1))}, nodes: {
            "n": (kind: "add", inputs: {"a": Param("Size")}),
            "out": (kind: "group_output", inputs: {"value": Wire("n", "out")})})},
        nodes: {"it": (kind: "g", inputs: {"Size": Float(2)}),
            "skin": (kind: "surface", inputs: {"color": Wire("it", "out")})})"#;
    let cases = [
        (r#""a":"#, r#""c":"#, r#":3: node "it › n", pin "c": add has no such input"#),
        (
            r#"Param("Size")"#,
            r#"Param("Sise")"#,
            r#":3: node "it › n", pin "a": the group has no parameter "Sise"; did"#,
        ),
        (
            r#""Size": Float"#,
            r#""Sise": Float"#,
            r#":5: node "it", pin "Sise": the group has no such input; did"#,
        ),
        ("Float(2)", "Texture()", r#":5: node "it", pin "Size": it takes a number, not a texture"#),
        (r#""it", "out""#, r#""it", "n""#, r#":6: node "skin", pin "color": node "it" has no output "n""#),
        ("Float(2)", r#"Wire("it", "out")"#, "closes a cycle"),
        ("value: Float(1)", r#"shared: "Ink""#, r#":2: parameter "g › Size": it takes "Ink" from a project"#),
    ];
    let shell = Shell::new();
    for (good, bad, expected) in cases {
        shell.write("a.look.ron", &text.replace(good, bad));
        assert_has(&shell.run("check a.look.ron", 1), expected);
    }
}

#[test]
fn ungrouping_takes_former_names_defaults_and_a_bypass_into_account() {
    let groups = r#"groups: {"g": (
        parameters: {"New": (value: Float(0), was: ["Old"]), "Step": (value: Float(0.25))},
        nodes: {
            "step": (kind: "parameter", inputs: {"value": Param("Step")}),
            "n": (kind: "add", inputs: {"a": Param("New"), "b": Wire("step", "out")}),
            "sum": (kind: "group_output", was: ["out"], inputs: {"value": Wire("n", "out")}),
        })},"#;
    for (bypassed, expected) in [(false, 0.75), (true, 0.5)] {
        let nodes = format!(
            r#""x": (kind: "number"), "it": (kind: "g", bypassed: {bypassed}, inputs: {{"Old": Wire("x", "out")}})"#
        );
        let mut look = showing_it(groups, &nodes);
        assert_draws(&look, expected);
        assert_eq!(look.ungroup(&"it".into(), library()), ["n"]);
        assert_draws(&look, expected);
    }
}

#[test]
fn a_renamed_pin_keeps_working_in_files_that_were_not_open() {
    let shell = Shell::with_project();
    for (old, new) in [("Gain", "Amount"), ("Amount", "Level")] {
        shell.edit("game/groups/dim.group.ron", |group| {
            group.redefine_parameter(&old.into(), &new.into(), group.parameters[old].clone());
            group.rename_node(&group.outputs()[0].clone(), &new.to_lowercase().into());
        });
        assert_draws(&shell.load("game/looks/cast/hero.look.ron"), [0.75, 0.0, 1.0]);
    }
    let mut house = shell.load("game/looks/house.look.ron");
    house.follow_pins(None);
    assert_eq!(house.input("dim", "Level"), Some(&Input::Parameter("Strength".into())));
    assert_eq!(house.input("skin", "color"), Some(&Input::wire("dim", "level")));
}

#[test]
fn a_group_inside_a_groups_file_is_private_to_it_even_after_ungrouping() {
    let shell = Shell::with_project();
    shell.edit("game/groups/dim.group.ron", |dim| _ = group(dim, &names(["sum"]), "inner"));
    shell.edit("game/looks/house.look.ron", |house| {
        house.kinds.insert("inner".into(), Kind::own_group(Look { is_group: true, ..Look::default() }));
        house.nodes.insert("second".into(), house.nodes["dim"].clone());
        house.ungroup(&"dim".into(), library());
    });
    assert_draws(&shell.load("game/looks/house.look.ron"), [0.25, 0.0, 1.0]);

    shell.replace("game/groups/dim.group.ron", "multiply_add", "multiply");
    shell.replace("game/groups/dim.group.ron", "\"c\": Wire", "// \"c\": Wire");
    let mut house = shell.load("game/looks/house.look.ron");
    house.set_input("skin", "color", Some(Input::wire("second", "out")));
    assert_draws(&house, [0.25, 0.0, 0.0]);
}

#[test]
fn a_touched_value_is_live_wherever_a_group_takes_it() {
    let groups = r#"groups: {"g": (parameters: {"x": (value: Float(0))}, nodes: {
        "n": (kind: "add", inputs: {"a": Param("x"), "b": Float(0.5)}),
        "out": (kind: "group_output", inputs: {"value": Wire("n", "out")})})},"#;
    let look = showing_it(groups, r#""it": (kind: "g", inputs: {"x": Float(0.25)})"#);
    for (node, pin, expected) in [("it", "x", 0.25), ("n", "b", 0.5)] {
        let options = Options { live: Live::Pins(&[(node.into(), pin.into())]), ..Options::default() };
        let uniforms = compile(&look, library(), options).unwrap().uniforms;
        assert!(uniforms.members.iter().map(|member| uniforms.numbers_of(member)).eq([[expected]]));
    }
}
