mod baking;
mod driver;
mod faults;
mod files;
mod gestures;
mod groups;
mod insights;
mod own_looks;
mod panels;
mod puppets;
mod scenes;

use std::fs;

use celgraph::editor::Side;
use celgraph::look::Input;
use celgraph::value::{Blending, Value};
use egui::{Key, Modifiers, PointerButton, pos2, vec2};
use tempfile::{TempDir, tempdir};

use crate::support::{BUILTIN_PRESETS, TWO_BANDS, rgb};
use driver::Driver;

const COMMAND: Modifiers = Modifiers::COMMAND;
const EMPTY_CANVAS: egui::Pos2 = pos2(300.0, 110.0);

/// The editor on a file with this text, and the sphere.
fn open_text(text: &str) -> (Driver, TempDir) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("work.look.ron");
    fs::write(&path, text).unwrap();
    (Driver::open(&[path.to_str().unwrap(), "sphere"], folder.path()), folder)
}

const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;

fn has_color(picture: &image::RgbaImage, hex: u32) -> bool {
    picture.pixels().filter(|pixel| pixel.0 == rgb(hex)).count() > 200
}

#[test]
fn wire_a_look_see_each_change_save_it_restart_and_export() {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&["torus"], folder.path());
    ui.press(COMMAND, Key::N);
    let places = [
        ("ndotl", 180, 60),
        ("threshold", 180, 200),
        ("lightmap ch", 180, 380),
        ("fresnel", 180, 560),
        ("ramp", 420, 60),
        ("face thr", 420, 330),
        ("multiply", 660, 60),
    ];
    for (search, x, y) in places {
        ui.add_node(search, pos2(x as f32 + 20.0, y as f32));
    }

    let mut last = ui.viewport();
    let mut step = |ui: &mut Driver, what: &str| {
        let picture = ui.viewport();
        assert!(picture != last && ui.editor.hot_swap().problems().is_empty(), "{what} changed nothing");
        last = picture;
    };
    ui.wire("n_dot_l", "surface", "color");
    step(&mut ui, "N dot L");
    ui.wire("n_dot_l", "threshold", "value");
    ui.wire("threshold", "surface", "color");
    step(&mut ui, "the threshold");
    ui.wire("n_dot_l", "ramp", "value");
    ui.wire("ramp", "multiply", "a");
    ui.wire("multiply", "surface", "color");
    step(&mut ui, "the ramp");
    assert!([0x5b4b8a, 0xc77d9b, 0xffe3c2].iter().all(|&hex| has_color(&ui.viewport(), hex)));
    ui.wire("lightmap_channel", "multiply", "b");
    step(&mut ui, "the empty lightmap");
    ui.click_at(ui.input("lightmap_channel", "uv") + vec2(130.0, -48.0));
    ui.click("Sample: cloth_lightmap.png");
    ui.press(Modifiers::NONE, Key::Escape);
    step(&mut ui, "the lightmap's image");
    ui.wire("fresnel_edge", "surface", "emission");
    step(&mut ui, "the fresnel edge");
    ui.click("No image");
    ui.click("Sample: face_map.png");
    ui.press(Modifiers::NONE, Key::Escape);
    ui.wire("face_threshold", "fresnel_edge", "mask");
    step(&mut ui, "the face threshold");
    ui.add_node("outline", pos2(680.0, 620.0));
    step(&mut ui, "the outline");

    ui.click("Save as preset…");
    ui.type_and_enter("my look");
    assert_eq!(ui.editor.title(), "my look - celgraph");
    let layout = ui.editor.look().layout.clone();

    let mut ui = Driver::open(&["torus"], folder.path());
    ui.click("my look");
    assert!(ui.viewport() == last && ui.editor.look().layout == layout);

    ui.click("Export…");
    ui.click("WebGPU (WGSL)");
    ui.press(Modifiers::NONE, Key::Slash);
    ui.press(COMMAND, Key::A);
    ui.type_and_enter(folder.path().to_str().unwrap());
    ui.click("Export");
    assert!(ui.shows("Exported "));
    assert!(fs::read_to_string(folder.path().join("my look.wgsl")).unwrap().contains("node_face_threshold"));
}

