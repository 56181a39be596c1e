//! Lines and displacement, measured in pictures.

use celgraph::mesh::{Bounds, Mesh, Vertex};
use celgraph::model::{Material, Model};
use celgraph::scene::Scene;
use glam::{Vec2, Vec3, vec3};

use super::{At, Linear, at, from_distance, graph, walls};
use crate::support::{Set, linear, model, render};

/// The width of the white line on one side of a black model, across the middle of a picture 1080 high.
fn line_width(text: &str, model: &Model, scene: &Scene) -> f32 {
    let picture = render(&graph(&format!("surface color=0; {text}")), model, scene, [1080, 1080], 4);
    let in_row = |y| (0..1080).map(|x| linear(picture.get_pixel(x, y)[0])).sum::<f32>() / 2.0;
    (520..560).map(in_row).sum::<f32>() / 40.0
}

#[test]
fn half_of_a_back_face_line_shows_at_any_distance() {
    let sphere = model("sphere");
    for distance in [3.0, 9.0] {
        let width = line_width("back_face_lines color=1", &sphere, &from_distance(distance));
        assert!((width - 1.5).abs() <= 0.5, "{distance}: {width}");
    }
    let wide = line_width("back_face_lines color=1 width=16", &sphere, &from_distance(3.0));
    assert!((wide - 8.0).abs() <= 0.5, "{wide}");
}

