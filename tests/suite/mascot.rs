//! The built-in character: what it holds, and what that does in a picture.

use celgraph::model::{Model, Part, Pose};
use celgraph::scene::Bearing;
use celgraph::value::Attribute;
use glam::{Quat, Vec3, vec3};
use image::RgbaImage;
use tempfile::TempDir;

use crate::cli::Shell;
use crate::support::{Set, look, model, rgb};

const BROW_COLOR: u32 = 0x9c3d55;

fn part<'a>(mascot: &'a Model, name: &str) -> &'a Part {
    mascot.parts.iter().find(|part| part.material.name == name).unwrap()
}

fn vertex_indices<'a>(mascot: &'a Model, name: &str) -> impl Iterator<Item = usize> + use<'a> {
    let range = &part(mascot, name).indices;
    mascot.mesh.indices[range.start as usize..range.end as usize].iter().map(|&index| index as usize)
}

/// Close on the head, with these entries of `materials`.
fn portrait(materials: &str) -> Set {
    let fields = format!(
        r#"models: {{"mascot": (file: "mascot", materials: {{{materials}}})}},
        camera: (orthographic: true, focus: (center: (0, 0.85, 0), radius: 0.3))"#
    );
    Set::load(TempDir::new().unwrap().path(), &fields)
}

fn unlit(set: &mut Set, kind: &str) -> RgbaImage {
    let nodes = format!(
        r#""in": (kind: "{kind}"), "out": (kind: "surface", inputs: {{"color": Wire("in", "out")}})"#
    );
    set.render(Some(&look(&nodes)), [256, 256], 1)
}

fn count(picture: &RgbaImage, color: u32) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == rgb(color)).count()
}

#[test]
fn it_is_the_default_model() {
    let shell = Shell::new();
    assert!(shell.picture("two_tone --size 48x48") == shell.picture("two_tone --model mascot --size 48x48"));
}

#[test]
fn it_stands_on_the_ground_with_its_materials_and_maps() {
    let mascot = model("mascot");
    let heights = || mascot.mesh.vertices.iter().map(|vertex| vertex.position.y);
    assert!(heights().fold(f32::MAX, f32::min).abs() < 1e-3);
    assert!((heights().fold(0.0, f32::max) - 1.2).abs() < 0.05);
    assert!(mascot.triangles() < 40_000);
    assert!(mascot.parts.iter().all(|part| !part.is_inside_out));

    let slots = |name: &str| part(&mascot, name).material.maps.keys().copied().collect::<Vec<_>>();
    assert_eq!(slots("Face"), ["base_color", "face_map", "lightmap"]);
    assert_eq!(part(&mascot, "Face").material.maps["face_map"].picture.image.color(), image::ColorType::L16);
    assert_eq!(slots("Brows"), ["base_color"]);
    for (name, most_gloss) in [("Face", 0), ("Skin", 0), ("Hair", 153), ("Cloth", 153), ("Metal", 255)] {
        assert!(slots(name).contains(&"base_color"), "{name}");
        let lightmap = part(&mascot, name).material.maps["lightmap"].picture.image.to_rgba8();
        let gloss = |index: usize| {
            image::imageops::sample_nearest(
                &lightmap,
                mascot.mesh.vertices[index].uv.x,
                mascot.mesh.vertices[index].uv.y,
            )
            .unwrap()[0]
        };
        assert_eq!(vertex_indices(&mascot, name).map(gloss).max(), Some(most_gloss), "{name}");
    }
}