#[test]
fn a_target_marks_what_it_cannot_do_is_remembered_and_follows_each_save() {
    let folder = tempfile::tempdir().unwrap();
    let (game, mut ui) = (folder.path().join("game"), Driver::open(&["post_edges", "cube"], folder.path()));
    fs::create_dir(&game).unwrap();
    ui.click("Export…");
    ui.click("Godot 4");
    ui.press(Modifiers::NONE, Key::Slash);
    ui.press(COMMAND, Key::A);
    ui.type_and_enter(game.to_str().unwrap());
    ui.click("Export");
    assert!(ui.shows("The look was not exported") && game.read_dir().unwrap().count() == 0);
    ui.press(Modifiers::NONE, Key::Escape);
    assert!(
        !ui.shows("The look was not exported") && ui.shows("the Godot 4 export cannot do screen effects")
    );

    // The saved folder is relative, so that it holds on another desk.
    let path = folder.path().join("looks/edges.look.ron");
    fs::create_dir(path.parent().unwrap()).unwrap();
    ui.run("save look as");
    ui.save_as(&path);
    assert!(ui.shows("Saved, but not exported"));
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(r#"(target: "godot", folder: "../game")"#), "{text}");

    fs::write(&path, text.replace(r#""../game""#, r#""../game", leave_out: true"#)).unwrap();
    let mut ui = Driver::open(&[path.to_str().unwrap(), "cube"], folder.path());
    assert!(!ui.shows("cannot do"));
    ui.press(COMMAND, Key::S);
    assert!(ui.shows("Ctrl+E starts exporting") && game.read_dir().unwrap().count() == 0);
    ui.press(COMMAND, Key::E);
    assert!(ui.shows("parts left out"));
    let manifest = || fs::read_to_string(game.join("edges.godot.json")).unwrap();
    let before = manifest();
    ui.click("#cbb4dc");
    ui.type_and_enter("102030");
    assert!(manifest() == before);
    ui.press(COMMAND, Key::S);
    assert!(ui.shows(", and exported") && manifest() != before);
}

#[test]
fn a_node_added_in_a_crowd_stays_near_the_pointer() {
    let each = |line: fn(i32) -> String| (0..40).map(line).collect::<String>();
    let nodes = each(|index| format!(r#""n{index}": (kind: "add"),"#));
    let layout = each(|index| format!(r#""n{index}": (0, {}),"#, 110 * index - 2200));
    let (mut ui, _folder) = open_text(&format!(
        r#"Look(version: 1, nodes: {{{nodes} "out": (kind: "surface")}}, layout: {{{layout} "out": (300, 0)}})"#
    ));
    let pointer = ui.editor.node_rect("n20").unwrap().center();
    ui.send(egui::Event::PointerMoved(pointer));
    ui.press(Modifiers::NONE, Key::Space);
    ui.type_and_enter("multiply");
    let look = ui.editor.look();
    let (name, _) = look.nodes.iter().find(|(_, node)| node.kind == "multiply").unwrap();
    assert!(look.layout[name][1].abs() < 200, "{:?}", look.layout[name]);
}

#[test]
fn a_typed_hex_is_the_hex_shown() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.click("#ffd9b0");
    ui.type_and_enter("E8A07C");
    assert!(has_color(&ui.viewport(), 0xe8a07c) && has_color(&ui.viewport(), 0x3a3f6b));
}

#[test]
fn dragging_a_value_builds_nothing_and_is_one_step_of_undo() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let (before, builds) = (ui.viewport(), ui.editor.hot_swap().builds());
    ui.drag(ui.find("0.2"), ui.find("0.2") + vec2(80.0, 0.0));
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Value::Float(0.6).into()));
    assert!(ui.viewport() != before);
    ui.press(COMMAND, Key::Z);
    assert!(ui.viewport() == before && ui.editor.title() == "work - celgraph");
    assert_eq!(ui.editor.hot_swap().builds(), builds);
}

#[test]
fn a_typed_value_may_leave_its_range_and_typing_fires_no_shortcut() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.press(COMMAND, Key::A);
    ui.click("0.2");
    ui.press(Modifiers::NONE, Key::Backspace);
    ui.type_and_enter("-7,5");
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Value::Float(-7.5).into()));
    assert_eq!(ui.editor.look().nodes.len(), 5);
}

