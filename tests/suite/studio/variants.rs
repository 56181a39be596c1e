use celgraph::document::Source;
use celgraph::look::{Cull, Look, Overrides, Shelf};
use celgraph::value::Value;

use super::{assert_draws, assert_has};
use crate::cli::Shell;

const HOUSE: &str = "game/looks/house.look.ron";
const HERO: &str = "game/looks/cast/hero.look.ron";

#[test]
fn a_variant_stores_only_its_overrides() {
    let shell = Shell::with_project();
    let mut look = Look::variant_of(shell.path(HOUSE));
    Shelf::default().link(&mut look, Some(&Source::File(shell.path(HERO))));
    let parameters = [("Strength".into(), Value::Float(2.0).into())].into();
    let none = look.set_overrides(Overrides { parameters, state: None });
    shell.save(&look, HERO);
    let expected = "Look(\n    version: 1,\n    parent: \"../house.look.ron\",\n    parameters: {\n        \
        \"Strength\": (value: Float(2.0)),\n    },\n)\n";
    assert_eq!(shell.read(HERO), expected);
    assert_draws(&shell.load(HERO), [1.0, 0.0, 1.0]);
    look.set_overrides(none);
    assert_draws(&look, [0.25, 0.0, 1.0]);
}

#[test]
fn a_parent_keeps_its_preset_name_only_where_that_finds_it() {
    let shell = Shell::with_project();
    shell.edit(HERO, |_| {});
    assert_has(&shell.read(HERO), "parent: \"house\",");
    shell.save(&shell.load(HERO), "away.look.ron");
    assert_has(&shell.read("away.look.ron"), "parent: \"game/looks/house.look.ron\",");
    assert_draws(&shell.load("away.look.ron"), [0.75, 0.0, 1.0]);
}

#[test]
fn an_edit_of_the_parent_reaches_every_generation_apart_from_their_overrides() {
    let shell = Shell::with_project();
    shell.write("game/looks/child.look.ron", r#"Look(version: 1, parent: "cast/hero.look.ron")"#);
    shell.replace(HOUSE, "shared: \"Ink\"", "value: Color(\"#00ff00\")");
    shell.replace(HOUSE, "Float(0.5)", "Float(0.1)");
    shell.replace(HOUSE, "version: 1,", "version: 1, state: (cull: None),");
    let child = shell.load("game/looks/child.look.ron");
    assert_draws(&child, [0.0, 0.75, 1.0]);
    assert_eq!(child.state.cull, Cull::None);

    shell.replace(HERO, "version: 1,", "version: 1, state: (order: 2),");
    let state = shell.load("game/looks/child.look.ron").state;
    assert_eq!((state.cull, state.order), (Cull::Back, 2));
}

#[test]
fn a_faulty_variant_says_why_and_where() {
    let cases = [
        (
            HERO,
            "\"house\"",
            "\"huose\"",
            "hero.look.ron:3: its parent cannot be used: there is no file or preset \"huose\"; did",
        ),
        (HERO, "\"house\"", "\"hero\"", "inherits from it"),
        (
            HERO,
            "\"house\"",
            "house",
            "hero.look.ron:3: write the parent's path or preset name in double quotes",
        ),
        (HERO, "\"house\"", "\"../../groups/dim.group.ron\"", "hero.look.ron:3: its parent is a group"),
        (
            HERO,
            "Strength",
            "Strenth",
            "hero.look.ron:5: parameter \"Strenth\": the parent has no parameter \"Strenth\"; did",
        ),
        (
            HERO,
            "Float(1.5)",
            "Texture()",
            "hero.look.ron:5: parameter \"Strength\": the parent takes a number",
        ),
        (
            HERO,
            "version: 1,",
            "version: 1, nodes: {\"n\": (kind: \"add\")},",
            "hero.look.ron:3: a variant has its parent's nodes",
        ),
        (HOUSE, "\"surface\"", "\"surfase\"", "house.look.ron:9: node \"skin\": unknown kind"),
        (HOUSE, super::HOUSE, "Look(version: 1, parent: \"hero\")", "inherits from it"),
    ];
    for (file, good, bad, expected) in cases {
        let shell = Shell::with_project();
        shell.replace(file, good, bad);
        assert_has(&shell.run(&format!("check {HERO}"), 1), expected);
    }
}

#[test]
fn a_look_has_at_most_32_ancestors() {
    let shell = Shell::new();
    for index in 1..=33 {
        let parent = if index == 1 { "a".into() } else { (index - 1).to_string() };
        shell
            .write(&format!("{index}.look.ron"), &format!("Look(version: 1, parent: \"{parent}.look.ron\")"));
    }
    shell.run("check 32.look.ron", 0);
    let message = shell.run("check 33.look.ron", 1);
    assert!(message.contains("at most 32 deep") && message.len() < 300, "{message}");
}

#[test]
fn a_renamed_parameter_keeps_working_in_variants_scenes_and_on_the_command_line() {
    let shell = Shell::with_project();
    let material = crate::support::model("sphere").parts[0].material.name.clone();
    shell.write(
        "game/set.scene.ron",
        &format!(
            r#"Scene(version: 1, look: "house", models: {{"ball": (file: "sphere",
            materials: {{"{material}": (values: {{"Strength": Float(2.0)}})}})}})"#
        ),
    );
    shell.edit(HOUSE, |house| {
        house.redefine_parameter(&"Strength".into(), &"Power".into(), house.parameters["Strength"].clone())
    });
    shell.run("check game", 0);
    assert_draws(&shell.load(HERO), [0.75, 0.0, 1.0]);
    for line in ["game/set.scene.ron", &format!("{HERO} --model sphere --set Strength=2")] {
        assert_eq!(shell.picture(&format!("{line} --size 9x9")).get_pixel(4, 4).0, [255, 0, 255, 255]);
    }
    shell.edit(HERO, |_| {});
    assert_has(&shell.read(HERO), "\"Power\": (value: Float(1.5))");
}

