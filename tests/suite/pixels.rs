//! Whole pictures against the maths.

use celgraph::library::Library;
use celgraph::look::{Blend, Cull, Look};
use celgraph::model::Model;
use celgraph::render::LookBuilder;
use celgraph::scene::{Bearing, Camera, Scene};
use celgraph::value::Color;
use glam::{Vec2, Vec3, vec2, vec3};
use image::RgbaImage;

use crate::nodes::Linear;
use crate::support::{
    GPU, Set, TWO_BANDS, chain, front_view, linear, look, model, parse, pixels_a_unit, render, rgb, square,
};

fn flat(inputs: &str) -> Look {
    look(&format!(r#""out": (kind: "surface", inputs: {{{inputs}}})"#))
}

fn on_black(camera: Camera) -> Scene {
    Scene { camera, background: Color::Hex(rgb(0)), ..Scene::default() }
}

/// A red surface with a green line, so that each one's coverage can be read from its own channel.
fn inked(inputs: &str) -> Look {
    look(&format!(
        r##""out": (kind: "surface", inputs: {{"color": Color("#ff0000")}}),
        "ink": (kind: "outline_hull", inputs: {{"color": Color("#00ff00"), {inputs}}})"##
    ))
}

/// The width of the ring around a disc, from the areas of the two.
fn ring_width(picture: &RgbaImage) -> f32 {
    let area =
        |channel: usize| picture.pixels().map(|pixel| f64::from(linear(pixel[channel]))).sum::<f64>() as f32;
    ((area(0) + area(1)) / std::f32::consts::PI).sqrt() - (area(0) / std::f32::consts::PI).sqrt()
}

fn centre(look: &Look, model: &Model, scene: &Scene) -> [u8; 4] {
    render(look, model, scene, [9, 9], 4).get_pixel(4, 4).0
}

#[test]
fn every_hex_code_comes_out_as_typed() {
    let mut look = parse(
        r##"Look(version: 1, parameters: {"c": (value: Color("#000000"))},
        nodes: {"out": (kind: "surface", inputs: {"color": Param("c")})})"##,
    );
    let model = square(Vec3::Z, |uv| uv);
    for first in (0..=255_u8).step_by(3) {
        let code = [first, first.wrapping_add(1), first.wrapping_add(2), 255];
        look.set_parameter("c", &Color::Hex(code).hex()).unwrap();
        let scene = Scene { background: Color::Hex(code), ..Scene::default() };
        assert!(render(&look, &model, &scene, [8, 8], 4).pixels().all(|pixel| pixel.0 == code), "{code:?}");
    }
    assert_eq!(centre(&flat(r#""color": Float(0.5)"#), &model, &Scene::default()), rgb(0xbcbcbc));
}

#[test]
fn a_colour_texture_comes_out_as_painted_and_upright() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("codes.png");
    let painted =
        RgbaImage::from_fn(16, 16, |x, y| image::Rgba([(y * 16 + x) as u8, x as u8, 255 - y as u8, 255]));
    painted.save(&path).unwrap();
    let look = look(&format!(
        r#""map": (kind: "texture", inputs: {{"map": Texture(path: {path:?}, filter: Nearest)}}),
        "out": (kind: "surface", inputs: {{"color": Wire("map", "out")}})"#
    ));
    let model = square(Vec3::Z, |uv| uv);
    let picture = render(&look, &model, &front_view(Vec3::Z), [256, 256], 1);
    for (x, y, texel) in painted.enumerate_pixels() {
        let at = 128.0 + ((vec2(x as f32, y as f32) + 0.5) / 8.0 - 1.0) * pixels_a_unit(&model, 256);
        let shown = picture.get_pixel(at.x as u32, at.y as u32);
        // Decoding sRGB texels is the device's work, for which Vulkan allows this much error.
        assert!(shown.0.iter().zip(texel.0).all(|(a, b)| a.abs_diff(b) <= 1), "{shown:?} for {texel:?}");
    }
}

#[test]
fn mipmaps_average_in_linear_light() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checks.png");
    image::GrayImage::from_fn(256, 256, |x, y| image::Luma([255 * ((x + y) % 2) as u8])).save(&path).unwrap();
    let look = look(&format!(
        r#""map": (kind: "texture", inputs: {{"map": Texture(path: {path:?})}}),
        "out": (kind: "surface", inputs: {{"color": Wire("map", "out")}})"#
    ));
    assert!(centre(&look, &square(Vec3::Z, |uv| uv), &Scene::default())[0].abs_diff(0xbc) <= 1);
}

#[test]
fn two_bands_split_a_sphere_where_the_maths_says() {
    let (sphere, light) = (model("sphere"), vec3(0.6, 0.48, 0.64));
    let picture = render(&parse(TWO_BANDS), &sphere, &front_view(light), [400, 400], 4);
    let mut checked = 0;
    for (x, y, pixel) in picture.enumerate_pixels() {
        let at = (vec2(x as f32, y as f32) + 0.5 - 200.0) * vec2(1.0, -1.0) / pixels_a_unit(&sphere, 400);
        let n_dot_l = at.extend((1.0 - at.length_squared()).sqrt()).dot(light);
        if at.length() < 0.97 && (n_dot_l - 0.2).abs() > 0.02 {
            assert_eq!(pixel.0, rgb(if n_dot_l > 0.2 { 0xffd9b0 } else { 0x3a3f6b }), "at {x}, {y}");
            checked += 1;
        }
    }
    assert!(checked > 75_000);
}

#[test]
fn band_edges_blend_over_exactly_one_pixel() {
    let model = square(Vec3::Z, |uv| uv);
    // The edge lies a quarter of a pixel before the centre of column 32, which is then 0.75 lit.
    let edge = 0.5 + 0.25 / (2.0 * pixels_a_unit(&model, 64));
    let nodes = [
        format!(r#"kind: "threshold", inputs: {{"value": Wire("uv", "out"), "edge": Float({edge})}}"#),
        format!(
            r##"kind: "ramp", inputs: {{"value": Wire("uv", "out"), "stops": Ramp([(0, "#000", Hard), ({edge}, "#fff", Hard)])}}"##
        ),
    ];
    for node in nodes {
        let look = look(&format!(
            r#""uv": (kind: "uv"), "n": ({node}), "out": (kind: "surface", inputs: {{"color": Wire("n", "out")}})"#
        ));
        let picture = render(&look, &model, &front_view(Vec3::Z), [64, 64], 1);
        let [before, on, after] = [31, 32, 33].map(|x| linear(picture.get_pixel(x, 32)[0]));
        assert!(before == 0.0 && (on - 0.75).abs() < 0.01 && after == 1.0, "{node}: {before}, {on}, {after}");
    }
}

#[test]
fn an_outline_keeps_its_width_at_any_zoom_and_its_weight_at_any_size() {
    let (look, sphere) = (inked(r#""width": Float(12)"#), model("sphere"));
    for (zoom, orthographic, size) in [
        (1.0, false, [540, 540]),
        (0.3, false, [540, 540]),
        (0.6, true, [900, 540]),
        (1.0, false, [270, 1080]),
    ] {
        let scene = on_black(Camera { zoom, orthographic, ..Camera::default() });
        let width = ring_width(&render(&look, &sphere, &scene, size, 4));
        let expected = 12.0 * size[1] as f32 / 1080.0;
        assert!((width - expected).abs() < 0.15, "zoom {zoom}, {size:?}: {width} for {expected}");
    }
}

#[test]
fn an_outline_obeys_its_units_mask_cap_and_offset() {
    let sphere = model("sphere");
    let width = |inputs: &str, orthographic| {
        ring_width(&render(
            &inked(inputs),
            &sphere,
            &on_black(Camera { orthographic, ..Camera::default() }),
            [540, 540],
            4,
        ))
    };
    // The silhouette of a unit sphere seen from d lies at depth d - 1/d.
    let distance = 1.15 / 15_f32.to_radians().sin();
    let cases = [
        (
            width(r#""width": Float(0.05), "units": Choice("world")"#, true),
            0.05 * pixels_a_unit(&sphere, 540),
        ),
        (width(r#""width": Float(12), "mask": Float(0.5)"#, false), 3.0),
        (
            width(r#""width": Float(12), "thin_beyond": Float(2)"#, false),
            6.0 * 2.0 / (distance - 1.0 / distance),
        ),
        (width(r#""width": Float(12), "thin_beyond": Float(2)"#, true), 6.0),
        (width(r#""width": Float(12), "depth_offset": Float(1)"#, false), 6.0),
        (width(r#""width": Float(12), "depth_offset": Float(1000)"#, false), 6.0),
        (width(r#""mask": Float(0)"#, false), 0.0),
    ];
    for (index, (width, expected)) in cases.into_iter().enumerate() {
        assert!((width - expected).abs() < 0.15, "case {index}: {width} for {expected}");
    }
}

#[test]
fn an_outline_is_closed_round_a_cube() {
    let (look, cube) = (inked(r#""width": Float(20)"#), model("cube"));
    for (yaw, pitch) in [(0.0, 0.0), (45.0, 0.0), (30.0, 25.0), (-110.0, -50.0), (0.0, 90.0), (14.0, 9.0)] {
        for orthographic in [false, true] {
            let camera = Camera { from: Bearing { yaw, pitch }, orthographic, ..Camera::default() };
            let picture = render(&look, &cube, &on_black(camera), [300, 300], 1);
            let surface: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] == 255).collect();
            assert!(surface.len() > 10_000);
            for (x, y, _) in surface {
                let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
                assert!(
                    neighbours.iter().all(|&(x, y)| picture.get_pixel(x, y).0 != rgb(0)),
                    "a gap at {x}, {y} from {yaw}, {pitch}"
                );
            }
        }
    }
}

#[test]
fn the_cut_applies_to_the_outline_too() {
    let look = look(
        r#""where": (kind: "position"),
        "out": (kind: "surface", inputs: {"alpha": Wire("where", "out"), "cutoff": Float(0.001)}),
        "ink": (kind: "outline_hull", inputs: {"width": Float(40), "color": Float(1)})"#,
    );
    let picture = render(&look, &model("sphere"), &on_black(Camera::default()), [200, 200], 1);
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| x >= 100 || pixel.0 == rgb(0)));
    assert!(picture.pixels().any(|pixel| pixel.0 == rgb(0xffffff)));
}

#[test]
fn blending_is_linear_and_shows_one_layer() {
    let scene = Scene { background: Color::Linear([0.25, 0.25, 0.25, 1.0]), ..Scene::default() };
    for (blend, expected) in
        [(Blend::Opaque, 0.5), (Blend::Alpha, 0.375), (Blend::Additive, 0.5), (Blend::Multiply, 0.1875)]
    {
        let mut look = flat(r#""color": Float(0.5), "alpha": Float(0.5)"#);
        (look.state.blend, look.state.cull) = (blend, Cull::None);
        for yaw in [10.0, 190.0] {
            let scene = Scene {
                camera: Camera { from: Bearing { yaw, pitch: 5.0 }, ..Camera::default() },
                ..scene.clone()
            };
            let shown = linear(centre(&look, &model("cube"), &scene)[0]);
            assert!((shown - expected).abs() < 0.005, "{blend:?} from {yaw}: {shown}");
        }
    }
}

#[test]
fn a_transparent_background_leaves_no_fringe() {
    let scene = Scene { background: Color::TRANSPARENT, ..Scene::default() };
    let picture = render(&flat(r##""color": Color("#e8a07c")"##), &model("sphere"), &scene, [100, 100], 4);
    assert!(picture.pixels().filter(|pixel| (1..255).contains(&pixel[3])).count() > 100);
    assert!(picture.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == rgb(0xe8a07c)[..3]));
}

#[test]
fn the_back_of_a_double_sided_face_has_its_normal_turned() {
    let mut look =
        look(r#""n": (kind: "n_dot_l"), "out": (kind: "surface", inputs: {"color": Wire("n", "out")})"#);
    let mut scene = front_view(Vec3::NEG_Z);
    scene.camera.from.yaw = 180.0;
    let model = square(Vec3::Z, |_| Vec2::ZERO);
    assert_eq!(centre(&look, &model, &scene), scene.background.bytes());
    look.state.cull = Cull::None;
    assert_eq!(centre(&look, &model, &scene), rgb(0xffffff));
}

#[test]
fn views_are_named_as_documented() {
    let look =
        look(r#""n": (kind: "normal"), "out": (kind: "surface", inputs: {"color": Wire("n", "out")})"#);
    for (yaw, pitch, expected) in [(0.0, 0.0, 0x0000ff), (90.0, 0.0, 0xff0000), (0.0, 90.0, 0x00ff00)] {
        let scene = on_black(Camera { from: Bearing { yaw, pitch }, ..Camera::default() });
        assert_eq!(centre(&look, &model("cube"), &scene), rgb(expected));
    }
}

#[test]
fn built_in_models_face_outwards() {
    let look = look(
        r#""n": (kind: "normal"), "v": (kind: "view_direction"),
        "facing": (kind: "dot", inputs: {"a": Wire("n", "out"), "b": Wire("v", "out")}),
        "out": (kind: "surface", inputs: {"color": Wire("facing", "out")})"#,
    );
    for builtin in celgraph::model::BUILTINS {
        let picture = render(&look, &model(builtin.name), &on_black(Camera::default()), [100, 100], 1);
        assert!(picture.pixels().filter(|pixel| pixel[0] > 200).count() > 1_000, "{}", builtin.name);
    }
}

#[test]
fn tiles_join_without_a_seam() {
    let look = look(
        r#""at": (kind: "screen_position"),
        "scaled": (kind: "divide", inputs: {"a": Wire("at", "out"), "b": Vec2(71280, 1080)}),
        "out": (kind: "surface", inputs: {"color": Wire("scaled", "out")})"#,
    );
    let scene = on_black(Camera { zoom: 100.0, orthographic: true, ..Camera::default() });
    let model = square(Vec3::Z, |uv| uv);
    let picture = render(&look, &model, &scene, [4224, 64], 1);
    let half_width = 100.0 * pixels_a_unit(&model, 64);
    for x in 0..4224 {
        let is_covered = (x as f32 + 0.5 - 2112.0).abs() < half_width;
        let expected = if is_covered { (x as f32 + 0.5) / 4224.0 } else { 0.0 };
        assert!((linear(picture.get_pixel(x, 32)[0]) - expected).abs() < 0.006, "at {x}");
    }
}

#[test]
fn a_look_that_is_cut_into_parts_computes_the_same() {
    let mut look = chain(800, 1.0 / 4096.0);
    // A wire from the first part to the last: 800/4096 + 200/4096 + 1048/4096 = 0.5.
    look.nodes.extend(
        crate::support::look(
            r#""sum": (kind: "add", inputs: {"a": Wire("n800", "out"), "b": Wire("n200", "out")}),
            "out": (kind: "surface", inputs: {"color": Wire("sum", "out"), "emission": Float(0.255859375)})"#,
        )
        .nodes,
    );
    assert_eq!(centre(&look, &model("cube"), &Scene::default()), rgb(0xbcbcbc));
}

#[test]
fn an_outline_leaves_no_specks_where_a_saddle_faces_the_camera() {
    let look = look(
        r##""normal": (kind: "normal"), "depth": (kind: "dot", inputs: {"a": Wire("normal", "out"), "b": Vec3(0, 0, 1)}),
        "front": (kind: "threshold", inputs: {"value": Wire("depth", "out"), "edge": Float(0.95)}),
        "out": (kind: "surface", inputs: {"color": Float(0)}),
        "ink": (kind: "outline_hull", inputs: {"color": Wire("front", "out"), "width": Float(12)})"##,
    );
    // Only ink on a part of the hull that faces the camera is white.
    let picture = render(&look, &model("knot"), &on_black(Camera::default()), [540, 540], 1);
    assert_eq!(picture.pixels().filter(|pixel| pixel[0] == 255).count(), 0);
}

#[test]
fn the_finished_picture_is_the_resolved_one_in_srgb() {
    let mut set = Set::of(&model("sphere"), &on_black(Camera::default()));
    let looks = LookBuilder::new(&GPU, 4).dress(&set.costumes(Some(&inked(""))), Library::builtin()).unwrap();
    let (finished, resolved) = (set.capture(&looks, [64, 64], 4), Linear::of(&mut set, &looks, [64, 64], 4));
    assert!(resolved.texels.iter().filter(|texel| texel.y > 0.1 && texel.y < 0.9).count() > 50);
    for (pixel, texel) in finished.pixels().zip(&resolved.texels) {
        let error = Vec3::from_array([0, 1, 2].map(|channel| linear(pixel[channel]))) - texel.truncate();
        assert!(error.abs().max_element() < 0.005, "{pixel:?} is not {texel}");
    }
}
