//! Nodes that look at other pixels.

use celgraph::compile::{Buffer, BufferKind};
use celgraph::model::Model;
use celgraph::scene::Scene;
use celgraph::value::Color;
use glam::vec3;

use super::{Linear, from_distance, graph, walls};
use crate::support::{Set, model, preset, render, rgb};

const NONE: [u32; 0] = [];

/// A wall at depth 2 left of the picture's middle, in front of one that is this much further.
fn step(gap: f32) -> Model {
    walls(&[[[-2.0, 0.0], [0.0, 0.0]], [[-2.0, -gap], [2.0, -gap]]])
}

fn drawn(text: &str, model: &Model) -> Linear {
    Linear::drawn(text, &mut Set::of(model, &from_distance(2.0)), [1080, 1080])
}

/// The columns of the middle row in which a screen node gives 1.
fn lines(node: &str, model: &Model) -> Vec<u32> {
    let picture = drawn(&format!("surface; it: {node}; screen color=@it"), model);
    (0..1080).filter(|&x| picture.at(x, 540).x == 1.0).collect()
}

#[test]
fn a_step_in_depth_is_measured_from_the_nearer_plane() {
    assert_eq!(lines("depth_lines threshold=31.79", &step(0.05)), [539]);
    assert_eq!(lines("depth_lines threshold=31.81", &step(0.05)), NONE);
    let floor = walls(&[[[-0.3, 1.6], [9.0, -6.0]]]);
    assert_eq!(lines("depth_lines", &floor), NONE);
    assert_eq!(lines("depth_lines test=ratio threshold=2", &step(0.05)), [539, 540]);
    assert_eq!(lines("depth_lines test=ratio threshold=2", &step(0.01)), NONE);
}

#[test]
fn creases_and_ids_have_lines() {
    let folded = |degrees: f32| {
        walls(&[
            [[-2.0, 0.0], [0.0, 0.0]],
            [[0.0, 0.0], [9.0 * degrees.to_radians().cos(), -9.0 * degrees.to_radians().sin()]],
        ])
    };
    assert_eq!(lines("normal_lines", &folded(30.0)), NONE);
    assert_eq!(lines("normal_lines angle=29.9", &folded(30.0)), [539]);
    let corner = walls(&[[[-5.0, -5.0], [0.0, 0.0]], [[0.0, 0.0], [5.0, -4.9]]]);
    assert_eq!(lines("normal_lines", &corner), [540]);
    assert_eq!(lines("id_lines", &step(0.05)), [539]);
    assert_eq!(lines("id_lines materials=false", &step(0.05)), NONE);
    let wall = walls(&[[[-2.0, 0.0], [2.0, 0.0]]]);
    let painted = "id_lines; position; step edge=0 value=@position; painted_id id=@step";
    assert!(matches!(lines(painted, &wall)[..], [539] | [540] | [539, 540]));
}

#[test]
fn colours_are_compared_as_they_are_encoded() {
    let count = |threshold: f32| {
        let halves = "position; step edge=0 value=@position; split value=@step; encoded: multiply_add a=@split.x b=0.2,0.1,0 c=0.4; from_srgb value=@encoded";
        let text = format!(
            "{halves}; surface color=@from_srgb; color_lines threshold={threshold}; screen color=@color_lines"
        );
        drawn(&text, &walls(&[[[-2.0, 0.0], [2.0, 0.0]]])).red_in_row(300)
    };
    assert_eq!([count(0.223), count(0.2242)], [2.0, 0.0]);
}

