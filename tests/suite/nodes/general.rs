//! Maths, vectors, colour, UVs, time and logic.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_6, PI};

use celgraph::scene::Scene;
use glam::Vec2;

use super::{At, at, facing, from_distance, sloping};
use crate::support::linear;

#[test]
fn numbers() {
    for (text, expected) in [
        ("ceiling value=-1.25", -1.0),
        ("round value=2.5", 3.0),
        ("round value=0.62 step=0.25", 0.5),
        ("round value=0.62 step=0", 0.62),
        ("truncate value=-1.75", -1.0),
        ("sign value=-3", -1.0),
        ("negate value=2", -2.0),
        ("modulo a=-1 b=3", 2.0),
        ("modulo a=1 b=0", 0.0),
        ("ping_pong value=2.5 length=2", 1.5),
        ("saturate value=3", 1.0),
        ("step value=0.5", 1.0),
        ("linear_step low=1 high=3 value=1.5", 0.25),
        ("linear_step low=1 high=1 value=1", 1.0),
        ("multiply_add a=2 b=3 c=4", 10.0),
        ("smooth_minimum a=1 b=1 smoothness=0.4", 0.9),
        ("smooth_minimum a=1 b=2", 1.0),
        ("exponential value=1", std::f32::consts::E),
        ("logarithm value=8 base=2", 3.0),
        ("logarithm value=0", 0.0),
        ("angle_tangent angle=0.5", 0.54630),
        ("arctangent y=1 x=-1", 3.0 * FRAC_PI_4),
        ("arctangent x=0", 0.0),
        ("arcsine value=2", FRAC_PI_2),
        ("arccosine value=-2", PI),
        ("radians degrees=30", FRAC_PI_6),
        ("degrees radians=0.5", 28.64789),
        ("distance a=1,1 b=4,5", 5.0),
        ("compare a=1 b=1", 0.0),
        ("compare a=1 is=at_least b=1", 1.0),
        ("compare a=0 is=less", 1.0),
        ("compare a=1 is=at_most", 0.0),
        ("compare a=0.5005 is=equal", 1.0),
        ("compare a=0.5005 is=unequal", 0.0),
        ("and a=0.25", 0.25),
        ("or a=0.25", 0.25),
        ("not a=0.25", 0.75),
        ("exclusive_or a=1 b=1", 0.0),
        ("branch condition=0.4 if_true=2 if_false=3", 3.0),
        ("static_switch on=2 off=3", 2.0),
        ("static_switch switch_on=false on=2 off=3", 3.0),
        ("front_face", 1.0),
        ("vignette start=-1 end=1", 0.5),
    ] {
        at().has(text, expected);
    }
    sloping(Vec2::ZERO, 0.25).has("uv; derivative value=@uv -> down", [0.0, 0.25]);
}

#[test]
fn vectors() {
    facing(0.8).has("reflect", [0.96, 0.0, 0.28]);
    // Snell: the sine falls from 0.6 to 0.4.
    at().has("refract direction=0.6,0,0.8", [-0.4, 0.0, -0.84_f32.sqrt()]);
    at().has("project value=1,2,3 onto=0,5,0 -> across", [1.0, 0.0, 3.0]);
    at().has("rotate angle=90", [1.0, 0.0, 0.0]);
    at().has("angle_between b=0,1,0; divide a=@angle_between b=90", 1.0);
    at().has("vector value=1,2,3; combine_4d xyz=@vector w=4; split value=@combine_4d -> w", 4.0);

    let mut turned = At { scene: from_distance(5.0), ..at() };
    turned.scene.camera.from.yaw = 30.0;
    turned.has("transform", [-0.5, 0.0, 0.86603]);
    turned.has("transform value=0,0,0 is_point=true", [0.0, 0.0, -5.0]);
    turned.has("transform value=0,0,1 source=camera destination=head", [0.5, 0.0, 0.86603]);
    turned.has("camera -> position", [2.5, 0.0, 4.33013]);
    turned.has("camera -> forward", [-0.5, 0.0, -0.86603]);
    At { scene: from_distance(5.0), ..at() }
        .has("camera; multiply a=@camera.pixel b=1080", 10.0 * 22.5_f32.to_radians().tan());
    at().has("model; combine x=@model.size y=@model.height", [2.0, 0.5, 0.0]);
}

