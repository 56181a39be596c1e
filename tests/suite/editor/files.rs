//! Tabs, and that no work is lost. Dropping an editor that has not quit stands for a crash.

use std::fs;
use std::path::Path;

use celgraph::value::Value;
use egui::{Key, Modifiers, vec2};

use super::driver::Driver;
use super::groups::{HOUSE, TINT, USES_TINT, open_files, rename_in_panel};
use super::{COMMAND, EMPTY_CANVAS, GREEN, RED, has_color, open_text};
use crate::support::TWO_BANDS;

pub fn retype(ui: &mut Driver, old: &str, new: &str) {
    ui.click(old);
    ui.type_and_enter(new);
}

fn change_file(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old));
    celgraph::document::save_atomically(path, text.replace(old, new).as_bytes()).unwrap();
}

#[test]
fn each_tab_has_its_own_history_and_quitting_asks_about_each() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    retype(&mut ui, "#ffd9b0", "#00ff00");
    ui.click("Blueprint");
    ui.click("Anime face");
    assert!(!ui.shows("blueprint"), "a preset that was only tried gives way to the next");
    ui.add_node("bands", EMPTY_CANVAS);
    ui.press(Modifiers::CTRL, Key::Tab);
    assert!(ui.editor.title() == "work* - celgraph" && has_color(&ui.viewport(), GREEN));
    ui.press(COMMAND, Key::Z);
    ui.press(COMMAND, Key::Z);
    assert!(ui.shows("anime_face •") && !ui.shows("work •"));
    ui.press(COMMAND, Key::Y);

    ui.press(COMMAND, Key::Q);
    ui.click("Discard");
    ui.click("Cancel");
    assert!(!ui.editor.has_quit() && ui.shows("work •"));
    ui.press(COMMAND, Key::Q);
    ui.click("Save");
    ui.click("Discard");
    assert!(
        ui.editor.has_quit()
            && fs::read_to_string(folder.path().join("work.look.ron")).unwrap().contains("#00ff00")
    );

    let mut ui = Driver::open(&["sphere"], folder.path());
    assert!(!ui.shows("Recover"));
    ui.click("File");
    ui.click("Open recent");
    ui.click("work.look.ron");
    assert!(has_color(&ui.viewport(), GREEN));
}

#[test]
fn saving_changes_no_byte_and_moving_a_node_changes_one_line() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let path = folder.path().join("work.look.ron");
    ui.add_node("curve", EMPTY_CANVAS);
    ui.select(&["light", "split"]);
    ui.press(COMMAND, Key::G);
    ui.key(Key::C);
    ui.key(Key::Enter);
    ui.press(COMMAND, Key::S);
    let saved = fs::read_to_string(&path).unwrap();

    let mut ui = Driver::open(&[path.to_str().unwrap(), "sphere"], folder.path());
    ui.press(COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
    let zoom = ui.editor.node_rect("ink").unwrap().width() / 200.0;
    for (distance, changed_lines) in [(40.0, 1), (-40.0, 0)] {
        ui.drag(ui.header("ink"), ui.header("ink") + vec2(0.0, distance * zoom));
        ui.press(COMMAND, Key::S);
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.lines().count(), saved.lines().count());
        assert_eq!(text.lines().zip(saved.lines()).filter(|(a, b)| a != b).count(), changed_lines);
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_the_work() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let path = folder.path().join("work.look.ron");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    retype(&mut ui, "#ffd9b0", "#00ff00");
    ui.press(COMMAND, Key::S);
    assert!(ui.shows("was not saved") && ui.shows("read-only") && ui.editor.title() == "work* - celgraph");
    assert_eq!(fs::read_to_string(&path).unwrap(), TWO_BANDS);
}

