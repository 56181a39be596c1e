//! What goes wrong around the editor: its device, its window, its disk, other programs and code that never ends.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use celgraph::document::files_below;
use celgraph::document::save_atomically;
use celgraph::render::Gpu;
use egui::{Event, Key, Modifiers, Rect, vec2};
use tempfile::tempdir;

use super::driver::Driver;
use super::files::retype;
use super::groups::{HOUSE, TINT, USES_TINT, open_files};
use super::{COMMAND, GREEN, RED, has_color, open_text};
use crate::support::{GPU, TWO_BANDS};

/// Its code ends, so that the tests do. To the editor, code has not ended until it has been drawn.
const CODED: &str = r#"Look(version: 1, nodes: {
    "own": (kind: "code", code: "fn own() -> Color { return vec3f(1.0, 0.0, 0.0); }"),
    "skin": (kind: "surface", inputs: {"color": Wire("own", "out")}),
})"#;
const TEXTURED: &str = r#"Look(version: 1, nodes: {
    "paint": (kind: "texture", inputs: {"map": Texture(path: "paint.png")}),
    "skin": (kind: "surface", inputs: {"color": Wire("paint", "out")}),
})"#;
const PAUSED: &str = "Custom code is paused";

fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(64, 64, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn any_file_holds(folder: &Path, ending: &str, text: &str) -> bool {
    files_below(folder, ending).any(|file| fs::read_to_string(file).is_ok_and(|own| own.contains(text)))
}

fn portrait(ui: &mut Driver, name: &str) -> image::RgbaImage {
    ui.picture_of(Rect::from_center_size(ui.find(name) + vec2(28.0, -50.0), vec2(60.0, 60.0)))
}

#[test]
fn the_last_edit_is_kept_although_no_frame_follows_it() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    ui.click("#ffd9b0");
    ui.send(Event::Text("#00ff00".into()));
    let modifiers = Modifiers::NONE;
    ui.send(Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers });
    let start = Instant::now();
    while !any_file_holds(&folder.path().join("recovery"), "work.json", "#00ff00") {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_copy_that_cannot_be_written_is_reported_and_tried_again() {
    let (mut ui, folder) = open_files(&[("recovery", "a file in the way"), ("work.look.ron", TWO_BANDS)]);
    retype(&mut ui, "#ffd9b0", "#00ff00");
    ui.wait_for(|ui| ui.shows("No copy of your unsaved work"));
    fs::remove_file(folder.path().join("recovery")).unwrap();
    ui.wait_for(|ui| !ui.shows("No copy of your unsaved work"));
    assert!(any_file_holds(&folder.path().join("recovery"), "work.json", "#00ff00"));
}

#[test]
fn a_copy_of_what_was_then_saved_is_no_conflict() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    retype(&mut ui, "#ffd9b0", "#00ff00");
    ui.editor
        .look()
        .save(&folder.path().join("work.look.ron"), celgraph::library::Library::builtin())
        .unwrap();
    drop(ui);
    let mut ui = Driver::open(&["sphere"], folder.path());
    ui.click("Recover");
    assert!(ui.editor.title() == "work - celgraph" && !ui.shows("Keep mine"));
    drop(ui);
    assert!(!Driver::open(&["sphere"], folder.path()).shows("Recover"));
}

#[test]
fn code_that_never_got_drawn_is_paused_until_it_is_run() {
    let (ui, folder) = open_text(CODED);
    let path = folder.path().join("work.look.ron");
    let names = [path.to_str().unwrap(), "sphere"];
    drop(ui);
    let starting = Driver::start(&names, folder.path(), GPU.clone());
    assert!(!Driver::open(&names, folder.path()).shows(PAUSED), "it has ended once, and is running now");
    drop(starting);

    drop(Driver::start(&names, folder.path(), GPU.clone()));
    let mut ui = Driver::open(&names, folder.path());
    assert!(ui.shows(PAUSED) && ui.editor.hot_swap().builds() == 0);
    ui.press(COMMAND, Key::Q);
    let mut ui = Driver::open(&names, folder.path());
    save_atomically(&path, CODED.replace("1.0, 0.0", "0.0, 1.0").as_bytes()).unwrap();
    ui.wait_for(|ui| ui.shows("was reloaded"));
    assert!(ui.shows(PAUSED) && ui.editor.hot_swap().builds() == 0, "an edit may not have mended it");
    ui.click("Run the code");
    assert!(!ui.shows(PAUSED) && has_color(&ui.viewport(), GREEN));
}

#[test]
fn a_preset_with_paused_code_gets_no_portrait_and_holds_up_no_other_look() {
    let folder = tempdir().unwrap();
    save_atomically(&folder.path().join("presets/mine.look.ron"), CODED.as_bytes()).unwrap();
    drop(Driver::start(&["mine", "sphere"], folder.path(), GPU.clone()));
    let mut ui = Driver::open(&["sphere"], folder.path());
    assert!(ui.shows("No picture") && !ui.shows(PAUSED));
    ui.click("mine");
    ui.click("Run the code");
    assert!(has_color(&ui.viewport(), RED) && !ui.shows("No picture"));
}

#[test]
fn a_lost_device_costs_no_work_and_no_undo() {
    let folder = tempdir().unwrap();
    let (path, gpu) = (folder.path().join("work.look.ron"), Gpu::headless().unwrap());
    fs::write(&path, TWO_BANDS).unwrap();
    let mut ui = Driver::start(&[path.to_str().unwrap(), "sphere"], folder.path(), gpu.clone());
    ui.settle();
    let saved = ui.viewport();
    retype(&mut ui, "#ffd9b0", "#00ff00");
    let edited = ui.viewport();

    gpu.device.destroy();
    assert!(gpu.finish().is_err_and(|problem| problem.message.contains("was lost")));
    assert!(gpu.unless_lost(|| ui.screenshot()).is_err());
    let mut ui = ui.moved_to(GPU.clone());
    assert!(ui.editor.title() == "work* - celgraph" && ui.viewport() == edited);
    ui.press(COMMAND, Key::Z);
    assert!(ui.editor.title() == "work - celgraph" && ui.viewport() == saved);
}

