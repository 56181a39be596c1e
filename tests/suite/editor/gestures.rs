//! The canvas, by pointer and keys.

use celgraph::look::Input;
use celgraph::value::Value;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};

use super::driver::Driver;
use super::{COMMAND, EMPTY_CANVAS, has_color, open_text};
use crate::support::TWO_BANDS;

const BELOW: Pos2 = pos2(300.0, 660.0);

fn kinds(ui: &Driver) -> Vec<&str> {
    let mut kinds: Vec<&str> = ui.editor.graph().nodes.values().map(|node| node.kind.as_str()).collect();
    kinds.sort();
    kinds
}

fn middle_of_wire(ui: &Driver, from: &str, to: &str, pin: &str) -> Pos2 {
    ui.output(from).lerp(ui.input(to, pin), 0.5)
}

#[track_caller]
pub fn assert_no_overlap(ui: &Driver) {
    let rects: Vec<Rect> =
        ui.editor.graph().nodes.keys().map(|name| ui.editor.node_rect(name).unwrap()).collect();
    for (index, a) in rects.iter().enumerate() {
        assert!(rects[..index].iter().all(|b| !a.intersects(*b)), "{:?}", ui.editor.graph().layout);
    }
}

/// Does something, and checks that one undo takes all of it back and one redo makes it again.
#[track_caller]
pub fn in_one_step(ui: &mut Driver, gesture: impl FnOnce(&mut Driver)) {
    let before = ui.editor.look().clone();
    gesture(ui);
    let (after, selection) = (ui.editor.look().clone(), ui.editor.selected_nodes());
    assert!(after != before, "nothing changed");
    ui.press(COMMAND, Key::Z);
    assert_eq!(*ui.editor.look(), before);
    ui.press(COMMAND, Key::Y);
    assert_eq!(*ui.editor.look(), after);
    if ui.editor.selected_nodes() != selection {
        ui.select(&selection.iter().map(|name| name.as_str()).collect::<Vec<_>>());
    }
}

#[test]
fn every_way_opens_the_search_and_it_forgives() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let searches = [
        (Modifiers::NONE, Key::Space, "lerp", "mix"),
        (Modifiers::NONE, Key::Tab, "mutliply", "multiply"),
        (Modifiers::SHIFT, Key::A, "frsnl", "fresnel_edge"),
        (Modifiers::NONE, Key::Space, "bend wire costs nothing", "reroute"),
    ];
    for (modifiers, key, typed, kind) in searches {
        ui.hover(BELOW);
        ui.press(modifiers, key);
        ui.type_and_enter(typed);
        let added = &ui.editor.selected_nodes()[0];
        assert_eq!(ui.editor.look().nodes[added].kind, kind, "{typed}");
        assert!(ui.editor.node_rect(added).unwrap().min.distance(BELOW) < 1.0);
        ui.press(COMMAND, Key::Z);
    }
    ui.drag(ui.input("skin", "emission"), BELOW);
    ui.send(Event::Text("outline hull".into()));
    ui.settle();
    assert!(
        ui.texts_in(Rect::from_min_size(pos2(300.0, 500.0), vec2(300.0, 440.0)))
            .iter()
            .all(|text| *text != "Outline hull")
    );
}

#[test]
fn a_node_dropped_on_a_wire_goes_into_it_and_is_deleted_out_of_it() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let plain = ui.viewport();
    ui.add_node("one minus", BELOW);
    let grip = ui.header("one_minus");
    let shift = middle_of_wire(&ui, "split", "paint", "t")
        - ui.editor.node_rect(&ui.name("one_minus")).unwrap().center();
    in_one_step(&mut ui, |ui| ui.drag(grip, grip + shift));
    assert_eq!(
        (ui.source("one_minus", "value"), ui.source("paint", "t")),
        (Some("split".into()), Some(ui.name("one_minus")))
    );
    assert!(ui.viewport() != plain);
    assert_no_overlap(&ui);

    in_one_step(&mut ui, |ui| ui.press(COMMAND, Key::Delete));
    assert_eq!(ui.source("paint", "t").unwrap(), "split");
    assert!(ui.viewport() == plain);

    ui.add_node("saturate", middle_of_wire(&ui, "split", "paint", "t"));
    assert_eq!(
        ui.editor.look().nodes[&*ui.source("paint", "t").unwrap()].sources().collect::<Vec<_>>(),
        ["split"]
    );
}

#[test]
fn a_new_node_covers_no_other_and_is_in_sight() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.add_node("ramp", ui.header("paint") - vec2(0.0, 40.0));
    assert_no_overlap(&ui);
    ui.add_node("curve", ui.editor.canvas_rect().left_bottom() + vec2(30.0, -30.0));
    assert!(
        ui.editor.canvas_rect().expand(0.1).contains_rect(ui.editor.node_rect(&ui.name("curve")).unwrap())
    );
}