#[test]
fn colour_spaces() {
    at().has(
        "hsv: to_hsv color=#3399cc; combine x=@hsv.hue y=@hsv.saturation z=@hsv.value",
        [200.0 / 360.0, 0.75, 0.8],
    );
    at().has("from_hsv hue=0.5555556 saturation=0.75 value=0.8", [0x33, 0x99, 0xcc].map(linear));
    at().has("adjust_hsv color=#cc3333 hue=-0.3333333", [0x33, 0x33, 0xcc].map(linear));
    // As in CSS Color 4, where red is oklch(0.627955 0.257683 29.2339).
    at().has(
        "lab: to_oklab color=#ff0000; combine x=@lab.lightness y=@lab.chroma z=@lab.hue",
        [0.627955, 0.257683, 29.2339 / 360.0],
    );
    at().has("from_oklab lightness=0.627955 chroma=0.257683 hue=0.0812053", [1.0, 0.0, 0.0]);
    at().has("mix_oklab a=0 b=1", 0.125);
    at().has("invert color=#3399cc", [0xcc, 0x66, 0x33].map(linear));
    at().has("levels color=#333333 black=0.1 white=0.5 gamma=2; to_srgb color=@levels", 0.5);
    at().has("replace_color color=#ff8c66 replacement=0,0,1", [0.0, 0.0, 1.0]);
    at().has("replace_color color=0,1,0 -> mask", 0.0);
    at().has("color_grade color=0.2,0.4,0.6", [0.2, 0.4, 0.6]);
    at().has("color_grade color=0.18 exposure=1 contrast=2", 0.72);
    at().has("color_grade color=0 lift=0.1,0,0", [0.1, 0.0, 0.0]);
}

#[test]
fn blend_modes_work_in_encoded_values() {
    // The formulas of the W3C's Compositing and Blending, for 0.4 under 0.8.
    for (mode, encoded) in [
        ("normal", 0.8),
        ("multiply", 0.32),
        ("screen", 0.88),
        ("overlay", 0.64),
        ("soft_light", 0.4 + 0.6 * (0.4_f32.sqrt() - 0.4)),
        ("hard_light", 0.76),
        ("darken", 0.4),
        ("lighten", 0.8),
        ("dodge", 1.0),
        ("burn", 0.25),
        ("add", 1.0),
        ("subtract", 0.0),
        ("difference", 0.4),
        ("exclusion", 0.56),
        ("color", 0.4),
    ] {
        at().has(&format!("blend base=#666666 layer=#cccccc mode={mode}; to_srgb color=@blend"), encoded);
    }
    at().has("blend base=#666666 layer=#ff0000 mode=hue", linear(0x66));
}

#[test]
fn coordinates_and_time() {
    at().has("rotate_uv uv=1,0.5 angle=90", [0.5, 1.0]);
    at().has("animate_uv uv=1,0.5 spin=0.7853982 scroll=0.05,0.1 seconds=4 mask=0.5", [0.6, 0.2]);
    at().has("polar uv=0.75,0.5", [0.25, 0.5]);
    at().has("twirl uv=0.75,0.5", [0.5, 0.75]);
    at().has("flipbook frame=22.5", [0.625, 0.375]);
    at().has("parallax depth=0.1 tangent=1,0,0,1 view=0.48,0.36,0.8", [0.44, 0.545]);

    let later = At { scene: Scene { seconds: 1.3, ..at().scene }, ..at() };
    later.has("stepped_time rate=4", 1.25);
    later.has("stepped_time rate=0", 0.0);
    for (shape, value) in [("sine", 0.65451), ("triangle", 0.6), ("square", 0.0), ("saw", 0.3)] {
        later.has(&format!("oscillate shape={shape}"), value);
    }
}
