use std::fs;
use std::path::Path;

use celgraph::scene::{LightKind, SceneFile};
use celgraph::value::Value;
use egui::{Key, Modifiers, vec2};
use glam::Vec3;
use tempfile::{TempDir, tempdir};

use super::driver::Driver;
use super::{COMMAND, has_color};
use crate::support::fixture;

/// Unlit, in the material's own colour under a tint.
const PLAIN: &str = r##"Look(version: 1, parameters: {"Paint": (value: Color("#ffffff"))}, nodes: {
    "base": (kind: "base_color", inputs: {"tint": Param("Paint")}),
    "out": (kind: "surface", inputs: {"color": Wire("base", "out")}),
})"##;

/// Two squares side by side, with these materials from the left.
fn write_cards(folder: &Path, materials: [&str; 2]) {
    let square = |(material, x): (&str, i32)| {
        format!(
            "v {x} 0 0\nv {0} 0 0\nv {0} 1 0\nv {x} 1 0\nvt 0 0\nusemtl {material}\nf -4/1 -3/1 -2/1 -1/1\n",
            x + 1
        )
    };
    let squares: String = materials.into_iter().zip([-1, 0]).map(square).collect();
    fs::write(folder.join("cards.obj"), format!("mtllib cards.mtl\n{squares}")).unwrap();
}

fn paint(folder: &Path, color: [u8; 3]) {
    image::RgbImage::from_pixel(1, 1, color.into()).save(folder.join("coat.png")).unwrap();
}

fn open_cards() -> (Driver, TempDir) {
    let folder = tempdir().unwrap();
    write_cards(folder.path(), ["Skin", "Coat"]);
    paint(folder.path(), [0, 0, 255]);
    fs::write(folder.path().join("cards.mtl"), "newmtl Skin\nKd 1 1 1\nnewmtl Coat\nmap_Kd coat.png\n")
        .unwrap();
    fs::write(folder.path().join("plain.look.ron"), PLAIN).unwrap();
    let text = r#"Scene(version: 1, look: "plain.look.ron", models: {"cards": (file: "cards.obj")})"#;
    fs::write(folder.path().join("a.scene.ron"), text).unwrap();
    (Driver::open(&[folder.path().join("a.scene.ron").to_str().unwrap()], folder.path()), folder)
}

/// The colours of the left and the right square.
fn sides(ui: &mut Driver) -> [u32; 2] {
    let picture = ui.viewport();
    [1, 3].map(|quarter| {
        u32::from_be_bytes(picture.get_pixel(picture.width() * quarter / 4, picture.height() / 2).0) >> 8
    })
}

#[test]
fn a_material_keeps_its_own_value_when_its_file_is_saved_in_another_order() {
    let (mut ui, folder) = open_cards();
    ui.click("Large");
    let left = ui.editor.viewport_rect().center() - vec2(70.0, 0.0);
    ui.click_at(left);
    ui.click_at(left);
    let builds = ui.editor.hot_swap().builds();
    ui.click("#ffffff");
    ui.type_and_enter("#ff0000");
    assert_eq!((sides(&mut ui), ui.editor.hot_swap().builds()), ([0xff0000, 0x0000ff], builds));
    assert!(ui.editor.look().parameters["Paint"].value == Value::from_short("#ffffff").unwrap());

    write_cards(folder.path(), ["Coat", "Skin"]);
    ui.wait_for(|ui| sides(ui) == [0x0000ff, 0xff0000]);
    paint(folder.path(), [0, 255, 0]);
    ui.wait_for(|ui| sides(ui) == [0x00ff00, 0xff0000]);

    // A file that is caught half written leaves the picture as it was, and is read again once it is whole.
    fs::write(folder.path().join("cards.obj"), "v 0 0 0\nv 1").unwrap();
    ui.wait_for(|ui| ui.shows("cards.obj:2:"));
    assert_eq!(sides(&mut ui), [0x00ff00, 0xff0000]);
    write_cards(folder.path(), ["Skin", "Coat"]);
    ui.wait_for(|ui| sides(ui) == [0xff0000, 0x00ff00] && !ui.shows("cards.obj:2:"));

    ui.press(COMMAND, Key::S);
    assert_eq!(&SceneFile::load(&folder.path().join("a.scene.ron")).unwrap().scene, ui.editor.scene());
    assert_eq!(fs::read_to_string(folder.path().join("plain.look.ron")).unwrap(), PLAIN);
}