#[test]
fn a_double_click_bends_a_wire() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let (plain, at) = (ui.viewport(), middle_of_wire(&ui, "split", "paint", "t"));
    in_one_step(&mut ui, |ui| ui.double_click(at));
    assert_eq!(
        (ui.source("reroute", "value"), ui.source("paint", "t")),
        (Some("split".into()), Some(ui.name("reroute")))
    );
    let socket = ui.output("reroute");
    ui.drag(at, at + vec2(0.0, 200.0));
    assert!(ui.output("reroute").distance(socket + vec2(0.0, 200.0)) < 1.5 && ui.viewport() == plain);
}

#[test]
fn pasted_nodes_keep_their_values_and_wires_and_point_at_each_other() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.right_click(ui.find("Edge"));
    ui.click("Expose as a parameter");
    ui.select(&["split", "paint"]);
    ui.send(Event::Copy);
    assert!(ui.clipboard.starts_with("Look("));

    let (mut other, _other_folder) = open_text(r#"Look(version: 1, nodes: {"skin": (kind: "surface")})"#);
    other.clipboard = ui.clipboard.clone();
    for ui in [&mut ui, &mut other] {
        in_one_step(ui, |ui| ui.paste_at(BELOW));
        let (look, pasted) = (ui.editor.look(), ui.editor.selected_nodes());
        let [paint, split] = &pasted[..] else { panic!("{pasted:?}") };
        assert_eq!(look.input(paint, "t"), Some(&Input::wire(split, "out")));
        assert_eq!(look.input(paint, "a"), Some(&Value::Color("#3a3f6b".parse().unwrap()).into()));
        assert_eq!(
            (look.input(split, "value"), look.input(split, "edge")),
            (None, Some(&Input::Parameter("Edge".into())))
        );
        assert_eq!(look.parameters.values().map(|own| &own.value).collect::<Vec<_>>(), [&Value::Float(0.2)]);
    }
    assert_eq!(
        (ui.source("skin", "color"), ui.source("paint", "t")),
        (Some("paint".into()), Some("split".into()))
    );

    in_one_step(&mut other, |ui| {
        ui.send(Event::Cut);
        ui.settle();
    });
    assert_eq!(kinds(&other), ["surface"]);
    other.clipboard = "a shopping list".into();
    other.paste_at(BELOW);
    assert!(other.shows("holds no nodes") && kinds(&other) == ["surface"]);
}

#[test]
fn duplicates_keep_their_inner_wires_and_a_bypass_passes_its_input_on() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.select(&["light", "split"]);
    in_one_step(&mut ui, |ui| ui.press(COMMAND, Key::D));
    let [light, split] = &ui.editor.selected_nodes()[..] else { panic!() };
    assert!(light != "light" && ui.source(split, "value").unwrap() == light.as_str());
    assert_no_overlap(&ui);

    ui.select(&["split"]);
    in_one_step(&mut ui, |ui| ui.key(Key::M));
    let bypassed = ui.viewport();
    ui.wire("light", "paint", "t");
    assert!(ui.shows("bypassed") && ui.viewport() == bypassed);
}

#[test]
fn no_shortcut_fires_while_text_is_typed() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let before = ui.editor.look().clone();
    ui.select(&["split"]);
    for field in ["Find a preset", "0.2"] {
        ui.click(field);
        for key in [
            Key::M,
            Key::T,
            Key::C,
            Key::L,
            Key::V,
            Key::P,
            Key::Space,
            Key::Delete,
            Key::Backspace,
            Key::Home,
        ] {
            ui.key(key);
        }
        [Key::D, Key::G, Key::A, Key::Z].into_iter().for_each(|key| ui.press(COMMAND, key));
        ui.send(Event::Cut);
        ui.send(Event::Paste(TWO_BANDS.into()));
        ui.key(Key::Escape);
        assert!(
            *ui.editor.look() == before
                && ui.editor.selected_nodes() == ["split"]
                && !ui.shows("Search for a node")
        );
    }
}

#[test]
fn cmd_is_the_command_key_on_a_mac() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.context.set_os(egui::os::OperatingSystem::Mac);
    ui.press(Modifiers::CTRL, Key::A);
    assert!(ui.editor.selected_nodes().is_empty());
    ui.press(Modifiers::MAC_CMD | COMMAND, Key::A);
    assert_eq!(ui.editor.selected_nodes().len(), 5);
    ui.click("Edit");
    assert!(ui.shows("Cmd+Z") && !ui.shows("Ctrl"));
}

