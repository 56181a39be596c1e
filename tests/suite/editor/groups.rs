//! Groups, code nodes, users' own nodes and variants in the editor.

use std::fs;

use celgraph::look::Input;
use celgraph::value::Value;
use egui::{Event, Key, Modifiers, pos2};
use tempfile::{TempDir, tempdir};

use super::driver::Driver;
use super::gestures::{assert_no_overlap, in_one_step};
use super::{COMMAND, EMPTY_CANVAS, GREEN, RED, has_color, open_text};
use crate::support::TWO_BANDS;

pub const TINT: &str = r##"Group(version: 1, parameters: {"Amount": (value: Float(0.0))}, nodes: {
    "paint": (kind: "mix", inputs: {"a": Color("#0000ff"), "b": Color("#ff0000"), "t": Param("Amount")}),
    "Result": (kind: "group_output", inputs: {"value": Wire("paint", "out")}),
})"##;
pub const USES_TINT: &str = r#"Look(version: 1, nodes: {
    "one": (kind: "tint", inputs: {"Amount": Float(1.0)}),
    "skin": (kind: "surface", inputs: {"color": Wire("one", "Result")}),
})"#;
pub const HOUSE: &str = r##"Look(version: 1, parameters: {"Skin": (value: Color("#ff0000")), "Ink": (value: Color("#0000ff"))}, nodes: {
    "skin": (kind: "surface", inputs: {"color": Param("Skin")}),
    "ink": (kind: "outline_hull", inputs: {"color": Param("Ink"), "width": Float(20.0)}),
})"##;

/// The editor on the last of these files, in the folder that is also the user's.
pub fn open_files(files: &[(&str, &str)]) -> (Driver, TempDir) {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        celgraph::document::save_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    let last = folder.path().join(files[files.len() - 1].0);
    (Driver::open(&[last.to_str().unwrap(), "sphere"], folder.path()), folder)
}

pub fn rename_in_panel(ui: &mut Driver, old: &str, new: &str) {
    ui.right_click(ui.find(old));
    ui.click(old);
    ui.type_and_enter(new);
    ui.key(Key::Escape);
}

#[test]
fn a_group_is_made_entered_nested_and_taken_apart_with_the_same_picture() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let plain = ui.viewport();
    ui.select(&["split", "paint"]);
    in_one_step(&mut ui, |ui| ui.press(COMMAND, Key::G));
    assert!(
        ui.editor.look().nodes.len() == 4
            && ui.source("Group", "Light").unwrap() == "light"
            && ui.viewport() == plain
    );

    ui.double_click(ui.header("Group"));
    assert_no_overlap(&ui);
    ui.select(&["split"]);
    in_one_step(&mut ui, |ui| ui.press(COMMAND, Key::G));
    ui.key(Key::Enter);
    assert!(
        ui.editor.graph().nodes.contains_key("split")
            && ui.editor.look().kinds.len() == 2
            && ui.viewport() == plain
    );

    ui.click("Group");
    ui.press(COMMAND | Modifiers::SHIFT, Key::G);
    ui.press(Modifiers::SHIFT, Key::Enter);
    in_one_step(&mut ui, |ui| ui.press(COMMAND | Modifiers::SHIFT, Key::G));
    assert!(
        ui.editor.look().kinds.is_empty()
            && ui.source("split", "value").unwrap() == "light"
            && ui.viewport() == plain
    );
    assert_no_overlap(&ui);
}