#[test]
fn one_material_takes_another_look_which_can_be_edited_and_is_saved_with_the_scene() {
    let (mut ui, folder) = open_cards();
    ui.click("Coat");
    ui.click("Same (plain)");
    let two_tone = ui.scroll_to("Two tone", "Anime face");
    ui.click_at(two_tone);
    let darkened = sides(&mut ui);
    assert!(darkened[0] == 0xffffff && darkened[1] > 0x800000, "{darkened:x?}");
    ui.click("Edit this look's graph");
    ui.click_at(ui.find("Scene") - vec2(55.0, 0.0));
    ui.click_beside("Dark marks");
    ui.type_and_enter("0");
    assert_eq!(sides(&mut ui), [0xffffff, 0xffd9b0]);
    ui.click("#ffd9b0");
    ui.type_and_enter("#123456");
    assert_eq!(sides(&mut ui), [0xffffff, 0x123456]);

    // The built-in look cannot hold that edit, so it is saved as a preset, and the scene names that.
    ui.press(COMMAND, Key::S);
    ui.press(Modifiers::NONE, Key::Enter);
    ui.press(COMMAND, Key::Q);
    assert!(ui.editor.has_quit());
    let mut again = Driver::open(&[folder.path().join("a.scene.ron").to_str().unwrap()], folder.path());
    assert_eq!(sides(&mut again), [0xffffff, 0x123456]);
}

#[test]
fn handles_move_turn_and_scale_and_undo_goes_back_through_scene_and_look() {
    let (mut ui, _folder) = open_cards();
    ui.click("#ffffff");
    ui.type_and_enter("#808080");
    ui.click("cards");
    let drag = |ui: &mut Driver, axis, by| {
        let handle = ui.editor.handle_position(axis).unwrap();
        ui.drag(handle, handle + by);
    };
    let (before, camera) = (ui.editor.handle_position(1).unwrap(), ui.editor.scene().camera.from);
    drag(&mut ui, 0, vec2(60.0, 25.0));
    let moved = ui.editor.handle_position(1).unwrap() - before;
    assert!((moved - vec2(60.0, 0.0)).length() < 1.0, "it follows the pointer along its axis: {moved}");
    ui.click("Rotate");
    ui.modifiers = COMMAND;
    drag(&mut ui, 1, vec2(40.0, 0.0));
    ui.modifiers = Modifiers::NONE;
    ui.click_at(ui.find("Move") + vec2(102.0, 0.0));
    drag(&mut ui, 1, vec2(0.0, -72.0));
    let placed = ui.editor.scene().models[0].clone();
    assert!(
        placed.position.x > 0.2
            && placed.position.with_x(0.0) == Vec3::ZERO
            && ui.editor.scene().camera.from == camera
    );
    assert!(
        placed.rotation.y > 0.0
            && placed.rotation.y % 15.0 == 0.0
            && placed.scale.abs_diff_eq(Vec3::new(1.0, 2.0, 1.0), 0.02),
        "{placed:?}"
    );

    for _ in 0..3 {
        assert!(
            ui.editor.scene().models[0].matrix() != glam::Affine3A::IDENTITY
                && has_color(&ui.viewport(), 0x808080)
        );
        ui.press(COMMAND, Key::Z);
    }
    ui.press(COMMAND, Key::Z);
    assert_eq!((sides(&mut ui), ui.editor.title().contains('*')), ([0xffffff, 0x0000ff], false));
    ui.press(COMMAND, Key::Y);
    assert_eq!(sides(&mut ui)[0], 0x808080);
    (0..3).for_each(|_| ui.press(COMMAND, Key::Y));
    assert_eq!(ui.editor.scene().models[0], placed);
}

#[test]
fn an_arranged_scene_is_not_lost_without_a_question() {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&["sphere"], folder.path());
    ui.click("Add");
    ui.click("Spot light");
    assert_eq!(ui.editor.scene().lights[1].kind, LightKind::Spot);
    ui.drop_file(fixture("blender/figure.glb"));
    assert!(ui.editor.scene().models.keys().eq(["sphere", "figure"]), "a drop adds to it");

    ui.click("Model…");
    ui.click("torus");
    ui.click("Cancel");
    ui.press(COMMAND, Key::Q);
    assert!(!ui.editor.has_quit() && ui.editor.scene().models.len() == 2);
    ui.click("Save");
    ui.save_as(&folder.path().join("kept"));
    assert!(ui.editor.has_quit());
    assert_eq!(&SceneFile::load(&folder.path().join("kept.scene.ron")).unwrap().scene, ui.editor.scene());
}

#[test]
fn the_time_bar_the_sliders_and_a_dropped_clip_pose_the_model_and_a_shot_brings_it_back() {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&[fixture("blender/figure.glb").to_str().unwrap()], folder.path());
    let mut seen = vec![ui.viewport()];
    let mut is_new = |ui: &mut Driver| {
        let picture = ui.viewport();
        !seen.contains(&picture) && {
            seen.push(picture);
            true
        }
    };
    ui.click_at(ui.find("Rest pose") + vec2(200.0, 0.0));
    assert!(is_new(&mut ui) && ui.shows("Wave") && (0.3..0.9).contains(&ui.editor.scene().seconds));
    ui.drop_file(fixture("blender/bow.fbx"));
    assert!(is_new(&mut ui) && ui.shows("Bow") && ui.editor.scene().models.len() == 1);

    ui.click("Large");
    ui.click("figure");
    for (label, typed) in [("Head left", "40"), ("Long nose", "1")] {
        is_new(&mut ui);
        ui.click_beside(label);
        ui.type_and_enter(typed);
        assert!(is_new(&mut ui), "{label}");
    }
    ui.click("Add");
    ui.click("Shot of this view");
    let (posed, kept) = (ui.viewport(), ui.editor.scene().clone());
    ui.click("Play");
    ui.click("Pause");
    let centre = ui.editor.viewport_rect().center();
    ui.drag(centre, centre + vec2(80.0, 0.0));
    assert!(is_new(&mut ui) && ui.editor.scene().seconds > kept.seconds);
    ui.click("Add");
    ui.click("Directional light");
    ui.click("Shot");
    ui.click("Go to it");
    assert!(
        ui.viewport() == posed && ui.editor.scene().lights["Directional"].hidden,
        "a later light is off, not lost"
    );
}