#[test]
fn every_way_to_pan_moves_the_view_and_no_node() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let (layout, shift) = (ui.editor.look().layout.clone(), vec2(24.0, -16.0));
    for (button, modifiers) in [
        (PointerButton::Middle, Modifiers::NONE),
        (PointerButton::Secondary, Modifiers::NONE),
        (PointerButton::Primary, Modifiers::ALT),
    ] {
        let (socket, header) = (ui.output("split"), ui.header("split"));
        ui.modifiers = modifiers;
        ui.drag_with(button, header, header + shift);
        assert!(ui.output("split").distance(socket + shift) < 0.1, "{button:?}");
    }
    ui.modifiers = Modifiers::NONE;
    let (socket, width) = (ui.output("split"), ui.editor.node_rect("split").unwrap().width());
    ui.send(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(5.0, -6.0),
        modifiers: Modifiers::NONE,
    });
    ui.settle();
    assert!(ui.output("split").distance(socket + vec2(5.0, -6.0)) < 0.1, "a trackpad pans");
    ui.send(Event::Zoom(1.5));
    assert!((ui.editor.node_rect("split").unwrap().width() / width - 1.5).abs() < 1e-3, "a pinch zooms");

    for points in [-900.0, 700.0, -333.0, 533.0] {
        ui.scroll(EMPTY_CANVAS, points);
    }
    assert!(ui.editor.look().layout == layout && ui.editor.title() == "work - celgraph");
}

#[test]
fn nodes_are_selected_and_moved_from_far_out_and_escape_puts_them_back() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.scroll(ui.output("split"), -500.0);
    let (before, rect) = (ui.editor.look().layout.clone(), ui.editor.node_rect("split").unwrap());
    assert!(!ui.shows("Softness"));
    in_one_step(&mut ui, |ui| ui.drag(rect.center(), rect.center() + vec2(0.0, rect.width())));
    assert_eq!(ui.editor.look().layout["split"], [before["split"][0], before["split"][1] + 200]);

    let (moved, pos) = (ui.editor.look().layout.clone(), ui.editor.node_rect("paint").unwrap().center());
    ui.hover(pos);
    ui.send(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    });
    [30.0, 60.0].into_iter().for_each(|y| ui.send(Event::PointerMoved(pos + vec2(0.0, y))));
    assert!(ui.editor.node_rect("paint").unwrap().center().y > pos.y + 50.0);
    ui.key(Key::Escape);
    assert!(ui.editor.look().layout == moved && ui.editor.node_rect("paint").unwrap().center() == pos);
}

#[test]
fn find_frame_and_the_minimap_lead_to_nodes() {
    let far = TWO_BANDS.replace("    },\n)", r#"}, layout: {"light": (-4000, 0), "split": (-2000, 900), "paint": (0, 0), "skin": (300, 0), "ink": (4000, 2000)})"#);
    let (mut ui, _folder) = open_text(&far);
    let canvas = ui.editor.canvas_rect();
    let in_sight = |ui: &Driver| {
        ["light", "split", "ink"].map(|node| canvas.contains_rect(ui.editor.node_rect(node).unwrap()))
    };
    assert_eq!(in_sight(&ui), [true; 3]);
    ui.press(COMMAND, Key::F);
    ui.type_and_enter("thresh");
    assert!(ui.editor.selected_nodes() == ["split"] && in_sight(&ui) == [false, true, false]);
    ui.click_at(canvas.left_bottom() + vec2(173.0, -46.0));
    assert_eq!(in_sight(&ui), [false, false, true]);
    ui.key(Key::F);
    assert_eq!(in_sight(&ui), [false, true, false]);
    ui.key(Key::Home);
    assert_eq!(in_sight(&ui), [true; 3]);
}

#[test]
fn nodes_line_up_and_are_tidied_without_covering_each_other() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.select(&["light", "split", "paint"]);
    in_one_step(&mut ui, |ui| ui.press(Modifiers::ALT, Key::ArrowUp));
    let layout = &ui.editor.look().layout;
    assert!(layout["light"][1] == layout["split"][1] && layout["split"][1] == layout["paint"][1]);
    in_one_step(&mut ui, |ui| ui.press(Modifiers::ALT, Key::ArrowLeft));
    assert_eq!(ui.editor.look().layout["light"][0], ui.editor.look().layout["paint"][0]);
    assert_no_overlap(&ui);

    ui.click_at(EMPTY_CANVAS);
    in_one_step(&mut ui, |ui| ui.key(Key::L));
    assert!(
        ui.output("light").x < ui.input("split", "value").x
            && ui.output("split").x < ui.input("paint", "t").x
    );
    assert_no_overlap(&ui);
}