#[test]
fn unsaved_work_comes_back_after_a_crash_but_not_from_a_running_editor() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    retype(&mut ui, "#ffd9b0", "#00ff00");
    let edited = ui.editor.look().with_defaults(celgraph::library::Library::builtin());
    ui.press(COMMAND, Key::N);
    ui.add_node("texture", EMPTY_CANVAS);
    ui.click("No image");
    ui.click("Sample: face_map.png");
    ui.key(Key::Escape);
    ui.wire("texture", "surface", "color");
    ui.click("Add");
    ui.click("Point light");
    let picture = ui.viewport();
    assert!(!Driver::open(&["cube"], folder.path()).shows("Recover"));
    drop(ui);

    let mut ui = Driver::open(&["cube"], folder.path());
    ui.click("Cancel");
    drop(ui);
    let mut ui = Driver::open(&["cube"], folder.path());
    assert!(ui.shows("“work”, “untitled”, the scene"));
    ui.click("Recover");
    // A second crash at once must not lose it either.
    drop(ui);
    let mut ui = Driver::open(&["cube"], folder.path());
    ui.click("Recover");
    ui.click("Point");
    assert!(ui.editor.scene().lights.len() == 2 && ui.viewport() == picture);
    ui.click("work •");
    assert_eq!(*ui.editor.look(), edited);
    assert_eq!(fs::read_to_string(folder.path().join("work.look.ron")).unwrap(), TWO_BANDS);
    drop(ui);

    Driver::open(&["cube"], folder.path()).click("Discard");
    assert!(!Driver::open(&["cube"], folder.path()).shows("Recover"));
}

#[test]
fn a_file_that_changes_on_disk_is_reloaded_merged_or_asked_about() {
    let (mut ui, folder) = open_text(TWO_BANDS);
    let path = folder.path().join("work.look.ron");
    change_file(&path, "#ffd9b0", "#00ff00");
    ui.wait_for(|ui| has_color(&ui.viewport(), GREEN));
    assert!(ui.shows("was reloaded") && ui.editor.title() == "work - celgraph");

    retype(&mut ui, "0.2", "0.4");
    change_file(&path, "#3a3f6b", "#ff00ff");
    ui.wait_for(|ui| has_color(&ui.viewport(), 0xff00ff));
    assert_eq!(ui.editor.look().input("split", "edge"), Some(&Value::Float(0.4).into()));
    assert_eq!(ui.editor.title(), "work* - celgraph");

    change_file(&path, "Float(0.2)", "Float(0.3)");
    ui.wait_for(|ui| ui.shows("You both changed node \"split\", pin \"edge\""));
    retype(&mut ui, "#201020", "#ffff00");
    ui.click("Take the file's");
    assert!(ui.shows("0.3") && ui.shows("#ffff00") && ui.editor.title() == "work* - celgraph");
    ui.press(COMMAND, Key::Z);
    assert!(ui.shows("0.4") && ui.editor.title() == "work* - celgraph");

    change_file(&path, "nodes: {", "<<<<<<< HEAD\nnodes: {");
    ui.wait_for(|ui| ui.shows("cannot be read"));
    assert!(ui.shows("0.4") && has_color(&ui.viewport(), GREEN));
}

#[test]
fn an_unsaved_group_comes_back_after_a_crash() {
    let (mut ui, folder) = open_files(&[("groups/tint.group.ron", TINT), ("work.look.ron", USES_TINT)]);
    ui.double_click(ui.header("one"));
    retype(&mut ui, "#ff0000", "#00ff00");
    drop(ui);
    let mut ui = Driver::open(&["cube"], folder.path());
    ui.click("Recover");
    assert!(ui.editor.title() == "tint* - celgraph" && has_color(&ui.viewport(), GREEN));
}