#[test]
fn a_projects_colours_and_ramps_reach_looks_groups_and_variants() {
    let shell = Shell::with_project();
    shell.replace("game/celgraph.ron", "\"#ff0000\"", "\"#ffff00\", \"Leaf\": \"#00ff00\"");
    assert_draws(&shell.load(HOUSE), [0.25, 0.25, 1.0]);
    shell.replace(HERO, "\"Strength\":", "\"Tint\": (shared: \"Leaf\"), \"Strength\":");
    assert_draws(&shell.load(HERO), [0.0, 0.75, 1.0]);
    shell.replace(HOUSE, "\"Base\": Param(\"Tint\"),", "");
    shell.replace("game/groups/dim.group.ron", "value: Color(\"#ffffff\")", "shared: \"Leaf\"");
    assert_draws(&shell.load(HOUSE), [0.0, 0.25, 1.0]);

    let banded = r#"Look(version: 1, parameters: {"Tones": (shared: "Skin")}, nodes: {
        "ramp": (kind: "ramp", inputs: {"stops": Param("Tones")}),
        "skin": (kind: "surface", inputs: {"color": Wire("ramp", "out")})})"#;
    shell.write("game/banded.look.ron", banded);
    assert_draws(&shell.load("game/banded.look.ron"), [0.0, 1.0, 0.0]);
    shell.write("banded.look.ron", banded);
    assert_has(
        &shell.run("check banded.look.ron", 1),
        ":1: parameter \"Tones\": it takes \"Skin\" from a project",
    );
}

#[test]
fn a_look_that_is_saved_outside_its_project_takes_along_what_it_had_from_there() {
    let shell = Shell::with_project();
    shell.save(&shell.load(HOUSE), "away.look.ron");
    assert_draws(&shell.load("away.look.ron"), [0.25, 0.0, 1.0]);
}
