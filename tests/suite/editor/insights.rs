//! Thumbnails, the probe, the light sweep, comparing, and ramps from pictures and from light.

use celgraph::look::Input;
use celgraph::value::{Ramp, Value};
use egui::{Key, Modifiers, Pos2, Rect, vec2};
use image::{Rgba, RgbaImage};

use super::driver::Driver;
use super::gestures::{assert_no_overlap, in_one_step};
use super::{COMMAND, GREEN, RED, has_color, open_text};
use crate::support::{TWO_BANDS, rgb};

const RAMP: &str = r##"Look(version: 1, nodes: {
    "tones": (kind: "ramp", inputs: {"stops": Ramp([(0, "#000000", Hard), (0.01, "#ff0000", Hard), (0.02, "#ffffff", Hard)])}),
    "skin": (kind: "surface", inputs: {"color": Wire("tones", "out")}),
})"##;

fn node_picture(ui: &mut Driver, node: &str) -> RgbaImage {
    let rect = ui.editor.node_rect(node).unwrap();
    ui.picture_of(rect.with_min_y(rect.bottom() - 0.68 * rect.width()))
}

fn ramp(ui: &Driver) -> Ramp {
    let Some(Input::Value(Value::Ramp(ramp))) = ui.editor.look().input("tones", "stops") else { panic!() };
    ramp.clone()
}

fn pixel(ui: &mut Driver, at: Pos2) -> [u8; 4] {
    ui.screenshot().get_pixel(at.x as u32, at.y as u32).0
}

/// The label that the probe has put on a wire.
fn value_on(ui: &Driver, from: &str, to: &str, pin: &str) -> String {
    ui.texts_in(Rect::from_center_size(ui.output(from).lerp(ui.input(to, pin), 0.5), vec2(16.0, 16.0)))
        .concat()
}

#[test]
fn thumbnails_make_room_follow_edits_and_are_not_stale_after_undo() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.press(COMMAND, Key::A);
    in_one_step(&mut ui, |ui| ui.key(Key::T));
    ui.key(Key::Home);
    assert_no_overlap(&ui);
    let split = node_picture(&mut ui, "split");
    assert!(
        has_color(&split, 0xffffff)
            && has_color(&split, 0x000000)
            && has_color(&node_picture(&mut ui, "skin"), 0xffd9b0)
    );

    let before = node_picture(&mut ui, "paint");
    ui.click("#ffd9b0");
    ui.type_and_enter("#00ff00");
    assert!(has_color(&node_picture(&mut ui, "paint"), GREEN) && node_picture(&mut ui, "split") == split);
    ui.press(COMMAND, Key::Z);
    assert!(node_picture(&mut ui, "paint") == before);

    ui.drag(ui.input("paint", "t"), super::EMPTY_CANVAS);
    assert!(
        node_picture(&mut ui, "paint") != before && node_picture(&mut ui, "split") == split,
        "it feeds no output now"
    );
    ui.press(COMMAND, Key::Z);
    assert!(node_picture(&mut ui, "paint") == before);
}

#[test]
fn ctrl_shift_click_shows_a_node_on_the_model_without_an_edit() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let plain = ui.viewport();
    ui.modifiers = COMMAND | Modifiers::SHIFT;
    ui.click_at(ui.header("split"));
    let mask = ui.viewport();
    let lit =
        |picture: &RgbaImage, hex| picture.pixels().map(|pixel| pixel.0 == rgb(hex)).collect::<Vec<_>>();
    let differing = lit(&mask, 0xffffff).iter().zip(lit(&plain, 0xffd9b0)).filter(|(a, b)| **a != *b).count();
    assert!(has_color(&mask, 0x000000) && differing < 50 && ui.editor.title() == "work - celgraph");
    ui.click_at(ui.header("split"));
    assert!(ui.viewport() == plain);
    ui.click_at(ui.header("light"));
    ui.modifiers = Modifiers::NONE;
    ui.key(Key::Escape);
    assert!(ui.viewport() == plain);
}

#[test]
fn the_probe_puts_each_wires_value_on_it() {
    let (mut ui, _folder) = open_text(&TWO_BANDS.replace("Float(0.2)", "Float(-0.9)"));
    ui.click("Probe");
    ui.click_at(ui.editor.viewport_rect().center());
    // In the middle of a sphere, the normal points at the camera.
    let scene = ui.editor.scene();
    let expected = scene.camera.from.direction().dot(scene.lights[0].from.direction());
    let measured: f32 = value_on(&ui, "light", "split", "value").parse().unwrap();
    assert!((measured - expected).abs() < 0.01, "{measured} is not {expected}");
    assert_eq!(
        [value_on(&ui, "split", "paint", "t"), value_on(&ui, "paint", "skin", "color")],
        ["1", "ffd9b0"]
    );

    ui.click("-0.9");
    ui.type_and_enter("0.99");
    assert_eq!(
        [value_on(&ui, "split", "paint", "t"), value_on(&ui, "paint", "skin", "color")],
        ["0", "3a3f6b"]
    );
    ui.click_at(ui.editor.viewport_rect().left_top() + vec2(6.0, 6.0));
    assert!(ui.shows("no values there") && value_on(&ui, "split", "paint", "t").is_empty());
}