#[test]
fn deleting_undoing_and_redoing_keep_the_wires() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let whole = ui.editor.look().clone();
    ui.click("Threshold");
    ui.press(Modifiers::NONE, Key::Delete);
    let cut = ui.editor.look().clone();
    assert!(!cut.nodes.contains_key("split") && cut.input("paint", "t").is_none());
    ui.press(COMMAND, Key::Z);
    assert_eq!(*ui.editor.look(), whole);
    ui.press(COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(*ui.editor.look(), cut);
}

#[test]
fn a_wire_can_be_moved_pulled_out_or_dropped_for_a_new_node() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.drag(ui.input("paint", "t"), ui.input("ink", "mask"));
    assert_eq!(
        (ui.editor.look().input("paint", "t"), ui.editor.look().input("ink", "mask")),
        (None, Some(&Input::wire("split", "out")))
    );
    ui.drag(ui.input("ink", "mask"), EMPTY_CANVAS);
    assert_eq!(ui.editor.look().input("ink", "mask"), None);
    ui.drag(ui.output("split"), EMPTY_CANVAS);
    ui.type_and_enter("one minus");
    assert_eq!(ui.source("one_minus", "value").unwrap(), "split");
    assert!(ui.input("one_minus", "value").distance(EMPTY_CANVAS) < 1.0);
}

#[test]
fn a_cycle_marks_its_node_and_keeps_the_picture() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let good = ui.viewport();
    ui.wire("paint", "split", "softness");
    assert!(ui.shows("closes a cycle") && ui.shows("last good picture") && ui.viewport() == good);
    let border = ui.input("split", "value") + vec2(-1.0, 12.0);
    let screenshot = ui.screenshot();
    let is_red = |dx: u32| screenshot.get_pixel(border.x as u32 - 1 + dx, border.y as u32)[0] > 200;
    assert!((0..3).any(is_red));
    ui.press(COMMAND, Key::Z);
    assert!(!ui.shows("closes a cycle"));
}

#[test]
fn unsaved_work_is_never_dropped_without_asking() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    ui.add_node("bands", EMPTY_CANVAS);
    ui.editor.ask_to_quit();
    ui.settle();
    ui.click("Cancel");
    assert!(!ui.editor.has_quit());

    ui.click("Find a preset");
    ui.type_and_enter("ONE ACCENT");
    assert_eq!(ui.editor.title(), "ink_noir - celgraph");
    ui.click("work •");
    ui.press(COMMAND, Key::W);
    ui.click("Save");
    assert_eq!(ui.editor.title(), "ink_noir - celgraph");
    assert!(fs::read_to_string(folder.path().join("work.look.ron")).unwrap().contains("bands"));

    // A save that fails must not go on to quit.
    fs::write(folder.path().join("presets"), "a file where the folder should be").unwrap();
    ui.add_node("bands", EMPTY_CANVAS);
    ui.press(COMMAND, Key::Q);
    ui.click("Save");
    ui.type_and_enter("mine");
    assert!(ui.shows("was not saved") && !ui.editor.has_quit());
    ui.click("Close");
    ui.press(COMMAND, Key::Q);
    ui.click("Discard");
    assert!(ui.editor.has_quit());
}