#[test]
fn brows_show_through_the_fringe_but_not_through_the_head() {
    let brows = |set: &mut Set, yaw: f32| {
        set.scene.camera.from = Bearing { yaw, pitch: 0.0 };
        count(&unlit(set, "base_color"), BROW_COLOR)
    };
    let (mut whole, mut bald) = (portrait(""), portrait(r#""Hair": (hidden: true)"#));
    let from_the_front = brows(&mut whole, 0.0);
    assert!(from_the_front > 80);
    assert_eq!(from_the_front, brows(&mut bald, 0.0));
    assert!(brows(&mut portrait(r#""Hair": (stencil: ())"#), 0.0) < from_the_front / 2);

    // With both sides drawn, it is the head that hides them, and not their culling.
    let mut two_sided = portrait(r#""Brows": (cull: None)"#);
    assert_eq!([180.0, 150.0, -150.0].map(|yaw| brows(&mut two_sided, yaw)), [0; 3]);
    assert_eq!([125.0, -125.0].map(|yaw| brows(&mut whole, yaw)), [0; 2]);
}

#[test]
fn brows_have_no_outline() {
    let mascot = model("mascot");
    assert!(vertex_indices(&mascot, "Brows").all(|at| mascot.mesh.vertices[at].smooth_normal == Vec3::ZERO));
}

#[test]
fn the_uvs_of_the_face_are_symmetric() {
    let mascot = model("mascot");
    let indices: std::collections::BTreeSet<usize> = vertex_indices(&mascot, "Face").collect();
    let face: Vec<_> = indices.into_iter().map(|index| mascot.mesh.vertices[index]).collect();
    for vertex in &face {
        let mut opposite = face
            .iter()
            .filter(|other| other.position.abs_diff_eq(vertex.position * vec3(-1.0, 1.0, 1.0), 1e-5));
        let mirrored = vertex.uv.with_x(1.0 - vertex.uv.x);
        assert!(opposite.any(|other| other.uv.abs_diff_eq(mirrored, 1e-5)), "{vertex:?}");
    }
}

#[test]
fn the_second_uvs_run_from_the_top_of_the_head_to_the_chin() {
    let mascot = model("mascot");
    let v = |index: usize| mascot.mesh.extras.layers[&Attribute::Uv(2)][index].y;
    let is_back_of_head = |&index: &usize| {
        let position = mascot.mesh.vertices[index].position;
        position.x.abs() < 0.1 && position.z < 0.0
    };
    assert!(vertex_indices(&mascot, "Hair").filter(is_back_of_head).map(v).fold(1.0, f32::min).abs() < 0.03);
    assert!((vertex_indices(&mascot, "Face").map(v).fold(0.0, f32::max) - 1.0).abs() < 0.01);
}

#[test]
fn the_lit_part_of_the_face_shrinks_as_the_light_swings() {
    let mut set = portrait(
        &["Brows", "Hair", "Skin", "Cloth", "Metal"]
            .map(|name| format!("{name:?}: (hidden: true),"))
            .concat(),
    );
    let mut lit_from = |yaw: f32| {
        set.scene.lights[0].from = Bearing { yaw, pitch: 20.0 };
        unlit(&mut set, "face_threshold")
    };
    let areas = [0.0, 30.0, 60.0, 90.0, 120.0, 150.0, 180.0].map(|yaw| count(&lit_from(yaw), 0xffffff));
    assert!(areas.is_sorted_by(|more, less| more > less) && areas[6] == 0, "{areas:?}");

    let from_its_left = lit_from(90.0);
    let cheek = |x: f32, y: f32| set.pixel_at(&from_its_left, vec3(x, y, 0.2));
    assert_eq!([cheek(0.1, 0.77), cheek(-0.1, 0.77)], [rgb(0xffffff), rgb(0)]);
    assert_eq!(cheek(-0.072, 0.702), rgb(0xffffff), "the lit triangle on the far cheek");
}

#[test]
fn turning_the_head_moves_the_face_brows_and_hair() {
    let mascot = model("mascot");
    let pose = Pose { head: vec3(40.0, 0.0, 0.0), ..Pose::default() };
    let posed = mascot.mesh.deformed(&mascot.rig.posture(&pose, 0.0).deformation);
    for (name, degrees) in [("Face", 40_f32), ("Brows", 40.0), ("Hair", 40.0), ("Skin", 0.0)] {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let follows =
            |at: usize| posed[at].position.abs_diff_eq(turn * mascot.mesh.vertices[at].position, 1e-5);
        assert!(vertex_indices(&mascot, name).all(follows), "{name}");
    }
}

#[test]
fn the_idle_clip_moves_and_loops() {
    let rig = model("mascot").rig;
    let at = |seconds: f32| rig.posture(&Pose { clip: Some("Idle".into()), ..Pose::default() }, seconds);
    let duration = rig.clip("Idle").unwrap().duration;
    let is_as_at_first = |seconds: f32| {
        let [first, now] = [0.0, seconds].map(|seconds| at(seconds).deformation.joints);
        first.iter().zip(now).all(|(first, now)| first.abs_diff_eq(now, 1e-5))
    };
    assert!(is_as_at_first(duration) && !is_as_at_first(duration / 4.0));
}
