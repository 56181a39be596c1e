//! Docking, the palette, the preset browser, value editors, fonts and the cost.

use celgraph::look::Input;
use celgraph::value::Value;
use egui::{FontId, Key, Rect, vec2};
use image::{Rgba, RgbaImage};

use super::driver::Driver;
use super::gestures::in_one_step;
use super::groups::open_files;
use super::{COMMAND, EMPTY_CANVAS, GREEN, RED, has_color, open_text};
use crate::support::{BUILTIN_PRESETS, TWO_BANDS, rgb};

fn flat(hex: &str) -> String {
    format!(r#"Look(version: 1, nodes: {{"skin": (kind: "surface", inputs: {{"color": Color("{hex}")}})}})"#)
}

#[test]
fn a_dragged_panel_stays_where_it_was_put_until_the_panels_are_reset() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let canvas = ui.editor.canvas_rect();
    ui.drag(ui.find("Viewport"), canvas.left_center() + vec2(30.0, 0.0));
    let is_left = |ui: &Driver| ui.editor.viewport_rect().right() <= ui.editor.canvas_rect().left();
    assert!(is_left(&ui) && has_color(&ui.viewport(), 0xffd9b0));
    let mut ui = Driver::open(&["sphere"], folder.path());
    assert!(is_left(&ui));
    ui.run("reset panels");
    assert_eq!(ui.editor.canvas_rect(), canvas);

    std::fs::write(folder.path().join("panels.ron"), "(trees: oops").unwrap();
    assert_eq!(Driver::open(&["sphere"], folder.path()).editor.canvas_rect(), canvas);
}

#[test]
fn the_palette_shows_shortcuts_and_runs_commands_and_presets() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.press(COMMAND, Key::P);
    ui.send(egui::Event::Text("sel all".into()));
    ui.settle();
    assert!(ui.shows("Ctrl+A"));
    ui.key(Key::Enter);
    assert_eq!(ui.editor.selected_nodes().len(), 5);
    ui.run("ink noir");
    assert_eq!(ui.editor.title(), "ink_noir - celgraph");
}

#[test]
fn every_preset_has_a_portrait_and_a_users_is_drawn_and_kept_up_to_date() {
    for preset in BUILTIN_PRESETS.list() {
        let portrait = celgraph::document::Source::Builtin(format!("portraits/{}.png", preset.name));
        assert!(celgraph::value::Picture::load(&portrait).is_ok(), "run the example draw_preset_portraits");
    }
    let (mut ui, folder) =
        open_files(&[("presets/mine.look.ron", &flat("#ff0000")), ("work.look.ron", TWO_BANDS)]);
    let portrait = |ui: &mut Driver| {
        ui.picture_of(Rect::from_center_size(ui.find("mine") + vec2(28.0, -50.0), vec2(60.0, 60.0)))
    };
    assert!(has_color(&portrait(&mut ui), RED));
    celgraph::document::save_atomically(
        &folder.path().join("presets/mine.look.ron"),
        flat("#00ff00").as_bytes(),
    )
    .unwrap();
    ui.wait_for(|ui| has_color(&portrait(ui), GREEN));
    assert_eq!(folder.path().join("portraits").read_dir().unwrap().count(), 1);
}

#[test]
fn a_curves_points_are_added_dragged_and_removed() {
    let (mut ui, _folder) = open_text(
        r#"Look(version: 1, nodes: {"c": (kind: "curve", inputs: {"points": Curve([(0, 0), (1, 1)])}), "out": (kind: "surface", inputs: {"color": Wire("c", "out")})})"#,
    );
    let points = |ui: &Driver| match ui.editor.look().input("c", "points") {
        Some(Input::Value(Value::Curve(curve))) => {
            curve.points().iter().map(|point| point.map(|x| (x * 20.0).round() / 20.0)).collect::<Vec<_>>()
        }
        other => panic!("{other:?}"),
    };
    let corner = ui.input("c", "value") + vec2(21.0, 124.0);
    let (at, plain) = (|x: f32, y: f32| corner + vec2(158.0 * x, -80.0 * y), ui.viewport());
    in_one_step(&mut ui, |ui| ui.double_click(at(0.5, 0.25)));
    in_one_step(&mut ui, |ui| ui.drag(at(0.5, 0.25), at(0.25, 0.75)));
    assert!(
        points(&ui) == [[0.0, 0.0], [0.25, 0.75], [1.0, 1.0]] && ui.viewport() != plain,
        "{:?}",
        points(&ui)
    );
    ui.double_click(at(0.25, 0.75));
    assert!(points(&ui).len() == 2 && ui.viewport() == plain);
}