#[test]
fn moving_and_zooming_compile_nothing_and_shift_nothing() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let (before, builds) = (ui.editor.look().layout.clone(), ui.editor.hot_swap().builds());
    let socket = ui.output("split");
    ui.scroll(socket, -200.0);
    assert!(ui.output("split").distance(socket) < 0.1 && ui.editor.look().layout == before);
    ui.drag_with(PointerButton::Middle, ui.find("0.2"), ui.find("0.2") + vec2(40.0, 60.0));
    assert!(
        ui.output("split").distance(socket + vec2(40.0, 60.0)) < 0.1
            && ui.editor.title() == "work - celgraph"
    );

    ui.drag(EMPTY_CANVAS, pos2(1_100.0, 900.0));
    let sockets = [ui.output("light"), ui.output("paint")];
    ui.drag(ui.find("Threshold"), ui.find("Threshold") + vec2(0.0, 100.0));
    assert!(ui.output("light").distance(sockets[0] + vec2(0.0, 100.0)) < 1.0);
    assert!(ui.output("paint").distance(sockets[1] + vec2(0.0, 100.0)) < 1.0);
    ui.press(COMMAND, Key::Z);
    assert_eq!((&ui.editor.look().layout, ui.editor.hot_swap().builds()), (&before, builds));
    assert!(!ui.wants_another_frame, "an idle editor draws nothing");
}

#[test]
fn the_view_orbits_pans_zooms_and_lights() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let center = ui.editor.viewport_rect().center();
    let mut pictures = vec![ui.viewport()];
    for button in [PointerButton::Secondary, PointerButton::Primary, PointerButton::Middle] {
        ui.drag_with(button, center, center + vec2(70.0, 20.0));
        pictures.push(ui.viewport());
    }
    ui.scroll(center, 100.0);
    pictures.push(ui.viewport());
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));
    ui.press(Modifiers::SHIFT, Key::F);
    assert!(ui.viewport() == pictures[1], "framing resets the camera, and leaves the light");
}

#[test]
fn a_value_becomes_a_parameter_that_can_be_renamed_and_removed() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.right_click(ui.find("Edge"));
    ui.click("Expose as a parameter");
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Input::Parameter("Edge".into())));

    let in_panel = ui.find("THRESHOLD") + vec2(0.0, 22.0);
    ui.right_click(in_panel);
    ui.click("Edge");
    ui.type_and_enter("Terminator");
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Input::Parameter("Terminator".into())));
    ui.click("Terminator");
    ui.send(egui::Event::Text("Border".into()));
    ui.click_at(EMPTY_CANVAS);
    assert!(
        ui.editor.look().parameters.contains_key("Border"),
        "a click elsewhere ends typing, as Enter does"
    );
    ui.right_click(in_panel);
    ui.click("Remove parameter");
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Value::Float(0.2).into()));
}

#[test]
fn a_ramps_stops_are_added_dragged_softened_and_removed() {
    let (mut ui, _folder) = open_text(
        r#"Look(version: 1, nodes: {"r": (kind: "ramp"), "out": (kind: "surface", inputs: {"color": Wire("r", "out")})})"#,
    );
    let stops = |ui: &Driver| match ui.editor.look().input("r", "stops") {
        Some(Input::Value(Value::Ramp(ramp))) => {
            ramp.stops().iter().map(|stop| (stop.position, stop.blending)).collect::<Vec<_>>()
        }
        other => panic!("{other:?}"),
    };
    let left = ui.input("r", "value") + vec2(20.0, 50.0);
    let on_bar = |position: f32| left + vec2(160.0 * position, 0.0);
    ui.drag(on_bar(0.15), on_bar(0.75));
    ui.click("Hard");
    ui.click("+");
    let (hard, soft) = (Blending::Hard, Blending::Soft);
    assert_eq!(stops(&ui), [(0.0, hard), (0.5, hard), (0.75, soft), (0.875, soft)]);
    ui.click_at(on_bar(0.5));
    ui.click("−");
    assert_eq!(stops(&ui), [(0.0, hard), (0.75, soft), (0.875, soft)]);
}

#[test]
fn a_dropped_model_opens_and_a_bad_one_leaves_the_old() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let sphere = ui.viewport();
    let path = folder.path().join("shard.obj");
    fs::write(&path, "v 0 0 0\nv 1 0 0\nf 1 2 3\n").unwrap();
    ui.drop_file(path.clone());
    assert!(ui.shows("shard.obj:3:"));
    ui.click("Close");
    assert!(ui.viewport() == sphere);
    fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    ui.drop_file(path);
    assert!(ui.viewport() != sphere && ui.shows("shard"));
}

