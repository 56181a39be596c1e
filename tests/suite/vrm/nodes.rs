//! The MToon nodes on the GPU, against values worked from the specification's formulas.

use celgraph::scene::{Ambient, Bearing, Light};
use celgraph::value::Color;
use glam::{Vec3, vec2, vec3};

use crate::nodes::{At, at, facing, lit_from};

fn lit_at(n_dot_l: f32) -> At {
    lit_from(vec3((1.0 - n_dot_l * n_dot_l).sqrt(), 0.0, n_dot_l))
}

fn grey(level: f32) -> Color {
    Color::Linear([level; 4])
}

fn in_the_dark(mut at: At, sky: f32, ground: f32) -> At {
    at.scene.lights.clear();
    at.scene.ambient = Ambient { sky: grey(sky), ground: grey(ground) };
    at
}

const SHADE_AND_BASE: &str = r#""shade": Vec3(0.4, 0.2, 0.3), "base": Vec3(1, 0.8, 0.6)"#;

#[test]
fn shading_blends_from_shade_to_base() {
    for (n_dot_l, lit) in [(-0.1, 0.0), (0.0, 0.5), (0.05, 0.75), (0.1, 1.0)] {
        lit_at(n_dot_l).gives_on("mtoon_shading", "", "lit", [lit; 3]);
    }
    lit_at(0.2).gives_on("mtoon_shading", r#""shift": Float(-0.3), "toony": Float(0.5)"#, "lit", [0.4; 3]);
    lit_at(0.05).gives_on("mtoon_shading", SHADE_AND_BASE, "out", [0.85, 0.65, 0.525]);
}

#[test]
fn the_ends_of_toony_and_shift_give_numbers() {
    let square_on = At { normal: Vec3::X, ..at() };
    square_on.gives_on("mtoon_shading", r#""toony": Float(1)"#, "lit", [1.0; 3]);
    lit_at(-0.001).gives_on("mtoon_shading", r#""toony": Float(1)"#, "lit", [0.0; 3]);
    square_on.gives_on("mtoon_shading", r#""toony": Float(0), "shift": Float(-1)"#, "lit", [0.0; 3]);
    square_on.gives_on("mtoon_shading", r#""toony": Float(0), "shift": Float(1)"#, "lit", [1.0; 3]);
}

#[test]
fn each_light_adds_its_own_blend() {
    let mut two = at();
    let behind = Bearing { yaw: 180.0, pitch: 0.0 };
    two.scene.lights.insert("Back".into(), Light { from: behind, color: grey(0.5), ..Light::default() });
    two.gives_on("mtoon_shading", SHADE_AND_BASE, "out", [1.2, 0.9, 0.75]);
}

#[test]
fn ambient_light_is_evened_out_and_lights_the_base() {
    let upwards = in_the_dark(At { normal: Vec3::Y, ..at() }, 0.6, 0.2);
    upwards.gives_on("mtoon_shading", SHADE_AND_BASE, "out", [0.42, 0.336, 0.252]);
}

#[test]
fn the_rim_follows_power_lift_mask_and_light() {
    facing(0.5).gives("mtoon_rim", "", 0.03125);
    facing(0.5).gives("mtoon_rim", r#""lift": Float(0.2)"#, 0.16807);
    facing(0.5).gives("mtoon_rim", r#""power": Float(0)"#, 1.0);
    facing(0.5).gives("mtoon_rim", r#""power": Float(0), "lift": Float(-1)"#, 0.0);
    let inputs = r#""power": Float(1), "matcap": Float(0.3), "mask": Float(0.5)"#;
    facing(0.5).gives("mtoon_rim", inputs, 0.4);
    in_the_dark(facing(0.5), 0.3, 0.1).gives("mtoon_rim", inputs, 0.08);
    in_the_dark(facing(0.5), 0.3, 0.1).gives(
        "mtoon_rim",
        &format!(r#"{inputs}, "lighting_mix": Float(0.5)"#),
        0.24,
    );
}

#[test]
fn the_line_mixes_in_the_surface() {
    for (mix, expected) in [(0.0, 0.5), (0.5, 0.3), (1.0, 0.1)] {
        let inputs = format!(r#""color": Float(0.5), "surface": Float(0.2), "lighting_mix": Float({mix:?})"#);
        at().gives("mtoon_line_color", &inputs, expected);
    }
}

#[test]
fn screen_width_is_a_share_of_the_height() {
    facing(0.0).gives("mtoon_screen_width", r#""width": Float(0.0025)"#, 2.7);
    facing(0.6).gives("mtoon_screen_width", r#""width": Float(0.0025)"#, 2.7 * 0.64);
    let mut perspective = at();
    perspective.gives_on("mtoon_screen_width", "", "thin_beyond", [0.0; 3]);
    perspective.scene.camera.orthographic = false;
    perspective.gives_on("mtoon_screen_width", "", "thin_beyond", [1.0 / 15_f32.to_radians().tan(); 3]);
}

#[test]
fn uvs_turn_and_then_scroll() {
    let inputs =
        r#""spin": Float(1.5707964), "scroll": Vec2(0.1, 0.2), "seconds": Float(2), "mask": Float(0.5)"#;
    At { uv: vec2(1.0, 0.5), ..at() }.gives_on("animate_uv", inputs, "out", [0.6, 0.2, 0.0]);
}

#[test]
fn gltf_shading_is_lambert_and_ggx() {
    // Head on, a black metal reflects nothing, even at the peak of its highlight.
    at().gives("gltf_shading", r#""base": Float(0), "metallic": Float(1), "roughness": Float(0)"#, 0.0);
    lit_at(-0.5).gives("gltf_shading", r#""roughness": Float(0)"#, 0.0);
    in_the_dark(at(), 0.6, 0.2).gives(
        "gltf_shading",
        r#""base": Float(0.5), "roughness": Float(0), "occlusion": Float(0.5)"#,
        0.2 * (0.48 + 0.04),
    );
    // A mirror's highlight is elsewhere, which leaves the 96 % that enters the surface.
    lit_at(0.6).gives("gltf_shading", r#""base": Float(0.5), "roughness": Float(0)"#, 0.96 * 0.5 * 0.6);
}