#[test]
fn editing_a_group_updates_every_use_and_its_pins_keep_their_wires() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.select(&["split", "paint"]);
    ui.press(COMMAND, Key::G);
    ui.key(Key::F2);
    ui.type_and_enter("Two tones");
    let first = ui.name("Two tones");
    assert!(!ui.shows("Group_"));
    ui.press(COMMAND, Key::D);
    let second = ui.editor.selected_nodes()[0].clone();
    ui.wire("light", &second, "Light");
    ui.wire(&second, "skin", "color");

    ui.double_click(ui.header(&first));
    ui.click("#ffd9b0");
    ui.type_and_enter("#00ff00");
    assert!(has_color(&ui.viewport(), GREEN));
    let picture = ui.viewport();
    ui.select(&["parameter"]);
    ui.key(Key::F2);
    ui.type_and_enter("Brightness");
    ui.select(&["out"]);
    ui.key(Key::F2);
    ui.type_and_enter("Tone");
    ui.press(Modifiers::SHIFT, Key::Enter);
    assert_eq!(ui.editor.look().input("skin", "color"), Some(&Input::wire(&second, "Tone")));
    assert!(
        [&*first, &*second].iter().all(|node| ui.source(node, "Brightness").unwrap() == "light")
            && ui.viewport() == picture
    );
}

#[test]
fn a_group_cannot_be_put_into_itself() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.select(&["split"]);
    ui.press(COMMAND, Key::G);
    ui.key(Key::F2);
    ui.type_and_enter("Zigzag");
    ui.send(Event::Copy);
    ui.key(Key::Enter);
    let before = ui.editor.look().clone();
    ui.paste_at(EMPTY_CANVAS);
    assert!(ui.shows("cannot contain itself") && *ui.editor.look() == before);
    ui.add_node("Zigzag", EMPTY_CANVAS);
    assert!(ui.editor.graph().nodes.values().all(|node| node.kind != "Zigzag"));

    let (mut ui, _folder) = open_files(&[("groups/tint.group.ron", TINT), ("work.look.ron", USES_TINT)]);
    ui.select(&["one"]);
    ui.send(Event::Copy);
    ui.key(Key::Enter);
    ui.paste_at(EMPTY_CANVAS);
    assert!(
        ui.shows("cannot contain itself")
            && ui.editor.title() == "tint - celgraph"
            && has_color(&ui.viewport(), RED)
    );
}

#[test]
fn a_group_saved_to_the_library_is_added_to_another_look() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let plain = ui.viewport();
    ui.select(&["light", "split", "paint"]);
    ui.press(COMMAND, Key::G);
    ui.right_click(ui.header("Group"));
    ui.click("Save the group to the library…");
    ui.type_and_enter("house_tones");
    ui.press(COMMAND, Key::S);
    let text = fs::read_to_string(folder.path().join("work.look.ron")).unwrap();
    assert!(text.contains("house_tones") && !text.contains("threshold") && ui.viewport() == plain);

    let mut ui = Driver::open(&["sphere"], folder.path());
    ui.press(COMMAND, Key::N);
    ui.drag(ui.input("surface", "color"), pos2(600.0, 300.0));
    ui.type_and_enter("house tones");
    assert!(has_color(&ui.viewport(), 0xffd9b0) && has_color(&ui.viewport(), 0x3a3f6b));
}

#[test]
fn a_library_group_is_edited_live_and_its_renamed_pins_reach_closed_files() {
    let (mut ui, folder) = open_files(&[
        ("groups/tint.group.ron", TINT),
        ("closed.look.ron", USES_TINT),
        ("work.look.ron", USES_TINT),
    ]);
    ui.double_click(ui.header("one"));
    ui.click("#ff0000");
    ui.type_and_enter("#00ff00");
    assert!(ui.editor.title() == "tint* - celgraph" && has_color(&ui.viewport(), GREEN));

    // A rename that is taken back must not strand the open look on the new name.
    rename_in_panel(&mut ui, "Amount", "Mistake");
    ui.press(COMMAND, Key::Z);
    rename_in_panel(&mut ui, "Amount", "Strength");
    ui.select(&["Result"]);
    ui.key(Key::F2);
    ui.type_and_enter("Colour");
    ui.press(COMMAND, Key::S);
    assert!(!fs::read_to_string(folder.path().join("groups/tint.group.ron")).unwrap().contains("Mistake"));
    ui.click("work");
    assert_eq!(ui.editor.look().input("one", "Strength"), Some(&Value::Float(1.0).into()));

    let mut ui =
        Driver::open(&[folder.path().join("closed.look.ron").to_str().unwrap(), "sphere"], folder.path());
    assert!(has_color(&ui.viewport(), GREEN) && ui.editor.hot_swap().problems().is_empty());
    assert_eq!(ui.editor.look().input("skin", "color"), Some(&Input::wire("one", "Colour")));
}