#[test]
fn a_flood_halves_its_steps_and_measures_between_centres() {
    let steps = |reach| {
        Buffer { kind: BufferKind::Flood, reach, parameter: None }
            .steps(1080)
            .iter()
            .map(|step| step[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(steps(4.0), [4.0, 2.0, 1.0, 1.0]);
    assert_eq!(steps(20.0), [16.0, 8.0, 4.0, 2.0, 1.0, 1.0]);

    let marked = |x: f32| format!("distance a=@screen_position b={x},50.5");
    let flood = |inputs: &str| {
        let text = format!(
            "surface; screen_position; a: {}; b: {}; near: minimum a=@a b=@b; dot: step edge=@near value=0.1;
            first: step edge=@a value=0.1; share: mix a=0.1 b=1 t=@first; wide_outline mask=@dot {inputs}; screen color=@wide_outline",
            marked(100.5),
            marked(130.5),
        );
        Linear::drawn(&text, &mut Set::of(&step(0.1), &from_distance(2.0)), [200, 1080])
    };
    for (width, coverage) in [(4.0, 0.0), (4.5, 0.5), (5.0, 1.0)] {
        assert_eq!(flood(&format!("width={width}")).at(103, 54).x, coverage);
    }
    // The wide seed wins also where the narrow one is nearer.
    assert_eq!(flood("width=20 weight=@share").red_in_row(50), 41.0 + 5.0);
}

#[test]
fn a_wide_outline_goes_behind_a_nearer_model() {
    let folder = tempfile::tempdir().unwrap();
    let fields = r##"background: "#000000", camera: (orthographic: true), models: {
        "far": (file: "sphere"), "near": (file: "cube", position: (1.0, 0.0, 3.0), scale: (0.4, 0.4, 0.4))}"##;
    let mut set = Set::load(folder.path(), fields);
    let mut beside_sphere = |inputs: &str| {
        let text = format!(
            "surface color=0; seen: scene_surface; first: compare a=@seen.model is=equal b=1;
            wide_outline mask=@first width=64 {inputs}; screen color=@wide_outline"
        );
        let picture = set.render(Some(&graph(&text)), [256, 256], 1);
        [-1.1, 0.7].map(|x| set.pixel_at(&picture, vec3(x, 0.0, 0.0))[0])
    };
    assert_eq!([beside_sphere(""), beside_sphere("behind_nearer=false")], [[255, 0], [255, 255]]);
}

#[test]
fn a_depth_rim_reads_along_the_normal() {
    let rim = |gap: f32, x: u32| {
        drawn("depth_rim normal=0.6,0.8,0; surface color=@depth_rim", &step(gap)).at(x, 540).x
    };
    // 2.4 pixels to the right.
    assert!((rim(0.08, 538) - 0.6).abs() < 1e-3);
    assert_eq!([rim(0.08, 536), rim(0.01, 538)], [0.0, 0.0]);
    // 3.2 pixels up, where the background counts as far.
    let low = Linear::drawn(
        "depth_rim normal=0.6,0.8,0; surface color=@depth_rim",
        &mut Set::of(&step(0.0), &from_distance(4.0)),
        [1080, 1080],
    );
    let column: f32 = (0..540).map(|y| low.at(300, y).x).sum();
    assert!((column - 3.2).abs() < 0.31, "{column}");
}

#[test]
fn a_fringe_drops_its_own_shape_on_what_is_just_behind() {
    let shadow = |gap: f32| {
        let picture = drawn(
            "fringe_shadow distance=0.03 drop=0 light=-1,0,0; not a=@fringe_shadow; surface color=@not",
            &step(gap),
        );
        (540..1080).map(|x| picture.at(x, 540).x).sum::<f32>()
    };
    let pixels = 0.03 * 1080.0 / (2.0 * 2.05 * 22.5_f32.to_radians().tan());
    assert!((shadow(0.05) - pixels).abs() < 0.51 && shadow(0.2) == 0.0, "{}", shadow(0.05));
}

#[test]
fn a_surface_that_writes_no_depth_knows_how_far_the_next_is() {
    let mut set = Set::of(&step(0.05), &from_distance(2.0));
    set.scene.models[0]
        .change_finish(&"0".into(), |finish| (finish.depth_write, finish.order) = (Some(false), Some(1)));
    let picture = Linear::drawn("depth_fade distance=0.2; surface color=@depth_fade", &mut set, [64, 64]);
    assert!((picture.at(10, 32).x - 0.25).abs() < 1e-3);
}

#[test]
fn bloom_is_a_gaussian_of_what_is_bright() {
    let edge = |threshold: f32| {
        let text =
            format!("surface color=2; bloom threshold={threshold} radius=80 strength=1; screen color=@bloom");
        drawn(&text, &walls(&[[[-2.0, 0.0], [0.0, 0.0]]]))
    };
    // The normal distribution at 1, 0, -1 and -2 deviations.
    let glow = edge(1.0);
    for (x, share) in [(500, 0.8413), (540, 0.5), (580, 0.1587), (620, 0.0228)] {
        assert!((glow.at(x, 540).x / 2.0 - share).abs() < 0.008, "{x}: {}", glow.at(x, 540).x);
    }
    assert_eq!(edge(3.0).red_in_row(540), 0.0);
}

#[test]
fn lines_and_glow_show_on_a_clear_background_and_plain_effects_change_nothing() {
    let (sphere, scene) = (model("sphere"), Scene { background: Color::TRANSPARENT, ..Scene::default() });
    let with = |screen: &str| {
        render(&graph(&format!("surface color=#3399cc {screen}")), &sphere, &scene, [100, 100], 4)
    };
    assert!(with("; screen") == with(""));
    let lined = with("; wide_outline width=50; screen lines=@wide_outline line_color=#ff0000");
    assert_eq!([lined.get_pixel(5, 50).0, lined.get_pixel(0, 0).0], [rgb(0xff0000), [0; 4]]);
    let glowing = with("; bloom threshold=0 radius=100; screen glow=@bloom");
    assert!((10..100).contains(&glowing.get_pixel(5, 50)[3]) && glowing.get_pixel(5, 50)[2] > 200);
}

#[test]
fn pixelate_makes_whole_blocks() {
    let look = graph(
        "normal; surface color=@normal; pixelate size=54; scene_color at=@pixelate.at; screen color=@scene_color",
    );
    let picture = render(&look, &model("sphere"), &Scene::default(), [100, 100], 4);
    assert!(picture.enumerate_pixels().all(|(x, y, pixel)| pixel == picture.get_pixel(x / 5 * 5, y / 5 * 5)));
    assert_ne!(picture.get_pixel(60, 50), picture.get_pixel(65, 50));
}

#[test]
fn effects_have_no_seams_between_tiles() {
    let mut scene = Scene::default();
    scene.camera.zoom = 6.0;
    let look = graph(
        "depth_rim width=60; surface color=@depth_rim; color_lines spacing=60; wide_outline mask=@color_lines width=10;
        bloom threshold=0 radius=150 strength=0.3; screen lines=@wide_outline glow=@bloom",
    );
    let mut set = Set::of(&model("knot"), &scene);
    let (size, tiled) = ([2_300, 300], set.render(Some(&look), [2_300, 300], 1));
    let looks = celgraph::render::LookBuilder::new(&crate::support::GPU, 1)
        .dress(&set.costumes(Some(&look)), celgraph::library::Library::builtin());
    let whole = Linear::of(&mut set, &looks.unwrap(), size, 1);
    let differs = |(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
        (crate::support::linear(pixel[0]) - whole.at(*x, *y).x.min(1.0)).abs() > 0.03
    };
    assert!(tiled.enumerate_pixels().filter(differs).count() < 100);
}

#[test]
fn a_scene_names_the_one_look_whose_effects_apply() {
    let folder = tempfile::tempdir().unwrap();
    let corner = |fields: &str| {
        let mut set = Set::load(folder.path(), &format!(r##"background: "#000000", {fields}"##));
        set.render(None, [32, 32], 1).get_pixel(1, 1).0
    };
    let ball = |look: &str| format!(r#"models: {{"ball": (file: "sphere", look: "{look}")}}"#);
    let celgraph::value::Value::Color(backdrop) = preset("neon_night").parameters["Backdrop"].value else {
        panic!()
    };
    assert_eq!(corner(&ball("neon_night")), backdrop.bytes());
    assert_eq!(corner(&format!(r#"screen: "neon_night", {}"#, ball("two_tone"))), backdrop.bytes());
    assert_eq!(corner(&format!(r#"screen: "two_tone", {}"#, ball("neon_night"))), rgb(0));
}

#[test]
fn ordinary_nodes_see_the_nearest_surface_on_screen() {
    let wall = walls(&[[[-2.0, 0.0], [0.0, 0.0]]]);
    let fogged = drawn("surface; fog color=0 fog=1 start=0 end=8; screen color=@fog", &wall);
    assert_eq!([fogged.at(100, 540).x, fogged.at(900, 540).x], [0.25, 0.0]);
    let sloping = walls(&[[[-1.6, 1.2], [1.6, -1.2]]]);
    assert!(
        drawn("surface; transform; screen color=@transform", &sloping)
            .at(540, 540)
            .truncate()
            .abs_diff_eq(vec3(0.6, 0.0, 0.8), 1e-3)
    );
    assert!((drawn("surface; uv; screen color=@uv", &wall).at(809, 0).x - 0.75).abs() < 1e-3);
}

#[test]
fn a_surface_that_writes_no_depth_has_no_depth_rim() {
    let mut set = Set::of(&step(0.5), &from_distance(2.0));
    set.scene.models[0]
        .change_finish(&"0".into(), |finish| (finish.depth_write, finish.order) = (Some(false), Some(1)));
    assert_eq!(Linear::drawn("depth_rim; surface color=@depth_rim", &mut set, [64, 64]).red_in_row(32), 0.0);
}