#[test]
fn back_face_lines_are_round_blended_on_request_and_only_on_back_faces() {
    let mut scene = from_distance(8.0);
    scene.camera.orthographic = true;
    let pixels_a_unit = 540.0 / (8.0 * 22.5_f32.to_radians().tan());
    let drawn = |wall, inputs: &str| {
        let text = format!("surface color=0; back_face_lines color=1 width=40 {inputs}");
        Linear::drawn(&text, &mut Set::of(&walls(&[wall]), &scene), [1080, 1080])
    };
    let (front, back) = ([[-1.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [-1.0, 0.0]]);
    assert!(drawn(front, "").texels.iter().all(|texel| texel.x == 0.0));
    for antialias in [true, false] {
        let picture = drawn(back, &format!("antialias={antialias}"));
        let beyond_corner = |pixels: f32| {
            picture.at((540.0 + pixels_a_unit + pixels) as u32, (540.0 + pixels_a_unit + pixels) as u32).x
        };
        assert_eq!([beyond_corner(13.0), beyond_corner(16.0)], [1.0, 0.0]);
        assert_eq!(picture.texels.iter().any(|texel| texel.x.fract() > 0.0), antialias);
    }
}

#[test]
fn an_envelope_thins_with_distance() {
    // A wall that faces away, pushed to the right: the line is what shows of it past x = 0.
    for (depth, pixels) in [(2.0, 3.25919), (4.0, 1.62959)] {
        let shift = hull_shift("width=0.005 units=world direction=1,0,0", depth);
        assert!(shift.abs_diff_eq(Vec2::new(pixels, 0.0), 0.01), "{shift}");
    }
}

/// How many pixels the hull of a wall is moved right and up, in a picture 1080 high.
fn hull_shift(inputs: &str, depth: f32) -> Vec2 {
    // The line's colour is where its vertices came from, less where this pixel is.
    let text = format!(
        "surface; position; camera; from: divide a=@position b=@camera.pixel; at: screen_position;
        here: multiply_add a=@at b=1,-1 c=-540,540; shift: subtract a=@here b=@from; outline_hull color=@shift {inputs}"
    );
    let wall = walls(&[[[0.5, 0.0], [-0.5, 0.0]]]);
    Linear::drawn(&text, &mut Set::of(&wall, &from_distance(depth)), [1080, 1080])
        .at(540, 540)
        .truncate()
        .truncate()
}

#[test]
fn a_hull_in_pixels_moves_by_its_width_until_its_cap() {
    for (inputs, depth, expected) in
        [("", 5.0, [1.8, 2.4]), ("thin_beyond=10", 20.0, [0.9, 1.2]), ("depth_offset=0.01", 2.0, [1.8, 2.4])]
    {
        let shift = hull_shift(&format!("width=3 direction=0.6,0.8,0 {inputs}"), depth);
        assert!(shift.abs_diff_eq(expected.into(), 0.01), "{inputs}: {shift}");
    }
}

#[test]
fn a_skew_grows_with_the_height_and_turns_the_normal() {
    let corners =
        [vec3(-9.0, -9.0, 3.0), vec3(21.0, -9.0, 3.0), vec3(1.0, 21.0, 3.0), Vec3::ZERO, 4.0 * Vec3::Z];
    let vertices = corners.map(|position| Vertex::new(position, Vec3::X, Vec2::ZERO)).to_vec();
    let mut point = At {
        model: Some(Model::from_mesh("slab", Mesh::new(vertices, vec![0, 1, 2]), Material::default())),
        ..at()
    };
    point.scene.camera.focus = Some(Bounds { center: vec3(1.0, 2.0, 3.0), radius: 4.0 });
    let skew = "skew height=z skew_x=10 enlarge=2";
    point.has(
        &format!("{skew}; position; moved: add a=@position b=@skew.offset; multiply a=@moved b=0.1"),
        [0.85, 0.2, 0.45],
    );
    point.has(&format!("{skew} -> normal"), [0.5145, 0.0, -0.85749]);
    // The square has no depth.
    at().has(&format!("{skew} -> offset"), 0.0);
    at().has("skew skew_x=1 skew_y=2 enlarge=3 -> offset", [0.5, 1.5, 1.0]);
}

#[test]
fn the_outline_and_the_shadow_follow_a_displacement() {
    let mut scene = from_distance(6.0);
    (scene.ground, scene.camera.from.pitch) =
        (Some(celgraph::scene::Ground { height: Some(-1.2), radius: 9.0, ..Default::default() }), 50.0);
    let text =
        "lighting; threshold value=@lighting; surface color=@threshold; outline_hull color=1,0,0 width=12";
    let sphere = model("sphere");
    let displaced =
        render(&graph(&format!("{text}; displacement offset=0.7,0.2,0")), &sphere, &scene, [200, 200], 4);
    let mut moved = Set::of(&sphere, &scene);
    let unmoved = moved.render(Some(&graph(text)), [200, 200], 4);
    moved.scene.models[0].position = vec3(0.7, 0.2, 0.0);
    let differing = |other: &image::RgbaImage| {
        displaced.pixels().zip(other.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 24).count()
    };
    let moved = moved.render(Some(&graph(text)), [200, 200], 4);
    assert!(differing(&moved) < 40 && differing(&unmoved) > 3_000, "{}", differing(&moved));
}

#[test]
fn vertices_are_pushed_waved_and_swayed() {
    at().has("push amount=0.1 height=0.5", [0.0, 0.0, 0.1]);
    let at_time = |seconds| At { scene: Scene { seconds, ..at().scene }, ..at() };
    let wave = "wave amount=0.1 wavelength=0.8377580 speed=1 travel=1,0,0 lift=0,0,1";
    at_time(0.75).has(&format!("{wave} -> offset"), [0.0, 0.0, 0.2]);
    at().has(&format!("{wave} -> normal"), [-0.6, 0.0, 0.8]);
    let gust = 0.7 * 1.7_f32.sin() + 0.3 * (2.3 * 1.7_f32).sin();
    at_time(1.0).has("wind sway=0.2 flutter=0 direction=1,0,0", [0.2 * gust * 0.25 * 2.0, 0.0, 0.0]);
}

#[test]
fn a_wobbling_line_holds_still_between_drawings() {
    let look = graph(
        "surface; line_wobble rate=4; outline_hull mask=@line_wobble.mask offset=@line_wobble.offset width=12",
    );
    let [first, held, next] = [0.0, 0.24, 0.25].map(|seconds| {
        render(&look, &model("sphere"), &Scene { seconds, ..Scene::default() }, [128, 128], 4)
    });
    assert!(first == held && first != next);
}

#[test]
fn a_per_vertex_value_is_interpolated() {
    // Every corner is √2 from the middle.
    at().has("position; length value=@position; per_vertex value=@length", 2_f32.sqrt());
    at().has(
        "position; a: absolute value=@position; b: per_vertex value=@a; per_vertex value=@b",
        [1.0, 1.0, 0.0],
    );
}

#[test]
fn a_line_can_be_blended() {
    let width = |alpha: f32| {
        line_width(
            &format!("outline_hull color=1 width=8 alpha={alpha}"),
            &model("sphere"),
            &from_distance(4.0),
        )
    };
    assert!((width(0.25) / width(1.0) - 0.25).abs() < 0.01);
}

#[test]
fn a_look_sees_the_scene_s_camera_in_the_shadow_pass() {
    let mut scene = from_distance(30.0);
    (scene.ground, scene.camera.from.pitch, scene.camera.zoom) = (Some(Default::default()), 50.0, 5.0);
    let drawn = |inputs: &str| {
        render(
            &graph(&format!("near_fade gone=10 whole=20; surface {inputs}")),
            &model("sphere"),
            &scene,
            [96, 96],
            1,
        )
    };
    assert!(drawn("alpha=@near_fade cutoff=0.5") == drawn(""));
}

#[test]
fn the_size_of_a_flattened_model_is_its_longest_side() {
    let mut set = Set::of(&model("cube"), &from_distance(9.0));
    set.scene.models[0].scale = vec3(5.0, 0.1, 1.0);
    assert_eq!(Linear::drawn("model; surface color=@model.size", &mut set, [9, 9]).at(4, 4).x, 10.0);
}