#[test]
fn a_window_of_no_size_changes_nothing() {
    for (names, panel) in [("sphere", "sweep"), ("mascot", "wgsl"), ("fox", "large")] {
        let folder = tempdir().unwrap();
        let mut ui = Driver::open(&[names], folder.path());
        ui.run(panel);
        let (size, before) = (ui.size, ui.screenshot());
        for small in [[0, 0], [1, 1], [0, 940], [1600, 0], [40, 30]] {
            ui.size = small;
            ui.settle();
        }
        ui.size = size;
        ui.settle();
        assert!(ui.screenshot() == before, "with {names} and {panel}");
    }
}

#[test]
fn a_half_written_texture_leaves_the_last_picture_until_it_is_whole() {
    let folder = tempdir().unwrap();
    let (image, green) = (folder.path().join("presets/paint.png"), png([0, 255, 0]));
    save_atomically(&image, &png([255, 0, 0])).unwrap();
    fs::write(folder.path().join("presets/mine.look.ron"), TEXTURED).unwrap();
    let mut ui = Driver::open(&["mine", "sphere"], folder.path());
    for length in [0, green.len() / 2] {
        fs::write(&image, png([255, 0, 0])).unwrap();
        ui.wait_for(|ui| !ui.shows("last good picture"));
        fs::write(&image, &green[..length]).unwrap();
        ui.wait_for(|ui| ui.shows("last good picture"));
        assert!(ui.shows("paint.png") && has_color(&ui.viewport(), RED));
    }
    fs::write(&image, green).unwrap();
    ui.wait_for(|ui| has_color(&ui.viewport(), GREEN) && !ui.shows("No picture"));
}

#[test]
fn a_portrait_follows_files_that_are_written_in_place_within_one_tick_of_the_clock() {
    let (mut ui, folder) = open_files(&[("presets/mine.look.ron", "Look(ver"), ("work.look.ron", TWO_BANDS)]);
    let (preset, image) = (folder.path().join("presets/mine.look.ron"), folder.path().join("paint.png"));
    assert!(ui.shows("No picture"));
    fs::write(&image, png([255, 0, 0])).unwrap();
    let begun = preset.metadata().unwrap().modified().unwrap();
    fs::write(&preset, TEXTURED.replace("paint.png", "../paint.png")).unwrap();
    fs::File::options().write(true).open(&preset).unwrap().set_modified(begun).unwrap();
    ui.wait_for(|ui| has_color(&portrait(ui, "mine"), RED));
    fs::write(&image, png([0, 255, 0])).unwrap();
    ui.wait_for(|ui| has_color(&portrait(ui, "mine"), GREEN));
}

#[test]
fn two_editors_on_one_file_keep_each_others_edits() {
    let (mut first, folder) = open_text(TWO_BANDS);
    let path = folder.path().join("work.look.ron");
    let mut second = Driver::open(&[path.to_str().unwrap(), "sphere"], folder.path());
    retype(&mut first, "#ffd9b0", "#00ff00");
    retype(&mut second, "#3a3f6b", "#ff0000");
    first.press(COMMAND, Key::S);
    second.wait_for(|ui| ui.shows("merged with your edits"));
    second.press(COMMAND, Key::S);
    first.wait_for(|ui| ui.shows("was reloaded"));
    assert!(has_color(&first.viewport(), RED) && has_color(&first.viewport(), GREEN));

    retype(&mut first, "#00ff00", "#111111");
    retype(&mut second, "#00ff00", "#222222");
    first.press(COMMAND, Key::S);
    second.press(COMMAND, Key::S);
    assert!(second.shows("was changed by another program"));
    assert!(fs::read_to_string(&path).unwrap().contains("#111111"));
}

#[test]
fn saving_a_group_or_a_parent_exports_its_users_where_they_have_been_before() {
    let aimed = |look: &str, folder: &str| {
        look.replacen(
            "version: 1,",
            &format!(r#"version: 1, targets: [(target: "wgsl", folder: "{folder}")],"#),
            1,
        )
    };
    let variant = r#"Look(version: 1, parent: "house")"#;
    let (mut ui, folder) = open_files(&[
        ("presets/house.look.ron", HOUSE),
        ("presets/hero.look.ron", &aimed(variant, "../game")),
        ("presets/stranger.look.ron", &aimed(variant, "../elsewhere")),
        ("groups/tint.group.ron", TINT),
        ("work.look.ron", &aimed(USES_TINT, "game")),
    ]);
    let game = folder.path().join("game");
    let read = |name: &str| fs::read_to_string(game.join(name)).unwrap();
    ui.press(COMMAND, Key::E);
    ui.click("hero");
    ui.press(COMMAND, Key::E);
    let before = [read("work.wgsl"), read("hero.json")];

    ui.click("house");
    retype(&mut ui, "#ff0000", "#00ff00");
    ui.press(COMMAND, Key::S);
    assert!(ui.shows("of “hero”") && read("hero.json") != before[1] && read("work.wgsl") == before[0]);
    assert!(!folder.path().join("elsewhere").exists());

    ui.click("work");
    ui.double_click(ui.header("one"));
    retype(&mut ui, "#ff0000", "#00ff00");
    ui.press(COMMAND, Key::Q);
    ui.click("Save");
    assert!(ui.editor.has_quit() && read("work.wgsl") != before[0]);
}