#[test]
fn the_probe_reads_negative_vectors_inside_a_group() {
    let text = r#"Look(version: 1, nodes: {
        "sum": (kind: "add", inputs: {"a": Vec3(-1.5, 2.0, -0.25), "b": Vec3(0.0, 40.0, 0.0)}),
        "twice": (kind: "multiply", inputs: {"a": Wire("sum", "out")}),
        "skin": (kind: "surface", inputs: {"color": Wire("twice", "out")}),
    })"#;
    let (mut ui, _folder) = open_text(text);
    ui.select(&["sum", "twice"]);
    ui.press(COMMAND, Key::G);
    ui.key(Key::Enter);
    ui.key(Key::P);
    ui.click_at(ui.editor.viewport_rect().center());
    assert_eq!(value_on(&ui, "sum", "twice", "a"), "-1.5\n42\n-0.25");
}

#[test]
fn the_sweep_lights_the_model_from_each_side_and_follows_edits() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.click("Sweep");
    let beside =
        |ui: &mut Driver, caption: &str| [-34.0, 34.0].map(|x| pixel(ui, ui.find(caption) + vec2(x, -84.0)));
    let (lit, shade) = (rgb(0xffd9b0), rgb(0x3a3f6b));
    assert_eq!(
        [beside(&mut ui, "80° left"), beside(&mut ui, "Front"), beside(&mut ui, "80° right")],
        [[lit, shade], [lit, lit], [shade, lit]]
    );
    ui.click("#ffd9b0");
    ui.type_and_enter("#00ff00");
    assert_eq!(beside(&mut ui, "Front"), [rgb(GREEN); 2]);
    ui.click_at(ui.find("80° right") - vec2(0.0, 60.0));
    assert_eq!(ui.editor.scene().lights[0].from.yaw, ui.editor.scene().camera.from.yaw + 80.0);
}

#[test]
fn the_wipe_shows_a_pinned_version_or_a_picture_beside_the_live_one() {
    let (mut ui, folder) = open_text(
        r##"Look(version: 1, nodes: {"skin": (kind: "surface", inputs: {"color": Color("#ff0000")})})"##,
    );
    let center = ui.editor.viewport_rect().center();
    let sides = |ui: &mut Driver| [-40.0, 40.0].map(|x| pixel(ui, center + vec2(x, 0.0)));
    ui.click("Compare");
    ui.click("Pin this version");
    ui.click("#ff0000");
    ui.type_and_enter("#00ff00");
    assert_eq!(sides(&mut ui), [RED, GREEN].map(rgb));
    ui.drag(center, center + vec2(80.0, 0.0));
    assert_eq!(sides(&mut ui), [RED, RED].map(rgb));
    ui.drag(center + vec2(80.0, 0.0), center);
    ui.click("Model…");
    ui.click("cube");
    assert_eq!(sides(&mut ui), [RED, GREEN].map(rgb), "the pinned look goes onto the next model");

    let path = folder.path().join("concept.png");
    RgbaImage::from_pixel(8, 8, Rgba(rgb(0x123456))).save(&path).unwrap();
    ui.hover(center + vec2(30.0, 30.0));
    ui.drop_file(path);
    assert_eq!(sides(&mut ui), [0x123456, GREEN].map(rgb));
    ui.run("stop comparing");
    assert_eq!(sides(&mut ui), [GREEN, GREEN].map(rgb));
}

#[test]
fn a_stroke_across_a_picture_gives_a_ramp_of_its_flat_tones() {
    let (mut ui, folder) = open_text(RAMP);
    let path = folder.path().join("concept.png");
    // Lightest first, with a line of ink between two of them.
    let paint = |x, _| {
        Rgba(rgb([(200, 0xffe0c0), (203, 0x101010), (300, 0xd08090), (400, 0x504080)]
            .iter()
            .find(|band| x < band.0)
            .unwrap()
            .1))
    };
    RgbaImage::from_fn(400, 40, paint).save(&path).unwrap();
    ui.hover(ui.find("Find a preset"));
    ui.drop_file(path);
    let (canvas, y) = (ui.editor.canvas_rect(), ui.find("Compare with it").y + 130.0);
    in_one_step(&mut ui, |ui| {
        ui.drag(egui::pos2(canvas.left() + 10.0, y), egui::pos2(canvas.right() - 10.0, y))
    });
    let stops = ramp(&ui).stops().to_vec();
    assert_eq!(
        stops.iter().map(|stop| stop.color.hex()).collect::<Vec<_>>(),
        ["#504080", "#d08090", "#ffe0c0"]
    );
    assert!(
        stops.iter().zip([0.0, 0.25, 0.5]).all(|(stop, share)| (stop.position - share).abs() < 0.015),
        "{stops:?}"
    );
}

#[test]
fn fit_bands_parts_the_light_on_the_visible_model() {
    // Three faces of the cube are in sight, and each has one level of light.
    let (mut ui, _folder) = open_text(RAMP);
    ui.click("Model…");
    ui.click("cube");
    let light = ui.editor.scene().lights[0].from.direction();
    let mut levels = [light.x, light.y, light.z];
    levels.sort_by(f32::total_cmp);
    let center = ui.editor.viewport_rect().center();
    ui.drag(center, center + vec2(-60.0, 40.0));
    ui.click("…");
    in_one_step(&mut ui, |ui| ui.click("Fit bands"));
    let stops = ramp(&ui).stops().to_vec();
    for (stop, pair) in stops[1..].iter().zip(levels.windows(2)) {
        assert!(pair[0] < stop.position && stop.position < pair[1], "{stops:?} for {levels:?}");
    }
    assert!([0x000000, RED, 0xffffff].into_iter().all(|color| has_color(&ui.viewport(), color)));
}