#[test]
fn the_colour_picker_takes_a_hex_code() {
    let (mut ui, _folder) = open_text(&flat("#ff0000"));
    ui.click_at(ui.find("#ff0000") - vec2(48.0, 0.0));
    let swatch = ui.input("skin", "color");
    assert!(ui.find("#ff0000").y > swatch.y + 100.0);
    ui.click("#ff0000");
    ui.type_and_enter("00ff00");
    assert!(has_color(&ui.viewport(), GREEN));
}

#[test]
fn a_dropped_image_becomes_a_node_or_fills_the_slot_under_it_and_counts_in_the_cost() {
    let (mut ui, folder) = open_text(&flat("#0000ff"));
    let [red, green] = [RED, GREEN].map(|color| {
        let path = folder.path().join(format!("{color:06x}.PNG"));
        RgbaImage::from_pixel(2, 2, Rgba(rgb(color))).save(&path).unwrap();
        path
    });
    assert!(ui.shows("0 texture samples, 0 samplers, 1 pass"));
    ui.hover(EMPTY_CANVAS);
    ui.drop_file(red);
    ui.wire("texture", "skin", "color");
    assert!(has_color(&ui.viewport(), RED) && ui.shows("1 texture sample, 1 sampler, 1 pass"));
    ui.hover(ui.find("ff0000.PNG"));
    in_one_step(&mut ui, |ui| ui.drop_file(green));
    assert!(has_color(&ui.viewport(), GREEN) && ui.editor.look().nodes.len() == 2);
}

#[test]
fn a_parameter_is_added_in_the_panel_and_wired_as_a_node() {
    let (mut ui, _folder) = open_text(&flat("#0000ff"));
    ui.click("Add a parameter…");
    ui.click("Colour");
    ui.type_and_enter("Paint");
    ui.click("#ffffff");
    ui.type_and_enter("#00ff00");
    ui.double_click(ui.find("Paint"));
    ui.type_and_enter("Lime");
    ui.drag(ui.input("skin", "color"), egui::pos2(600.0, 300.0));
    ui.type_and_enter("lime");
    assert!(has_color(&ui.viewport(), GREEN));
}

#[test]
fn a_selected_node_shows_its_lines_and_a_line_selects_its_node() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.click("WGSL");
    let line = "    let n_split = node_threshold(n_light, 0.2, 0.0);";
    let behind = |ui: &mut Driver| {
        ui.picture_of(Rect::from_min_size(ui.find(line) + vec2(400.0, 0.0), vec2(1.0, 1.0)))
    };
    let plain = behind(&mut ui);
    ui.select(&["split"]);
    assert!(behind(&mut ui) != plain);
    ui.select(&["paint"]);
    ui.click_at(EMPTY_CANVAS);
    assert!(behind(&mut ui) == plain);
    ui.click(line);
    assert_eq!(ui.editor.selected_nodes(), ["split"]);
}

#[test]
fn a_sockets_tooltip_tells_its_type() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.hover(ui.input("skin", "color"));
    ui.settle();
    assert!(ui.shows("Colour: colour"));
}

#[test]
fn japanese_and_chinese_names_get_a_font() {
    let (ui, _folder) = open_text(&TWO_BANDS.replace("\"split\"", "\"髪のハイライト 头发\""));
    let font = FontId::proportional(13.0);
    assert!(
        ui.context.fonts(|fonts| fonts.has_glyphs(&font, "髪のハイライト头发")),
        "it needs a CJK font, which scripts/setup installs"
    );
}

#[test]
fn a_dense_screen_gets_a_picture_of_its_own_pixels() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    let soft_pixels = |ui: &mut Driver| {
        let picture = ui.viewport();
        picture
            .pixels()
            .filter(|pixel| ![0xffd9b0, 0x3a3f6b, 0x201020, 0xdfe3ee].map(rgb).contains(&pixel.0))
            .count() as f32
    };
    let (plain, socket) = (soft_pixels(&mut ui), ui.output("split"));
    ui.scale = 2;
    ui.settle();
    // Edges twice as long and still one pixel wide. A magnified picture would have four times as many.
    assert!(
        (1.7..2.4).contains(&(soft_pixels(&mut ui) / plain)) && ui.output("split").distance(socket) < 1.0
    );
}

#[test]
fn a_double_click_renames_a_parameter_however_its_events_fall_into_frames() {
    let (mut ui, _folder) = open_text(super::groups::HOUSE);
    for (events_a_frame, old, new) in [(1, "Skin", "Body"), (2, "Body", "Face"), (4, "Face", "Hair")] {
        let (pos, button, modifiers) = (ui.find(old), egui::PointerButton::Primary, egui::Modifiers::NONE);
        assert!(!ui.editor.canvas_rect().contains(pos));
        ui.hover(pos);
        let events = [true, false, true, false].map(|pressed| egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        events.chunks(events_a_frame).for_each(|events| ui.send_all(events.to_vec()));
        ui.settle();
        ui.type_and_enter(new);
        assert!(ui.editor.look().parameters.contains_key(new), "{events_a_frame} events a frame");
    }
}
