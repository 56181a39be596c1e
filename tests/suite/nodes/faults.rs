//! Faults that other toon shaders have shipped. Those of MToon, of shadows and of hulls are tested with their subjects.

use std::collections::BTreeSet;

use celgraph::scene::{Bearing, Light, Scene};
use celgraph::value::Color;
use glam::vec3;
use image::RgbaImage;

use super::{Linear, from_distance, graph};
use crate::support::{Set, linear, model, preset, render};

const CHARACTER_PRESETS: [&str; 11] = [
    "anime_face",
    "arcade_fighter",
    "classic_cel",
    "fading_detail",
    "glossy_hair",
    "lightmap_and_face_map",
    "ramp_by_material",
    "screen_ink",
    "soft_pastel",
    "two_shades",
    "warm_and_cool",
];

/// The colours that each cover at least a hundredth of the picture.
fn flat_colors(picture: &RgbaImage) -> BTreeSet<[u8; 4]> {
    let mut pixels: Vec<_> = picture.pixels().map(|pixel| pixel.0).collect();
    pixels.sort_unstable();
    pixels.chunk_by(|a, b| a == b).filter(|run| run.len() * 100 > pixels.len()).map(|run| run[0]).collect()
}

#[test]
fn three_lights_do_not_wash_the_bands_out() {
    let look = graph("lighting; ramp value=@lighting; surface color=@ramp");
    let mut scene = Scene::default();
    let one = flat_colors(&render(&look, &model("sphere"), &scene, [128, 128], 4));
    for (name, yaw) in [("Fill", 70.0), ("Back", 150.0)] {
        scene.lights.insert(
            name.into(),
            Light { from: Bearing { yaw, pitch: 0.0 }, intensity: 0.3, ..Light::default() },
        );
    }
    assert_eq!(
        (one.len(), flat_colors(&render(&look, &model("sphere"), &scene, [128, 128], 4))),
        (4, one.clone())
    );
}

#[test]
fn a_matcap_holds_at_the_edge_of_the_picture() {
    let mut set = Set::of(&model("sphere"), &from_distance(6.0));
    set.scene.models[0].position.x = 6.0;
    let picture = Linear::drawn("matcap; surface color=@matcap.uv", &mut set, [900, 300]);
    // The line of sight through the sphere's centre is 45° off the axis, and meets it head on.
    let uv = picture.at((450.0 + 150.0 / 22.5_f32.to_radians().tan()) as u32, 150);
    assert!((uv.x - 0.5).abs() < 0.01 && (uv.y - 0.5).abs() < 0.01, "{uv}");
}

#[test]
fn a_face_shadow_follows_the_head_bone_and_agrees_with_the_body_after_a_half_turn() {
    let look = graph("face_threshold; surface color=@face_threshold");
    let face = |head: f32, body: f32, light: f32, mirror: f32| {
        let mut set = Set::of(&model("mascot"), &Scene { shadows: false, ..Scene::default() });
        (set.scene.models[0].pose.head.x, set.scene.models[0].rotation.y) = (head, body);
        (set.scene.camera.from.yaw, set.scene.lights[0].from) =
            (head + body, Bearing { yaw: light, pitch: 0.0 });
        set.scene.models[0].scale.x = mirror;
        for material in ["Hair", "Brows", "Skin", "Cloth", "Metal"] {
            set.scene.models[0].change_finish(&material.into(), |finish| finish.hidden = true);
        }
        let picture = set.render(Some(&look), [200, 200], 1);
        let turn = glam::Quat::from_rotation_y((head + body).to_radians());
        [-0.12, 0.12].map(|x| set.pixel_at(&picture, turn * vec3(x, 0.72, 0.15))[0])
    };
    assert_eq!(face(0.0, 0.0, 90.0, 1.0), [0, 255]);
    assert_eq!(face(0.0, 180.0, 90.0, 1.0), [255, 0]);
    assert_eq!(face(0.0, 0.0, 90.0, -1.0), [0, 255]);
    assert_eq!(face(80.0, 0.0, 90.0, 1.0), [255, 255]);
}

#[test]
fn characters_and_their_lines_take_the_light_of_a_dark_room_and_still_read() {
    let sphere = model("sphere");
    let under = |name: &str, color: u32, intensity: f32| {
        let mut scene = Scene { background: Color::TRANSPARENT, ..Scene::default() };
        (scene.lights[0].color, scene.lights[0].intensity) =
            (Color::Hex(crate::support::rgb(color)), intensity);
        scene.lights[0].from.yaw = -80.0;
        let mut look = preset(name);
        look.set_parameter("Line width", "20").unwrap();
        render(&look, &sphere, &scene, [96, 96], 1)
    };
    for name in CHARACTER_PRESETS {
        let [day, night, lamp] = [(0xffffff, 1.0), (0xffffff, 0.03), (0xff5020, 1.0)]
            .map(|(color, intensity)| under(name, color, intensity));
        let [lit, shaded] = [(34, 34), (74, 66)];
        let green = |picture: &RgbaImage, (x, y)| linear(picture.get_pixel(x, y)[1]);
        assert!(
            (0.2..0.5).contains(&(green(&night, lit) / green(&day, lit))),
            "{name} is too dark or too bright"
        );
        let edge = (0..48).find(|&x| day.get_pixel(x, 48)[3] > 0).map(|x| (x, 48)).unwrap();
        assert!(green(&night, edge) < 0.5 * green(&night, shaded), "{name} has a line that glows");
        assert!(green(&night, shaded) < 0.8 * green(&night, lit), "{name} loses its shade");
        assert!(
            green(&lamp, lit) < 0.5 * green(&day, lit)
                && lamp.get_pixel(34, 34)[0] + 2 >= day.get_pixel(34, 34)[0],
            "{name}"
        );
    }
}
