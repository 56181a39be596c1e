//! The puppet workspace.

use celgraph::document::Source;
use celgraph::puppet::Puppet;
use egui::{Key, Modifiers, vec2};
use glam::Vec2;
use tempfile::tempdir;

use super::driver::Driver;
use super::{COMMAND, GREEN, has_color};
use crate::puppets::drawings::write_views;

fn puppet(ui: &Driver) -> Puppet {
    ui.editor.puppet().unwrap().clone()
}

fn at(ui: &Driver, x: f32, y: f32) -> egui::Pos2 {
    ui.editor.board_position(Vec2::new(x, y))
}

#[test]
fn a_puppet_is_built_from_shapes_boned_turned_and_saved() {
    let folder = tempdir().unwrap();
    let (mut ui, path) = (Driver::open(&["cube"], folder.path()), folder.path().join("blob.puppet.ron"));
    ui.run("new puppet");
    ui.save_as(&path);
    ui.click("front");
    ui.click("Add a shape…");
    ui.click("Box");
    let corners = |ui: &Driver, view: &str| {
        puppet(ui).strokes["box"].parts[0].0[view]
            .anchors()
            .iter()
            .map(|anchor| anchor.point.round())
            .collect::<Vec<_>>()
    };
    let (picture, square) = (ui.viewport(), corners(&ui, "front"));
    ui.drag(at(&ui, 80.0, 80.0), at(&ui, 160.0, 120.0));
    assert!(
        corners(&ui, "front")[2] == Vec2::new(160.0, 120.0)
            && corners(&ui, "side") == square
            && ui.viewport() != picture
            && ui.shows("— side")
    );
    ui.press(COMMAND, Key::Z);
    assert!(corners(&ui, "front") == square && ui.viewport() == picture);
    ui.double_click(at(&ui, 0.0, -80.0));
    assert_eq!(corners(&ui, "front").len(), 5);

    ui.click("side");
    ui.drag(at(&ui, 0.0, 0.0), at(&ui, -40.0, 30.0));
    assert!(
        puppet(&ui).strokes["box"].pivot.distance(glam::vec3(0.0, 30.0, 40.0)) < 0.1
            && corners(&ui, "side") == square
    );
    ui.click("Add a bone");
    ui.drag(at(&ui, 0.0, puppet(&ui).bones["bone"].end.y), at(&ui, 50.0, 150.0));
    assert!(puppet(&ui).bones["bone"].end.distance(glam::vec3(0.0, 150.0, -50.0)) < 0.1);

    // The plane is above the numbers, and 180 degrees across its right half.
    let plane = ui.find("Yaw, pitch") + vec2(96.0, -80.0);
    ui.drag(plane, plane + vec2(30.0, -20.0));
    let from = ui.editor.scene().camera.from;
    assert!((20.0..70.0).contains(&from.yaw) && (10.0..50.0).contains(&from.pitch), "{from:?}");
    ui.click("Add a key view here");
    assert!(puppet(&ui).views[2].from == from && puppet(&ui).strokes["box"].parts[0].0.len() == 3);
    ui.press(COMMAND, Key::S);
    assert!(Puppet::load(&Source::File(path)).unwrap() == puppet(&ui));
}

#[test]
fn a_bone_is_dragged_in_the_viewport_and_the_pose_is_undone_recovered_and_asked_about() {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&["fox"], folder.path());
    ui.click("front");
    let (rest, picture) = (puppet(&ui), ui.viewport());
    let [shoulder, elbow, wrist] =
        ["left collar", "left arm", "left forearm"].map(|bone| ui.editor.bone_position(bone).unwrap());
    ui.drag(elbow, shoulder + vec2(90.0, 0.0));
    let [new_elbow, new_wrist] =
        ["left arm", "left forearm"].map(|bone| ui.editor.bone_position(bone).unwrap());
    assert!(new_elbow.distance(shoulder + vec2(elbow.distance(shoulder), 0.0)) < 0.2);
    assert!(
        (new_wrist.distance(new_elbow) - wrist.distance(elbow)).abs() < 0.2
            && ui.editor.scene().camera.from.yaw == 0.0
    );
    ui.modifiers = Modifiers::SHIFT;
    ui.drag(new_elbow, shoulder + vec2(9.0, 0.0));
    ui.modifiers = Modifiers::NONE;
    assert!(ui.editor.bone_position("left arm").unwrap().distance(shoulder + vec2(9.0, 0.0)) < 0.2);

    let posed = puppet(&ui);
    (0..4).for_each(|_| ui.press(COMMAND, Key::Z));
    ui.click("front");
    assert!(puppet(&ui) == rest && ui.viewport() == picture && !ui.shows("⚠"));
    (0..4).for_each(|_| ui.press(COMMAND, Key::Y));
    (0..4).for_each(|_| ui.settle());
    drop(ui);

    let mut ui = Driver::open(&["cube"], folder.path());
    ui.click("Recover");
    assert!(puppet(&ui) == posed);
    ui.press(COMMAND, Key::Q);
    ui.click("Save");
    ui.save_as(&folder.path().join("mine"));
    assert!(
        ui.editor.has_quit()
            && Puppet::load(&Source::File(folder.path().join("mine.puppet.ron"))).unwrap() == posed
    );
}

#[test]
fn dropped_drawings_become_a_puppet_that_follows_their_files() {
    let folder = tempdir().unwrap();
    write_views(folder.path());
    let (mut ui, front) = (Driver::open(&["cube"], folder.path()), folder.path().join("front.svg"));
    ui.drop_file(front.clone());
    assert!(ui.shows("left_eye") && ui.shows("borrows its nearest drawing"));
    ui.click("head");
    ui.click_at(ui.find("Unlit") + vec2(94.0, 0.0));
    std::fs::write(&front, std::fs::read_to_string(&front).unwrap().replace("#ffcc00", "#00ff00")).unwrap();
    ui.wait_for(|ui| puppet(ui).strokes["head"].fill.unwrap().hex() == "#00ff00");
    assert!(puppet(&ui).strokes["head"].unlit && has_color(&ui.viewport(), GREEN));
}