#[test]
fn closing_a_group_unsaved_puts_its_users_back() {
    let (mut ui, _folder) = open_files(&[("groups/tint.group.ron", TINT), ("work.look.ron", USES_TINT)]);
    ui.double_click(ui.header("one"));
    ui.click("#ff0000");
    ui.type_and_enter("#00ff00");
    rename_in_panel(&mut ui, "Amount", "Strength");
    ui.press(COMMAND, Key::W);
    ui.click("Discard");
    assert!(has_color(&ui.viewport(), RED) && ui.editor.look().input("one", "Amount").is_some());
}

#[test]
fn a_problem_inside_a_group_leads_to_its_node() {
    let broken = USES_TINT.strip_suffix("})").unwrap().to_owned()
        + "}, groups: {\"tint\": "
        + &TINT.replace("Group(version: 1, ", "(").replace("\"mix\"", "\"mixx\"")
        + "})";
    let (mut ui, _folder) = open_text(&broken);
    let problem = format!("⚠ {}", ui.editor.hot_swap().problems()[0]);
    ui.click(&problem);
    assert!(ui.editor.graph().is_group && ui.editor.selected_nodes() == ["paint"]);
}

#[test]
fn a_code_node_takes_its_pins_from_its_text_and_marks_the_wrong_line() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.drag(ui.input("skin", "emission"), pos2(600.0, 120.0));
    ui.type_and_enter("custom function");
    let retype = |ui: &mut Driver, text: &str| {
        ui.click_at(ui.find("1") + egui::vec2(500.0, 0.0));
        ui.press(COMMAND, Key::A);
        ui.send(Event::Paste(text.into()));
        ui.settle();
    };
    retype(&mut ui, "fn paint(level: f32) -> vec3f {\n    return vec3f(0, level, 0);\n}");
    ui.wire("code", "skin", "color");
    ui.drag(ui.input("skin", "emission"), EMPTY_CANVAS);
    ui.wire("split", "code", "level");
    assert!(has_color(&ui.viewport(), GREEN));

    retype(&mut ui, "fn paint(lit: f32) -> vec3f {\n    return vec3f(lot, 0, 0);\n}");
    let line = egui::Rect::from_x_y_ranges(
        ui.editor.canvas_rect().x_range(),
        egui::Rangef::point(ui.find("2").y).expand(4.0),
    );
    assert!(ui.texts_in(line).iter().any(|text| text.contains("`lot`")) && has_color(&ui.viewport(), GREEN));
    retype(&mut ui, "fn paint(lit: f32) -> vec3f {\n    return vec3f(lit, 0, 0);\n}");
    assert!(ui.source("code", "lit").unwrap() == "split" && has_color(&ui.viewport(), RED));
}

#[test]
fn a_users_node_file_reloads_when_it_is_saved() {
    let node = |color: &str| {
        format!(
            "//! @title Flat\n\n/// One colour.\nfn node_flat() -> vec3f {{\n    return vec3f({color});\n}}\n"
        )
    };
    let (mut ui, folder) = open_text(TWO_BANDS);
    let path = folder.path().join("nodes/flat.wgsl");
    celgraph::document::save_atomically(&path, node("1, 0, 0").as_bytes()).unwrap();
    ui.wait_for(|ui| {
        ui.add_node("flat", EMPTY_CANVAS);
        let is_found = ui.editor.look().kinds.contains_key("flat");
        if !is_found {
            ui.key(Key::Escape);
            ui.press(COMMAND, Key::Z);
        }
        is_found
    });
    ui.wire("flat", "skin", "color");
    assert!(has_color(&ui.viewport(), RED));
    fs::write(&path, node("0, 1, oops")).unwrap();
    ui.wait_for(|ui| ui.shows("flat.wgsl:5"));
    fs::write(&path, node("0, 1, 0")).unwrap();
    ui.wait_for(|ui| has_color(&ui.viewport(), GREEN) && !ui.shows("flat.wgsl"));
}