#[test]
fn an_unknown_node_is_shown_and_saved_back() {
    let (mut ui, folder) = open_text(&TWO_BANDS.replace("threshold", "sparkle"));
    assert!(ui.shows("Missing node") && ui.editor.pin_position("split", Side::Input, "edge").is_some());
    ui.press(COMMAND, Key::S);
    let text = fs::read_to_string(folder.path().join("work.look.ron")).unwrap();
    assert!(text.contains("layout") && text.contains("sparkle") && text.contains("\"edge\": Float(0.2)"));
}

#[test]
fn the_wgsl_panel_follows_the_graph() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.click("WGSL");
    ui.click("0.2");
    ui.type_and_enter("0.375");
    assert!(ui.shows("let n_split = node_threshold(n_light, 0.375, 0.0);"));
}

#[test]
fn no_presets_nodes_overlap() {
    let folder = tempdir().unwrap();
    for preset in BUILTIN_PRESETS.list() {
        let ui = Driver::open(&[&preset.name, "cube"], folder.path());
        let look = ui.editor.look();
        let height = |kind: &str| {
            let definition = celgraph::library::Library::builtin().get(kind).unwrap();
            46 + 24
                * (definition.settable_inputs().count()
                    + definition.outputs.len()
                    + if kind == "ramp" { 2 } else { 0 }) as i32
        };
        for (a, [ax, ay]) in &look.layout {
            for (b, [bx, by]) in look.layout.iter().filter(|(b, _)| *b != a) {
                let overlaps = (ax - bx).abs() < 200 && (*ay..ay + height(&look.nodes[a].kind)).contains(by);
                assert!(!overlaps, "{}: {a} and {b}", preset.name);
            }
        }
    }
}

#[test]
fn a_value_that_is_still_being_typed_is_saved_and_asked_about() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    ui.click("0.2");
    ui.send(egui::Event::Text("0.375".into()));
    ui.press(COMMAND, Key::S);
    assert!(fs::read_to_string(folder.path().join("work.look.ron")).unwrap().contains("Float(0.375)"));

    ui.click("0.375");
    ui.send(egui::Event::Text("0.5".into()));
    ui.editor.ask_to_quit();
    ui.settle();
    assert!(ui.shows("Unsaved work") && !ui.editor.has_quit());
}

#[test]
fn saving_asks_before_it_replaces_someone_elses_change() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let path = folder.path().join("work.look.ron");
    fs::write(&path, "pulled").unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    ui.press(COMMAND, Key::S);
    assert!(ui.shows("changed by another program") && fs::read_to_string(&path).unwrap() == "pulled");
    ui.click("Replace");
    assert!(fs::read_to_string(&path).unwrap().starts_with("Look("));
}

#[test]
fn a_half_typed_value_never_reaches_the_next_look() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.click("0.2");
    ui.send(egui::Event::Text("0.375".into()));
    ui.click_within_one_frame(ui.find("Blueprint"));
    assert_eq!(ui.editor.title(), "blueprint - celgraph");
    ui.click("work •");
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Value::Float(0.375).into()));
}

#[test]
fn a_note_is_written_on_a_node_undone_and_saved() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    ui.right_click(ui.find("Threshold"));
    ui.click("A note on this node");
    ui.send(egui::Event::Text("Where \"day\" ends".into()));
    ui.press(Modifiers::NONE, Key::Escape);
    assert!(ui.shows("Where \"day\" ends"));
    ui.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(ui.editor.look().nodes["split"].note, "");
    ui.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    ui.press(Modifiers::COMMAND, Key::S);
    let saved = folder.path().join("work.look.ron");
    assert_eq!(
        crate::support::parse(&std::fs::read_to_string(saved).unwrap()).nodes["split"].note,
        "Where \"day\" ends"
    );
}