#[test]
fn a_frame_is_named_carries_its_nodes_and_is_resized() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.select(&["light", "split"]);
    ui.key(Key::C);
    ui.type_and_enter("Day and night");
    let frame = |ui: &Driver| ui.editor.look().frames.values().next().unwrap().clone();
    let (before, old) = (ui.editor.look().layout.clone(), frame(&ui));
    let zoom = ui.editor.node_rect("split").unwrap().width() / 200.0;

    let title = ui.find("Day and night");
    in_one_step(&mut ui, |ui| ui.drag(title, title + vec2(0.0, 100.0 * zoom)));
    let moved = ["light", "split", "paint"].map(|node| ui.editor.look().layout[node][1] - before[node][1]);
    assert_eq!((moved, frame(&ui).at[1] - old.at[1]), ([100, 100, 0], 100));

    let corner = ui.editor.node_rect("split").unwrap().max + vec2(20.0, 20.0) * zoom - vec2(3.0, 3.0);
    in_one_step(&mut ui, |ui| ui.drag(corner, corner + vec2(0.0, 80.0)));
    assert!(frame(&ui).size[1] > old.size[1] + 70 && frame(&ui).at[0] == old.at[0]);
    ui.click("Day and night");
    ui.key(Key::Delete);
    assert!(ui.editor.look().frames.is_empty() && ui.editor.look().nodes.len() == 5);
}

#[test]
fn a_renamed_node_keeps_its_wires_and_a_taken_name_is_refused() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.select(&["split"]);
    in_one_step(&mut ui, |ui| {
        ui.key(Key::F2);
        ui.type_and_enter("Terminator");
    });
    assert_eq!(
        (ui.source("paint", "t"), ui.source("Terminator", "value")),
        (Some("Terminator".into()), Some("light".into()))
    );
    ui.key(Key::F2);
    ui.type_and_enter("paint");
    assert!(ui.shows("is taken") && ui.editor.look().nodes.len() == 5 && has_color(&ui.viewport(), 0xffd9b0));
}

#[test]
fn an_edit_of_a_thousand_nodes_shows_in_the_next_frame() {
    let nodes: String = (0..1_000).map(|index| format!(r#""n{index}": (kind: "n_dot_l"),"#)).collect();
    let (mut ui, _folder) = open_text(&TWO_BANDS.replace(r#""light": ("#, &format!(r#"{nodes} "light": ("#)));
    ui.press(COMMAND, Key::F);
    ui.type_and_enter("split");
    ui.send(Event::Copy);
    ui.hover(EMPTY_CANVAS);
    let count = |ui: &Driver| {
        ui.texts_in(ui.editor.canvas_rect()).iter().filter(|text| **text == "Threshold").count()
    };
    ui.send(Event::Paste(ui.clipboard.clone()));
    ui.send(Event::PointerGone);
    assert_eq!(count(&ui), 2);
    ui.send(Event::Key { key: Key::Z, physical_key: None, pressed: true, repeat: false, modifiers: COMMAND });
    ui.send(Event::PointerGone);
    assert_eq!(count(&ui), 1);
}

#[test]
fn a_drag_and_the_name_after_it_count_when_they_arrive_in_one_frame() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let (from, modifiers) = (ui.output("split"), Modifiers::NONE);
    let button =
        |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
    let key = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let drag =
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(BELOW), button(BELOW, false)];
    let typing = [
        key(Key::M, true),
        Event::Text("multiply".into()),
        key(Key::M, false),
        key(Key::Enter, true),
        key(Key::Enter, false),
    ];
    ui.send_at_once([&drag[..], &typing].concat());
    assert_eq!(ui.source("multiply", "a").unwrap(), "split");
}

#[test]
fn a_whole_look_pasted_into_a_new_one_takes_the_place_of_its_surface() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let picture = ui.viewport();
    ui.press(COMMAND, Key::A);
    ui.send(Event::Copy);
    ui.press(COMMAND, Key::N);
    ui.paste_at(EMPTY_CANVAS);
    assert!(ui.editor.look().nodes.len() == 5 && ui.viewport() == picture);
}

#[test]
fn delete_over_a_ramp_takes_its_stop_and_a_number_can_be_a_sum() {
    let (mut ui, _folder) =
        open_text(r#"Look(version: 1, nodes: {"r": (kind: "ramp", inputs: {"softness": Float(0.25)})})"#);
    ui.select(&["r"]);
    ui.click_at(ui.input("r", "value") + vec2(100.0, 50.0));
    ui.key(Key::Delete);
    assert!(
        matches!(ui.editor.look().input("r", "stops"), Some(Input::Value(Value::Ramp(ramp))) if ramp.stops().len() == 2)
    );
    ui.click("0.25");
    ui.type_and_enter("1 - 0,5/-2 * 1e-1");
    assert_eq!(ui.editor.look().input("r", "softness"), Some(&Value::Float(1.025).into()));
}