#[test]
fn a_variant_stores_its_overrides_marks_them_and_follows_its_parent() {
    let (mut ui, folder) = open_files(&[("presets/house.look.ron", HOUSE)]);
    ui.run("new variant");
    assert!(ui.shows("A variant of “house”") && !ui.shows("↺"));
    for (old, new) in [("#ff0000", "#00ff00"), ("#0000ff", "#ffff00")] {
        ui.click(old);
        ui.type_and_enter(new);
    }
    in_one_step(&mut ui, |ui| ui.click("↺"));
    assert!(has_color(&ui.viewport(), GREEN) && has_color(&ui.viewport(), 0x0000ff));
    ui.select(&["ink"]);
    ui.key(Key::Delete);
    assert!(ui.shows("takes its graph from its parent") && ui.editor.look().nodes.len() == 2);
    ui.press(COMMAND, Key::S);
    ui.type_and_enter("hero");
    let text = fs::read_to_string(folder.path().join("presets/hero.look.ron")).unwrap();
    assert!(
        text.contains("house.look.ron")
            && text.contains("#00ff00")
            && !text.contains("Ink")
            && !text.contains("nodes"),
        "{text}"
    );

    ui.click("Edit the parent");
    ui.click("#0000ff");
    ui.type_and_enter("#ff00ff");
    rename_in_panel(&mut ui, "Skin", "Body");
    assert!(has_color(&ui.viewport(), GREEN) && has_color(&ui.viewport(), 0xff00ff));
    ui.press(COMMAND, Key::Z);
    assert!(has_color(&ui.viewport(), GREEN) && ui.editor.hot_swap().problems().is_empty());
}

#[test]
fn a_projects_presets_colours_and_exports_are_at_hand() {
    let project = r##"Project(version: 1, presets: ["looks"], colors: {"Lime": "#00ff00"}, exports: [(target: "wgsl", folder: "out")])"##;
    let (mut ui, folder) =
        open_files(&[("game/celgraph.ron", project), ("game/looks/house.look.ron", HOUSE)]);
    assert!(ui.shows("PROJECT"));
    ui.right_click(ui.find("Skin"));
    ui.click("Use the project's “Lime”");
    assert!(ui.shows("Skin = Lime") && has_color(&ui.viewport(), GREEN));
    ui.press(COMMAND, Key::S);
    fs::write(folder.path().join("game/celgraph.ron"), project.replace("#00ff00", "#ffff00")).unwrap();
    ui.wait_for(|ui| has_color(&ui.viewport(), 0xffff00));
    ui.run("export the project");
    assert!(celgraph::document::files_below(&folder.path().join("game/out"), "house.wgsl").next().is_some());
}

#[test]
fn a_look_saved_for_sharing_opens_where_its_groups_are_not() {
    let (mut ui, _folder) = open_files(&[("groups/tint.group.ron", TINT), ("work.look.ron", USES_TINT)]);
    let elsewhere = tempdir().unwrap();
    ui.run("sharing");
    ui.save_as(&elsewhere.path().join("gift"));
    let mut ui =
        Driver::open(&[elsewhere.path().join("gift.look.ron").to_str().unwrap(), "sphere"], elsewhere.path());
    assert!(has_color(&ui.viewport(), RED));
}

#[test]
fn undoing_a_groups_move_to_the_library_works_after_its_pins_were_renamed_there() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let plain = ui.viewport();
    ui.select(&["split", "paint"]);
    ui.press(COMMAND, Key::G);
    ui.run("group to the library");
    ui.type_and_enter("tones");
    ui.double_click(ui.header("tones"));
    rename_in_panel(&mut ui, "Light", "Level");
    ui.press(Modifiers::SHIFT, Key::Enter);
    ui.press(COMMAND, Key::Z);
    assert!(
        ui.editor.title().starts_with("work")
            && ui.editor.hot_swap().problems().is_empty()
            && ui.viewport() == plain
    );
}
