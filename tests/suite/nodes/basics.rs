//! The nodes that most looks start from.

use celgraph::scene::{Bearing, Light, LightKind, Scene};
use glam::{Vec3, vec2, vec3};
use tempfile::TempDir;

use super::{At, at, facing, image, lit_from, under as lights};
use crate::support::open;

/// The input `map`, with a row of texels.
fn texture(folder: &TempDir, texels: &[[u8; 4]], settings: &str) -> String {
    format!(r#""map": {}"#, image(folder, &[texels], settings))
}

#[test]
fn n_dot_l_is_signed() {
    lit_from(vec3(0.0, 0.8, 0.6)).gives("n_dot_l", "", 0.6);
    lit_from(vec3(0.6, 0.0, -0.8)).gives("n_dot_l", "", -0.8);
    lit_from(Vec3::X).gives_on("light_direction", "", "out", [1.0, 0.0, 0.0]);
}

#[test]
fn lights_combine_before_the_ramp() {
    lights(&[(0.8, 0.6), (0.6, 0.6)]).gives("lighting", "", 0.84);
    lights(&[(0.3, 1.0), (0.3, 1.0), (-0.5, 1.0)]).gives("lighting", "", 0.6);
    lights(&[(0.5, 1.0); 8]).gives("lighting", "", 1.0);
    lights(&[]).gives("lighting", "", 0.0);
    lights(&[(-0.4, 1.0)]).gives("lighting", r#""wrap": Float(1)"#, 0.3);
}

#[test]
fn threshold_is_lit_on_its_edge_and_blends_evenly() {
    at().gives("threshold", r#""value": Float(0.5)"#, 1.0);
    at().gives("threshold", r#""value": Float(0.499)"#, 0.0);
    at().gives("threshold", r#""value": Float(0.52), "softness": Float(0.1)"#, 0.7);
}

#[test]
fn bands_are_equal() {
    for (value, expected) in
        [(-1.0, 0.0), (0.0, 0.0), (0.25, 1.0 / 3.0), (0.6, 2.0 / 3.0), (1.0, 1.0), (3.0, 1.0)]
    {
        at().gives("bands", &format!(r#""value": Float({value:?}), "count": Float(4)"#), expected);
    }
}

#[test]
fn ramp_holds_its_ends_and_mixes_hard_and_soft_stops() {
    let stops =
        r##""stops": Ramp([(0.8, "#0000ff00", Soft), (0.1, "#ff0000", Hard), (0.4, "#00ff00", Hard)])"##;
    let cases = [
        (-5.0, [1.0, 0.0, 0.0]),
        (0.399, [1.0, 0.0, 0.0]),
        (0.4, [0.0, 1.0, 0.0]),
        (0.5, [0.0, 0.75, 0.25]),
        (9.0, [0.0, 0.0, 1.0]),
    ];
    for (value, expected) in cases {
        at().gives_on("ramp", &format!(r#"{stops}, "value": Float({value:?})"#), "out", expected);
    }
    at().gives_on("ramp", &format!(r#"{stops}, "value": Float(0.5)"#), "alpha", [0.75; 3]);
}

#[test]
fn fresnel_edge_and_specular() {
    facing(0.2).gives("fresnel_edge", "", 1.0);
    facing(0.5).gives("fresnel_edge", "", 0.0);
    facing(0.2).gives("fresnel_edge", r#""mask": Float(0.25)"#, 0.25);
    facing(0.32).gives("fresnel_edge", r#""softness": Float(0.1)"#, 0.3);
    facing(0.0).gives("fresnel_edge", r#""width": Float(0)"#, 0.0);
    // 0.98^20 = 0.668, and 0.96^20 = 0.442.
    facing(0.98).gives("toon_specular", r#""mask": Float(0.6)"#, 0.6);
    facing(0.96).gives("toon_specular", "", 0.0);
    lit_from(Vec3::NEG_Z).gives("toon_specular", "", 0.0);
}

#[test]
fn a_lightmap_is_data_without_being_told() {
    let folder = TempDir::new().unwrap();
    let map = texture(&folder, &[[51, 128, 204, 102]], "");
    for (channel, expected) in [("red", 0.2), ("green", 0.50196), ("blue", 0.8), ("alpha", 0.4)] {
        at().gives("lightmap_channel", &format!(r#"{map}, "channel": Choice("{channel}")"#), expected);
    }
    at().gives("lightmap_channel", "", 0.5);
    at().gives("lightmap_channel", r#""channel": Choice("red")"#, 0.0);
}

#[test]
fn lightmap_shadow_has_three_tones() {
    for (n_dot_l, shadow, lit, deep) in
        [(0.2, 0.5, 1.0, 0.0), (0.2, 0.3, 0.0, 0.0), (1.0, 0.05, 0.0, 1.0), (-1.0, 1.0, 1.0, 0.0)]
    {
        let inputs = format!(r#""n_dot_l": Float({n_dot_l:?}), "shadow": Float({shadow:?})"#);
        at().gives_on("lightmap_shadow", &inputs, "lit", [lit; 3]);
        at().gives_on("lightmap_shadow", &inputs, "deep", [deep; 3]);
    }
}

#[test]
fn face_threshold_follows_the_light_round_the_head() {
    let folder = TempDir::new().unwrap();
    // Read at u = 0.25, this is m = 0.2 as painted and m = 0.6 mirrored.
    let map = texture(&folder, &[[51, 102, 0, 255], [153, 0, 0, 255]], "filter: Nearest");
    let check = |light: Vec3, inputs: &str, expected: f32| {
        At { uv: vec2(0.25, 0.5), ..lit_from(light) }.gives(
            "face_threshold",
            &format!("{map}, {inputs}"),
            expected,
        );
    };
    // With softness 1 the result is m - θ + 0.5, which shows θ itself.
    let soft = |light, inputs: &str, m: f32, theta: f32| {
        check(light, &format!(r#""softness": Float(1), {inputs}"#), m - theta + 0.5)
    };
    let (left, right) = (vec3(0.86603, 0.0, 0.5), vec3(-0.61237, std::f32::consts::FRAC_1_SQRT_2, 0.35355));
    let to_90 = r#""sweep": Choice("to_90")"#;

    soft(left, "", 0.2, 0.25);
    soft(left, to_90, 0.2, 0.5);
    soft(right, "", 0.6, 0.25);
    soft(right, to_90, 0.6, 0.5);
    soft(Vec3::X, "", 0.2, 0.5);
    soft(vec3(0.96, 0.0, 0.28), r#""sweep": Choice("from_60_to_120")"#, 0.2, 0.22);
    check(right, r#""shadow": Float(0.4)"#, 0.0);
    soft(left, r#""offset": Float(0.1)"#, 0.2, 0.35);
    soft(left, r#""swap_sides": Bool(true)"#, 0.6, 0.25);
    soft(Vec3::X, r#""invert": Bool(true)"#, 0.8, 0.5);
    soft(left, r#""channel": Choice("green")"#, 0.4, 0.25);
    soft(left, r#""sides": Choice("red_and_green")"#, 0.2, 0.25);
    soft(right, r#""sides": Choice("red_and_green")"#, 0.4, 0.25);
    // Half a turn of the head puts the same light on its other side.
    soft(Vec3::X, r#""forward": Vec3(0, 0, -1)"#, 0.6, 0.5);

    check(left, "", 0.0);
    check(right, "", 1.0);
    check(Vec3::X, &format!(r#"{to_90}, "channel": Choice("alpha")"#), 0.0);
    check(Vec3::NEG_Z, r#""channel": Choice("alpha")"#, 0.0);
    check(Vec3::Y, r#""channel": Choice("blue")"#, 1.0);
    check(Vec3::X, r#""channel": Choice("blue"), "forward": Vec3(1, 0, 0)"#, 1.0);
}

#[test]
fn colours_are_decoded_once() {
    at().gives_on("color", r##""value": Color("#E8A07C")"##, "out", [0.80695, 0.35153, 0.20156]);
    at().gives_on("color", r##""value": Color("#E8A07C80")"##, "alpha", [0.50196; 3]);
    at().gives("luminance", r#""color": Vec3(1, 0.5, 0)"#, 0.5702);
    at().gives_on(
        "saturation",
        r#""color": Vec3(0, 1, 0), "amount": Float(0.5)"#,
        "out",
        [0.3576, 0.8576, 0.3576],
    );
    at().gives_on(
        "mix_color",
        r#""a": Vec3(1, 0, 0), "b": Vec3(0, 0, 1), "mask": Float(0.25)"#,
        "out",
        [0.75, 0.0, 0.25],
    );
    at().gives_on("base_color", r#""tint": Vec3(0.5, 0.25, 1)"#, "out", [0.5, 0.25, 1.0]);
}

#[test]
fn textures_wrap_as_asked() {
    let folder = TempDir::new().unwrap();
    let texels = [0, 51, 102, 153].map(|grey| [grey; 4]);
    for (wrap, expected) in [("Repeat", 0.2), ("Clamp", 0.6), ("Mirror", 0.4)] {
        let map = texture(&folder, &texels, &format!("data: true, filter: Nearest, wrap: {wrap}"));
        At { uv: vec2(1.375, 0.5), ..at() }.gives("texture", &map, expected);
    }
}

#[test]
fn inputs_read_the_context() {
    facing(0.8).gives_on("normal", "", "out", [0.6, 0.0, 0.8]);
    facing(0.8).gives_on("flat_normal", "", "out", [0.0, 0.0, 1.0]);
    at().gives_on("view_direction", "", "out", [0.0, 0.0, 1.0]);
    at().gives("position", "", 0.0);
    at().gives("vertex_color", "", 1.0);
    at().gives_on("screen_position", "", "out", [540.0, 540.0, 0.0]);
    At { uv: vec2(0.25, 0.75), ..at() }.gives_on("uv", "", "out", [0.25, 0.75, 0.0]);
    At { scene: Scene { seconds: 1.5, ..at().scene }, ..at() }.gives("time", r#""speed": Float(2)"#, 3.0);
}

#[test]
fn maths_on_numbers() {
    let cases = [
        ("add", "a: 2, b: 3", 5.0),
        ("subtract", "a: 2, b: 3", -1.0),
        ("multiply", "a: 2, b: 3", 6.0),
        ("divide", "a: 3, b: 2", 1.5),
        ("divide", "a: 3, b: 0", 0.0),
        ("mix", "a: 2, b: 6, t: 0.25", 3.0),
        ("smoothstep", "low: 1, high: 3, value: 1.5", 0.15625),
        ("smoothstep", "low: 1, high: 1, value: 1", 1.0),
        ("smoothstep", "low: 1, high: 1, value: 0.9", 0.0),
        ("remap", "value: 0.5, to_low: 10, to_high: 20", 17.5),
        ("remap", "value: 2, from_low: 1, from_high: 1", 1.0),
        ("power", "base: 0.5, exponent: 3", 0.125),
        ("power", "base: -1, exponent: 0.5", 0.0),
        ("minimum", "a: 2, b: 3", 2.0),
        ("maximum", "a: 2, b: 3", 3.0),
        ("clamp", "value: 7", 1.0),
        ("one_minus", "value: 0.25", 0.75),
        ("absolute", "value: -2", 2.0),
        ("floor", "value: -1.25", -2.0),
        ("fraction", "value: -1.25", 0.75),
        ("sine", "angle: 0.5", 0.47943),
        ("cosine", "angle: 0.5", 0.87758),
        ("square_root", "value: 6.25", 2.5),
        ("square_root", "value: -1", 0.0),
        ("dot", "a: 2, b: 3", 6.0),
        ("number", "value: 7", 7.0),
    ];
    for (kind, inputs, expected) in cases {
        let inputs = inputs.split(", ").map(|input| format!("\"{})", input.replace(": ", "\": Float(")));
        at().gives(kind, &inputs.collect::<Vec<_>>().join(", "), expected);
    }
}

#[test]
fn maths_takes_the_widest_type() {
    at().gives_on("add", r#""a": Float(1), "b": Vec3(1, 2, 3)"#, "out", [2.0, 3.0, 4.0]);
    at().gives_on("add", r#""a": Vec2(1, 2), "b": Vec3(1, 2, 3)"#, "out", [2.0, 4.0, 3.0]);
    at().gives_on("multiply", r##""a": Color("#ff00ff"), "b": Vec3(2, 3, 4)"##, "out", [2.0, 0.0, 4.0]);
    at().gives("dot", r#""a": Vec2(1, 2), "b": Vec2(3, 4)"#, 11.0);
    at().gives("dot", r#""a": Vec4(1, 2, 3, 4), "b": Vec3(1, 1, 1)"#, 10.0);
    at().gives("length", r#""value": Vec2(3, 4)"#, 5.0);
    at().gives_on("normalize", r#""value": Vec3(3, 0, 4)"#, "out", [0.6, 0.0, 0.8]);
    at().gives("normalize", r#""value": Float(0)"#, 0.0);
    at().gives_on("cross", "", "out", [0.0, 0.0, 1.0]);
    at().gives_on("combine", r#""x": Float(1), "y": Vec2(2, 9), "z": Bool(true)"#, "out", [1.0, 2.0, 1.0]);
    at().gives_on("split", r#""value": Vec3(1, 2, 3)"#, "y", [2.0; 3]);
    at().gives_on("tile", r#""scale": Vec2(2, 4), "offset": Float(1)"#, "out", [2.0, 3.0, 0.0]);
}

#[test]
fn point_and_spot_lights_fade_with_distance_and_angle() {
    let under =
        |light: Light| At { scene: Scene { lights: [("lamp".into(), light)].into(), ..at().scene }, ..at() };
    let point =
        Light { kind: LightKind::Point, position: vec3(3.0, 0.0, 4.0), intensity: 0.5, ..Light::default() };
    under(point).gives_on("light_direction", "", "out", [0.6, 0.0, 0.8]);
    under(point).gives("lighting", "", 0.4);
    // (1 - (5/10)²)² of that.
    under(Light { range: 10.0, ..point }).gives("lighting", "", 0.4 * 0.5625);
    under(Light { range: 4.9, ..point }).gives("lighting", "", 0.0);

    // It shines along -Z, and the surface lies at a cosine of 0.8 from that.
    let spot = |angle, softness| {
        under(Light { kind: LightKind::Spot, from: Bearing::default(), angle, softness, ..point })
    };
    spot(80.0, 0.0).gives("lighting", "", 0.4);
    spot(70.0, 0.0).gives("lighting", "", 0.0);
    spot(120.0, 1.0).gives("lighting", "", 0.4 * (0.8 - 0.5) / (1.0 - 0.5));
}

#[test]
fn every_set_and_tangent_reaches_the_graph_as_stored() {
    let painted = At { model: Some(open("gltf/many_sets.gltf")), ..at() };
    for set in 2..=4 {
        let stored = (set - 1) as f32;
        painted.gives_on(
            "uv",
            &format!(r#""layer": Choice("{set}")"#),
            "out",
            [stored / 4.0, stored / 8.0, 0.0],
        );
    }
    for set in 1..=8 {
        let layer = format!(r#""layer": Choice("{set}")"#);
        painted.gives_on("vertex_color", &layer, "out", [set as f32 / 8.0, 0.5, 0.25]);
        painted.gives_on("vertex_color", &layer, "alpha", [1.0 - (set - 1) as f32 / 16.0; 3]);
    }
    painted.gives_on("tangent", "", "out", [0.0, 1.0, 0.0]);
    painted.gives_on("tangent", "", "bitangent", [1.0, 0.0, 0.0]);

    at().gives("uv", r#""layer": Choice("3")"#, 0.0);
    at().gives("vertex_color", r#""layer": Choice("5")"#, 1.0);
    at().gives_on("head_axes", "", "left", [1.0, 0.0, 0.0]);
    at().gives("cast_shadow", r#""shadow": Float(0), "strength": Float(0.25)"#, 0.75);
}
