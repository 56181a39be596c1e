use celgraph::scene::SceneFile;
use egui::Key;
use serde_json::json;
use tempfile::{TempDir, tempdir};

use super::driver::Driver;
use super::{COMMAND, has_color};
use crate::vrm::Vrm;

const RED: u32 = 0xff0000;
const BLUE: u32 = 0x0000ff;
const GREEN: u32 = 0x00ff00;

/// With `hero.vrm`: a red ball behind a blue card.
fn folder_with_hero() -> TempDir {
    let unlit = |color| json!({"shader": "VRM/UnlitTexture", "vectorProperties": {"_Color": color}});
    let (folder, mut vrm) = (tempdir().unwrap(), Vrm::old([unlit([1, 0, 0, 1]), unlit([0, 0, 1, 1])]));
    vrm.json["materials"] = json!([{"name": "Ball"}, {"name": "Card"}]);
    vrm.write(folder.path(), "hero");
    folder
}

fn open(looks: &[&str], folder: &TempDir) -> Driver {
    Driver::open(&[looks, &[folder.path().join("hero.vrm").to_str().unwrap()]].concat(), folder.path())
}

fn colors(ui: &mut Driver) -> Vec<u32> {
    let picture = ui.viewport();
    [RED, GREEN, BLUE].into_iter().filter(|&color| has_color(&picture, color)).collect()
}

#[test]
fn a_vrm_opens_as_authored_until_a_preset_is_picked() {
    let folder = folder_with_hero();
    let mut ui = open(&[], &folder);
    assert_eq!(colors(&mut ui), [RED, BLUE]);
    assert!(ui.shows("own look for “Ball”"));

    ui.click("Arcade fighter");
    assert!(colors(&mut ui).is_empty() && !ui.shows("This graph"));
    ui.click("As authored");
    assert_eq!(colors(&mut ui), [RED, BLUE]);
    ui.press(COMMAND, Key::Q);
    assert!(ui.editor.has_quit());
    assert_eq!(celgraph::document::files_below(folder.path(), ".look.ron").count(), 0);

    assert!(colors(&mut open(&["two_tone"], &folder)).is_empty());
}

#[test]
fn a_dropped_vrm_leaves_the_artists_look_in_the_graph_and_says_so() {
    let folder = folder_with_hero();
    let look = folder.path().join("green.look.ron");
    let text =
        r##"Look(version: 1, nodes: {"out": (kind: "surface", inputs: {"color": Color("#00ff00")})})"##;
    std::fs::write(&look, text).unwrap();
    let mut ui = Driver::open(&[look.to_str().unwrap(), "cube"], folder.path());
    ui.drop_file(folder.path().join("hero.vrm"));
    assert_eq!(colors(&mut ui), [RED, BLUE]);
    assert!(ui.shows("not in the picture"));
    ui.click("Put this look on");
    assert_eq!(colors(&mut ui), [GREEN]);
}

#[test]
fn a_materials_own_look_is_edited_and_saved_with_the_scene() {
    let folder = folder_with_hero();
    let mut ui = open(&[], &folder);
    ui.click("Edit the look of…");
    ui.click("Card");
    ui.click("#0000ff");
    ui.type_and_enter("#00ff00");
    assert_eq!(colors(&mut ui), [RED, GREEN]);

    let scene = folder.path().join("a.scene.ron");
    ui.click("File");
    ui.click("Save scene as…");
    ui.type_and_enter("my_card");
    ui.save_as(&scene);
    let placed = SceneFile::load(&scene).unwrap().scene.models[0].clone();
    assert_eq!(placed.look, Some("own".into()));
    assert!(placed.materials["Card"].look.as_ref().unwrap().ends_with("presets/my_card.look.ron"));

    let mut ui = Driver::open(&[scene.to_str().unwrap()], folder.path());
    assert_eq!(colors(&mut ui), [RED, GREEN]);
    ui.click("Card");
    ui.click("my_card");
    ui.click("Same (As authored)");
    assert_eq!(colors(&mut ui), [RED, BLUE]);
}
