//! Cast shadows, against the geometry.

use std::fs;

use celgraph::scene::{Bearing, Scene};
use glam::{Vec2, Vec3, vec3};
use image::RgbaImage;
use tempfile::tempdir;

use crate::support::{Set, fixture, linear, model, open, parse, preset, render, rgb};

const LIT: u32 = 0xffd9b0;
const SHADE: u32 = 0x3a3f6b;
const TWO_TONES: &str = r##"Look(version: 1, nodes: {
    "light": (kind: "lighting"),
    "split": (kind: "threshold", inputs: {"value": Wire("light", "out"), "edge": Float(0.3)}),
    "paint": (kind: "mix", inputs: {"a": Color("#3a3f6b"), "b": Color("#ffd9b0"), "t": Wire("split", "out")}),
    "out": (kind: "surface", inputs: {"color": Wire("paint", "out")}),
})"##;

/// A wall from -4 to 4 at z = 0, seen from the front, with these models before it.
fn before_a_wall(models: &str, wall: &str, lights: &str) -> Set {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("two.look.ron"), TWO_TONES).unwrap();
    fs::write(folder.path().join("wall.obj"), "v -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\nf 1 2 3 4\n").unwrap();
    let fields = format!(
        r#"look: "two.look.ron", camera: (orthographic: true), lights: {{{lights}}},
        models: {{"wall": (file: "wall.obj", materials: {{"Material": ({wall})}}), {models}}}"#
    );
    Set::load(folder.path(), &fields)
}

const BALL: &str = r#""ball": (file: "sphere", position: (-2, 0, 2))"#;
const SUN: &str = r#""sun": (from: (-45, 0))"#;

fn colors<const N: usize>(mut set: Set, points: [Vec3; N]) -> [[u8; 4]; N] {
    let picture = set.render(None, [256, 256], 1);
    points.map(|point| set.pixel_at(&picture, point))
}

