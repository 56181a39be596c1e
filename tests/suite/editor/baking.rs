use celgraph::model::Model;
use egui::vec2;
use image::GrayImage;
use tempfile::{TempDir, tempdir};

use super::driver::Driver;

fn open_window(item: &str) -> (Driver, TempDir) {
    let folder = tempdir().unwrap();
    let mut ui = Driver::open(&["anime_face", "sphere"], folder.path());
    ui.click("File");
    ui.click(item);
    (ui, folder)
}

/// How much of a line across the large preview is lit.
fn lit_share(ui: &mut Driver) -> f32 {
    let (left, picture) = (ui.find("0°") + vec2(-20.0, -200.0), ui.screenshot());
    (0..314).filter(|x| picture[(left.x as u32 + x, left.y as u32)][0] > 240).count() as f32 / 314.0
}

#[test]
fn dropped_masks_are_ordered_previewed_saved_and_worn() {
    let (mut ui, folder) = open_window("Bake face map…");
    let before = ui.viewport();
    // Their names run from dark to light.
    let masks = [("a.png", 64), ("b.png", 16), ("c.png", 0)].map(|(name, edge)| {
        GrayImage::from_fn(64, 64, |x, _| [255 * u8::from(x >= edge)].into())
            .save(folder.path().join(name))
            .unwrap();
        folder.path().join(name)
    });
    ui.drop_files(masks);
    assert!(ui.find("c.png").y < ui.find("a.png").y && ui.shows("in reverse"));
    ui.click("90°");
    assert!((lit_share(&mut ui) - 0.75).abs() < 0.02);

    // The middle mask, for 60° in place of 90°.
    ui.click_at(ui.find("b.png") + vec2(190.0, 0.0));
    ui.type_and_enter("60");
    ui.click("60°");
    assert!((lit_share(&mut ui) - 0.75).abs() < 0.02);

    ui.click("Save to…");
    ui.save_as(&folder.path().join("face"));
    let saved = folder.path().join("face.png");
    assert_eq!(ui.editor.scene().models["sphere"].materials["Material"].textures["face_map"], saved);
    let map = image::open(saved).unwrap().into_luma16();
    assert!(map[(15, 0)][0] < 16_384 && map[(16, 0)][0] >= 16_384);
    assert!(ui.viewport() != before);

    // Its button that moves it down.
    ui.click_at(ui.find("c.png") + vec2(267.0, 0.0));
    assert!(ui.shows("c.png: is not nested in b.png"));
}

#[test]
fn a_head_is_baked_from_the_scene() {
    let (mut ui, _folder) = open_window("Bake face map…");
    ui.click("Painted masks");
    ui.click("Head mesh");
    // Light at 60° leaves the sphere at a longitude of -30°, which is at u = 5/12.
    assert!((lit_share(&mut ui) - 7.0 / 12.0).abs() < 0.02);
}

#[test]
fn outline_normals_are_written_to_the_chosen_channel() {
    let (mut ui, folder) = open_window("Bake outline normals…");
    ui.click("uv3");
    ui.click("color2");
    ui.click("Save to…");
    ui.save_as(&folder.path().join("ball"));
    assert_eq!(
        Model::open(&folder.path().join("ball.glb")).unwrap().about.color_sets,
        ["COLOR_0", "COLOR_1"]
    );
}