#[test]
fn a_parents_discarded_edits_are_not_saved_with_its_variant_and_a_variant_cannot_replace_it() {
    let (mut ui, folder) = open_files(&[("presets/house.look.ron", HOUSE)]);
    let house = || fs::read_to_string(folder.path().join("presets/house.look.ron")).unwrap();
    rename_in_panel(&mut ui, "Skin", "Body");
    ui.run("new variant");
    retype(&mut ui, "#ff0000", "#00ff00");
    ui.press(COMMAND, Key::S);
    ui.type_and_enter("house");
    assert!(ui.shows("cannot take its place") && house() == HOUSE);
    ui.click("Close");

    ui.press(COMMAND, Key::Q);
    ui.click("Discard");
    ui.click("Save");
    ui.type_and_enter("hero");
    assert!(ui.editor.has_quit() && house() == HOUSE);
    assert!(has_color(&Driver::open(&["hero", "sphere"], folder.path()).viewport(), GREEN));
}

#[test]
fn a_saved_rename_that_is_undone_strands_no_file() {
    let (mut ui, folder) = open_files(&[("groups/tint.group.ron", TINT), ("work.look.ron", USES_TINT)]);
    ui.double_click(ui.header("one"));
    rename_in_panel(&mut ui, "Amount", "Strength");
    ui.press(Modifiers::CTRL, Key::Tab);
    ui.add_node("bands", EMPTY_CANVAS);
    ui.press(COMMAND, Key::S);
    assert!(ui.shows("and “tint”, which it uses"));
    ui.click("tint");
    ui.press(COMMAND, Key::Z);
    ui.press(COMMAND, Key::S);
    let mut ui =
        Driver::open(&[folder.path().join("work.look.ron").to_str().unwrap(), "sphere"], folder.path());
    assert!(has_color(&ui.viewport(), RED));
}

#[test]
fn undo_takes_back_a_value_whose_pin_was_renamed_since_and_redo_outlives_a_look_at_another_tab() {
    let (mut ui, _folder) = open_files(&[("groups/tint.group.ron", TINT), ("work.look.ron", USES_TINT)]);
    ui.click_at(ui.input("one", "Amount") + vec2(150.0, 0.0));
    ui.type_and_enter("0");
    ui.double_click(ui.header("one"));
    rename_in_panel(&mut ui, "Amount", "Strength");
    ui.click("work •");
    ui.press(COMMAND, Key::Z);
    assert!(has_color(&ui.viewport(), RED));
    ui.click("Blueprint");
    ui.click("work");
    ui.press(COMMAND, Key::Y);
    assert_eq!(ui.editor.look().input("one", "Strength"), Some(&Value::Float(0.0).into()));
}

#[test]
fn a_materials_value_outlives_the_renaming_of_a_new_parameter() {
    let (mut ui, _folder) = open_text(TWO_BANDS);
    ui.right_click(ui.input("paint", "b") + vec2(20.0, 0.0));
    ui.click("Expose as a parameter");
    let center = ui.editor.viewport_rect().center();
    (0..2).for_each(|_| ui.click_at(center));
    retype(&mut ui, "#ffd9b0", "#00ff00");
    ui.click_at(ui.find("Scene") - vec2(46.0, 0.0));
    rename_in_panel(&mut ui, "B", "Light");
    ui.press(COMMAND, Key::S);
    ui.click("🚫 Cancel");
    assert!(ui.editor.title() == "work - celgraph" && has_color(&ui.viewport(), GREEN));
}

#[test]
fn a_file_that_is_removed_leaves_unsaved_work_and_an_override_of_nothing_can_be_removed() {
    let variant = r##"Look(version: 1, parent: "house", parameters: {"Gone": (value: Float(1.0))})"##;
    let (mut ui, folder) = open_files(&[("presets/house.look.ron", HOUSE), ("work.look.ron", variant)]);
    fs::remove_file(folder.path().join("work.look.ron")).unwrap();
    ui.wait_for(|ui| ui.editor.title() == "work* - celgraph");
    ui.click("Not in the parent: remove");
    ui.press(COMMAND, Key::S);
    assert!(has_color(&ui.viewport(), RED) && folder.path().join("work.look.ron").is_file());
}