#[test]
fn a_shadow_falls_where_the_geometry_says_in_the_shade_colour_and_no_other() {
    let ball = vec3(-2.0, 0.0, 2.0);
    // The sun, a lamp far outside the scene, a spot, and a lamp in the midst of it.
    for (lights, lamp) in [
        (SUN, None),
        (r#""lamp": (kind: Point, position: (-12, 3, 12))"#, Some(vec3(-12.0, 3.0, 12.0))),
        (
            r#""lamp": (kind: Spot, position: (-9, -2, 9), from: (-45, 0), angle: 120)"#,
            Some(vec3(-9.0, -2.0, 9.0)),
        ),
        (r#""lamp": (kind: Point, position: (-3, 1, 5))"#, Some(vec3(-3.0, 1.0, 5.0))),
    ] {
        let mut set = before_a_wall(BALL, "", lights);
        let picture = set.render(None, [600, 600], 4);
        let mut shaded = 0;
        for point in (0..150 * 150)
            .map(|at| (Vec2::new((at % 150) as f32, (at / 150) as f32) / 149.0 * 7.8 - 3.9).extend(0.0))
        {
            let to_light = lamp.map_or(vec3(-1.0, 0.0, 1.0), |lamp| lamp - point).normalize();
            let miss = (ball - point).reject_from_normalized(to_light).length() - 1.0;
            if (point - ball).truncate().length() > 1.05 && miss.abs() > 0.05 {
                assert_eq!(
                    set.pixel_at(&picture, point),
                    rgb(if miss < 0.0 { SHADE } else { LIT }),
                    "{lights} at {point}"
                );
                shaded += usize::from(miss < 0.0);
            }
        }
        assert!(shaded > 1_000, "{lights}: {shaded}");
    }
}

/// For each row, how many of these columns' pixels are lit, counting a blended one in part.
fn lit_widths(picture: &RgbaImage, rows: std::ops::Range<u32>, columns: std::ops::Range<u32>) -> Vec<f32> {
    let (dark, bright) = (linear(rgb(SHADE)[0]), linear(rgb(LIT)[0]));
    rows.map(|y| columns.clone().map(|x| (linear(picture.get_pixel(x, y)[0]) - dark) / (bright - dark)).sum())
        .collect()
}

#[test]
fn a_straight_edge_has_no_steps_even_under_a_close_zoom() {
    for (zoom, turn) in [(1.0, 2.0_f32), (1.0, 20.0), (12.0, 2.0), (12.0, 35.0)] {
        // The card's right edge casts its shadow through the middle of the picture.
        let (sin, cos) = turn.to_radians().sin_cos();
        let card = format!(
            r#""card": (file: "wall.obj", position: ({:?}, {:?}, 1), rotation: (0, 0, {turn:?}), scale: (0.25, 0.5, 1))"#,
            -1.0 - cos,
            -sin
        );
        let mut set = before_a_wall(&card, "", SUN);
        set.scene.camera.zoom = zoom;
        let widths = lit_widths(&set.render(None, [512, 512], 4), 236..276, 236..276);
        let worst = widths
            .iter()
            .enumerate()
            .map(|(row, width)| (width - widths[0] + row as f32 * sin / cos).abs())
            .fold(0.0, f32::max);
        assert!(
            worst < 0.75 && (widths[20] - 20.0).abs() < 2.5,
            "zoom {zoom}, {turn}°: off a line by {worst}, at {}",
            widths[20]
        );
    }
}

#[test]
fn a_convex_model_has_no_acne_and_no_facets_from_any_light() {
    let looks = [preset("classic_cel"), preset("sunset_bands"), parse(TWO_TONES)];
    let coarse = {
        let (progress, repair) =
            (Default::default(), celgraph::model::Repair { subdivide: 1, ..Default::default() });
        celgraph::model::Model::new(
            celgraph::model::Import::read("cube".as_ref(), &progress).unwrap(),
            &repair,
            &progress,
        )
        .unwrap()
    };
    for (index, shape) in [model("sphere"), model("cube"), coarse].iter().enumerate() {
        for (step, (yaw, pitch)) in
            [(-40.0, 35.0), (88.0, 3.0), (0.0, 0.0), (150.0, -20.0), (10.0, 84.0), (-100.0, 45.0)]
                .into_iter()
                .enumerate()
        {
            let mut scene = Scene::default();
            (scene.camera.from, scene.lights[0].from) =
                (Bearing { yaw: 30.0, pitch: 20.0 }, Bearing { yaw, pitch });
            let look = &looks[(index + step) % 3];
            let shadowed = render(look, shape, &scene, [256, 256], 1);
            let plain = render(look, shape, &Scene { shadows: false, ..scene }, [256, 256], 1);
            // On the silhouette itself, anti-aliasing takes its slopes from beyond the triangle.
            let is_inside = |x: u32, y: u32| {
                [(x - 3, y), (x + 3, y), (x, y - 3), (x, y + 3)].iter().all(|&at| plain[at] != plain[(0, 0)])
            };
            let differing = shadowed
                .enumerate_pixels()
                .filter(|&(x, y, pixel)| *pixel != plain[(x, y)] && is_inside(x, y))
                .count();
            assert_eq!(differing, 0, "shape {index}, light {yaw}, {pitch}");
        }
    }
}

#[test]
fn each_material_says_whether_it_casts_receives_and_shadows_itself() {
    let [lit, shade] = [LIT, SHADE].map(rgb);
    let ball = |settings| BALL.replace("2))", &format!(r#"2), materials: {{"Material": ({settings})}})"#));
    assert_eq!(colors(before_a_wall(&ball("casts_shadows: false"), "", SUN), [Vec3::ZERO]), [lit]);
    assert_eq!(colors(before_a_wall(&ball("hidden: true"), "", SUN), [Vec3::ZERO]), [lit]);
    assert_eq!(colors(before_a_wall(BALL, "receives_shadows: false", SUN), [Vec3::ZERO]), [lit]);

    // The figure's nose and its head are of one material, and the card above it is not.
    let face = |settings: &str| {
        let figure = format!(
            r#""figure": (file: {:?}, position: (0, -1.58, 0.5), repair: (normals: Flat), materials: {{"Skin": ({settings})}})"#,
            fixture("blender/figure.glb")
        );
        let card = r#""card": (file: "wall.obj", position: (-1, 0.2, 1.76), scale: (0.05, 0.015, 1))"#;
        let mut set = before_a_wall(&format!("{figure}, {card}"), "", SUN);
        set.scene.camera.zoom = 14.0;
        colors(set, [vec3(0.09, -0.06, 0.76), vec3(0.0, 0.2, 0.76), vec3(-0.15, -0.06, 0.76)])
    };
    assert_eq!(face(""), [shade, shade, lit]);
    assert_eq!(face("self_shadows: false"), [lit, shade, lit]);
}

#[test]
fn holes_let_the_light_through() {
    let [lit, shade] = [LIT, SHADE].map(rgb);
    // What is left of the leaf is the quarter from x = -1 to -0.5.
    let leaf = format!(r#""leaf": (file: {:?}, position: (-2, 0, 2))"#, fixture("obj/leaf.obj"));
    assert_eq!(colors(before_a_wall(&leaf, "", SUN), [Vec3::X * -0.75, Vec3::X * 0.5]), [shade, lit]);

    // So does the cut of a look: here, of all below y = 0.
    let folder = tempdir().unwrap();
    let cut = TWO_TONES.replace(
        r#""out": (kind: "surface", inputs: {"#,
        r#""at": (kind: "position"), "xyz": (kind: "split", inputs: {"value": Wire("at", "out")}),
        "out": (kind: "surface", inputs: {"alpha": Wire("xyz", "y"), "cutoff": Float(0.001), "#,
    );
    fs::write(folder.path().join("cut.look.ron"), cut).unwrap();
    let ball = BALL.replace("2))", &format!("2), look: {:?})", folder.path().join("cut.look.ron")));
    assert_eq!(colors(before_a_wall(&ball, "", SUN), [Vec3::Y * 0.5, Vec3::Y * -0.5]), [shade, lit]);
}

#[test]
fn a_fill_light_lifts_the_shadow_within_the_palette() {
    let with_fill = |intensity| {
        colors(
            before_a_wall(BALL, "", &format!(r#"{SUN}, "fill": (from: (0, 0), intensity: {intensity})"#)),
            [Vec3::ZERO, Vec3::X * 3.0],
        )
    };
    assert_eq!([with_fill(0.25), with_fill(0.35)], [[SHADE, LIT].map(rgb), [LIT, LIT].map(rgb)]);
}

#[test]
fn the_ground_takes_a_shadow_and_can_show_nothing_else() {
    for (color, expected) in [("#f4f1f7", rgb(0xf4f1f7)), ("transparent", [0; 4])] {
        let fields = format!(
            r##"models: {{"ball": (file: "sphere")}}, lights: {{"sun": (from: (-90, 45))}}, camera: (from: (0, 50), zoom: 0.5),
            ground: (color: "{color}", shade: "#203040"), background: "transparent""##
        );
        let points = [vec3(1.6, -1.0, 0.0), vec3(-1.6, -1.0, 0.0)];
        assert_eq!(colors(Set::load(tempdir().unwrap().path(), &fields), points), [rgb(0x203040), expected]);
    }
}

#[test]
fn a_kept_shadow_map_never_shows_an_old_shadow() {
    let (mut set, look) = (Set::of(&open("blender/figure.glb"), &Scene::default()), preset("classic_cel"));
    let changes: [fn(&mut Scene); 5] = [
        |scene| scene.lights[0].from.yaw = 60.0,
        |scene| scene.models[0].pose.head.x = 40.0,
        |scene| scene.turn_degrees = 50.0,
        |scene| scene.camera.zoom = 3.0,
        |scene| scene.models[0].change_finish(&"Skin".into(), |finish| finish.casts_shadows = Some(false)),
    ];
    let mut last = set.render(Some(&look), [200, 200], 1);
    for change in changes {
        change(&mut set.scene);
        let kept = set.render(Some(&look), [200, 200], 1);
        set.stage = set.stage.share();
        assert!(kept == set.render(Some(&look), [200, 200], 1) && kept != last);
        last = kept;
    }
}