#[test]
fn repair_and_painted_data_are_a_click_away() {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&[fixture("blender/figure.fbx").to_str().unwrap()], folder.path());
    ui.click("Large");
    ui.click("figure");
    ui.click_beside("Subdivide");
    ui.click("2");
    assert!(ui.shows("1344"), "42 quads, each cut into 16");
    ui.press(COMMAND, Key::Z);
    assert!(ui.shows("84"));
    ui.click("Shaded");
    assert!(ui.shows("UV 4 (Map4)"));
    ui.click("Colour 1 red");
    let white = ui.viewport().pixels().filter(|pixel| pixel.0 == [255; 4]).count();
    assert!(white > 50_000, "{white}");
}

#[test]
fn the_editor_captures_what_the_command_line_renders() {
    let (mut ui, folder) = open_cards();
    ui.press(Modifiers::NONE, Key::F12);
    ui.click_beside("Width, height");
    ui.type_and_enter("300");
    ui.click("Save to…");
    ui.save_as(&folder.path().join("shot"));
    let shell = crate::cli::Shell::new();
    let rendered = shell.picture(&format!("{} --size 300x1024", folder.path().join("a.scene.ron").display()));
    assert!(
        ui.shows("Captured") && image::open(folder.path().join("shot.png")).unwrap().into_rgba8() == rendered
    );
}

#[test]
fn files_dropped_together_all_count_and_a_scene_ends_earlier_loads() {
    let (mut ui, folder) = open_cards();
    let [first, second] = ["a.fbx", "b.fbx"].map(|name| folder.path().join(name));
    for path in [&first, &second] {
        fs::copy(fixture("blender/bow.fbx"), path).unwrap();
    }
    ui.drop_files([
        fixture("blender/figure.glb"),
        fixture("blender/cloth.png"),
        first.clone(),
        second.clone(),
    ]);
    assert_eq!(ui.editor.scene().models["figure"].clip_files, [first, second]);

    let mut ui = Driver::open(&["sphere"], folder.path());
    ui.drop_files([fixture("blender/figure.glb"), folder.path().join("a.scene.ron")]);
    assert!(ui.editor.scene().models.keys().eq(["cards"]));
}

#[test]
fn a_new_look_that_is_given_up_is_not_saved_in_the_scene() {
    let (mut ui, folder) = open_cards();
    ui.press(COMMAND, Key::N);
    ui.click("Coat");
    ui.click("Same (Unsaved look)");
    let two_tone = ui.scroll_to("Two tone", "Anime face");
    ui.click_at(two_tone);
    ui.click("Edit this look's graph");
    ui.press(COMMAND, Key::S);
    assert_eq!(
        SceneFile::load(&folder.path().join("a.scene.ron")).unwrap().scene.look,
        Path::new("classic_cel")
    );
}

#[test]
fn surroundings_carry_over_to_another_model_and_are_asked_about_at_the_end() {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&["sphere"], folder.path());
    ui.click("Large");
    ui.click("Camera and ground");
    ui.click_beside("Yaw, pitch");
    ui.send(egui::Event::Text("30".into()));
    ui.press(Modifiers::NONE, Key::Tab);
    ui.type_and_enter("20");
    assert_eq!(<(f32, f32)>::from(ui.editor.scene().camera.from), (30.0, 20.0));

    ui.click("#dfe3ee");
    ui.type_and_enter("#202040");
    ui.drop_file(fixture("ply/text.ply"));
    assert!(ui.editor.scene().models.keys().eq(["text"]) && has_color(&ui.viewport(), 0x202040));
    ui.press(COMMAND, Key::Q);
    assert!(!ui.editor.has_quit() && ui.shows("Unsaved work"));
}

#[test]
fn every_setting_of_the_surroundings_is_worth_a_question_on_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = Driver::open(&["sphere"], folder.path());
    ui.click("Camera and ground");
    ui.click("Of the looks worn");
    ui.click("Blueprint");
    assert_eq!(ui.editor.scene().screen.as_deref(), Some("blueprint".as_ref()));
    ui.click("Find a preset");
    ui.type_and_enter("golden");
    assert!(ui.shows("Screen node does not show"));
    ui.press(COMMAND, Key::Q);
    assert!(!ui.editor.has_quit());
}
