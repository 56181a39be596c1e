use std::f32::consts::{PI, TAU};

use celgraph::bake::head::Head;
use celgraph::bake::{FaceMap, Limits, Sweep};
use celgraph::document::Progress;
use celgraph::mesh::{Mesh, Vertex, shapes};
use celgraph::model::{Material, Model};
use glam::{Vec2, Vec3, vec2};

use crate::cli::Shell;
use crate::support::{fixture, model};

const SIZE: u32 = 64;

fn bake(model: &Model, head: Head) -> Result<FaceMap, String> {
    Head { size: SIZE, ..head }.bake(model, &Progress::default()).map_err(|problem| problem.message)
}

fn sphere_with(change: impl Fn(&mut Vertex)) -> Model {
    let Mesh { mut vertices, indices, .. } = shapes::sphere();
    vertices.iter_mut().for_each(change);
    Model::from_mesh("head", Mesh::new(vertices, indices), Material::default())
}

/// The worst error over the front of the sphere, whose longitude `around` gives for each u.
fn error(limits: &Limits, around: impl Fn(f32) -> f32, expected: impl Fn(f32) -> f32) -> f32 {
    let errors = limits.enumerate_pixels().filter_map(|(x, y, limit)| {
        let uv = (vec2(x as f32, y as f32) + 0.5) / SIZE as f32;
        let is_front = around(uv.x).abs() < PI / 2.0 && (0.1..0.9).contains(&uv.y);
        is_front.then(|| (f32::from(limit[0]) / 65_535.0 - expected(around(uv.x))).abs())
    });
    errors.reduce(f32::max).unwrap()
}

/// At longitude φ, N·L is zero for a light at φ + 90°, where (1 − cos) / 2 is this.
fn half_turn_limit(longitude: f32) -> f32 {
    (1.0 + longitude.sin()) / 2.0
}

#[test]
fn a_sphere_falls_into_shadow_where_its_normal_turns_from_the_light() {
    let (sphere, around) = (model("sphere"), |u| (u - 0.5) * TAU);
    for (smooth, tolerance) in [(0.0, 1e-3), (0.3, 5e-3), (1.0, 5e-3)] {
        let map = bake(&sphere, Head { smooth, ..Head::default() }).unwrap();
        assert!(map.right.is_none() && map.warnings.is_empty());
        let error = error(&map.left, around, half_turn_limit);
        assert!(error < tolerance, "{smooth}: {error}");
    }
    let map = bake(&sphere, Head { smooth: 0.0, sweep: Sweep::To90, ..Head::default() }).unwrap();
    assert!(error(&map.left, around, |longitude| (1.0 + longitude.sin()).min(1.0)) < 1e-3);
}

#[test]
fn smoothing_takes_out_small_bumps() {
    let bumpy = sphere_with(|vertex| {
        vertex.position *= 1.0 + 0.015 * (vertex.position.x * 30.0).cos();
        vertex.normal = Vec3::ZERO;
    });
    let [rough, smooth] = [0.0, 0.5].map(|smooth| {
        error(
            &bake(&bumpy, Head { smooth, ..Head::default() }).unwrap().left,
            |u| (u - 0.5) * TAU,
            half_turn_limit,
        )
    });
    assert!(rough > 0.15 && smooth < 0.02, "{rough} {smooth}");
}

#[test]
fn lopsided_uvs_give_two_channels_that_are_padded_beyond_the_island() {
    let lopsided = sphere_with(|vertex| vertex.uv *= vec2(0.75, 1.0));
    let map = bake(&lopsided, Head { smooth: 0.0, ..Head::default() }).unwrap();
    assert!(map.warnings[0].message.contains("red_and_green"));
    let (right, around) = (map.right.as_ref().unwrap(), |u: f32| (u / 0.75 - 0.5) * TAU);
    assert!(error(&map.left, around, half_turn_limit) < 1e-3);
    assert!(error(right, around, |longitude| half_turn_limit(-longitude)) < 1e-3);
    assert!((48..SIZE).all(|x| map.left[(x, 30)] == map.left[(47, 30)]) && map.left[(47, 30)][0] > 0);

    let folder = tempfile::tempdir().unwrap();
    map.save(&folder.path().join("map.png")).unwrap();
    let saved = image::open(folder.path().join("map.png")).unwrap();
    assert_eq!(saved.as_rgb16().unwrap()[(20, 30)].0, [map.left[(20, 30)][0], right[(20, 30)][0], 0]);
}

#[test]
fn uvs_that_cannot_hold_a_face_map_are_refused() {
    let mirrored = sphere_with(|vertex| vertex.uv.x = 2.0 * (vertex.uv.x - 0.5).abs());
    assert!(bake(&mirrored, Head::default()).err().unwrap().contains("mirror image"));
    let collapsed = sphere_with(|vertex| vertex.uv = Vec2::splat(0.3));
    assert!(bake(&collapsed, Head::default()).err().unwrap().contains("cover no texel"));

    let shell = Shell::new();
    shell.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::fs::copy(fixture("gltf/materials.gltf"), shell.folder.path().join("many.gltf")).unwrap();
    for (flags, said) in [
        ("bare.obj", "bare.obj: has no UVs"),
        ("many.gltf", "could be the face; choose one"),
        ("sphere --material Materiel", "did you mean \"Material\""),
    ] {
        let message = shell.run(&format!("bake face-map -o map.png --model {flags}"), 1);
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn the_node_draws_a_baked_sphere_as_n_dot_l_would() {
    let shell = Shell::new();
    shell.run("bake face-map --model sphere --size 256 -o map.png", 0);
    let look = |nodes: &str| {
        format!(
            r#"Look(version: 1, nodes: {{{nodes}, "out": (kind: "surface", inputs: {{"color": Wire("lit", "out")}})}})"#
        )
    };
    shell.write(
        "map.look.ron",
        &look(r#""lit": (kind: "face_threshold", inputs: {"map": Texture(path: "map.png")})"#),
    );
    shell.write(
        "plain.look.ron",
        &look(r#""n": (kind: "n_dot_l"), "lit": (kind: "threshold", inputs: {"value": Wire("n", "out"), "edge": Float(0.0)})"#),
    );
    for yaw in [50, -115] {
        let [baked, plain] = ["map", "plain"].map(|name| {
            shell.picture(&format!("{name}.look.ron --model sphere --size 96x96 --light={yaw},0"))
        });
        let differing = baked.pixels().zip(plain.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 128).count();
        assert!(differing < 10, "{yaw}: {differing}");
    }
}
