//! Skins, morphs and clips, against Blender and against the maths.

use celgraph::document::Progress;
use celgraph::model::{Import, Model, Pose};
use celgraph::scene::{Placed, Scene};
use celgraph::value::Color;
use glam::{Vec3, vec3};

use crate::support::{Set, fixture, linear, look, open, preset, rgb};

/// Where Blender puts the vertices: see `tests/models/blender/make.py`.
#[track_caller]
pub fn assert_as_in_blender(key: &str, ours: &[Vec3], tolerance: f32) {
    let all: serde_json::Value =
        serde_json::from_slice(&std::fs::read(fixture("blender/expected.json")).unwrap()).unwrap();
    let theirs: Vec<Vec3> = serde_json::from_value(all[key].clone()).unwrap();
    let farthest = |from: &[Vec3], to: &[Vec3]| {
        from.iter().map(|a| to.iter().map(|b| a.distance(*b)).fold(f32::MAX, f32::min)).fold(0.0, f32::max)
    };
    let distance = farthest(ours, &theirs).max(farthest(&theirs, ours));
    assert!(distance < tolerance, "{key}: off by {distance}");
}

fn playing(clip: &str) -> Pose {
    Pose { clip: Some(clip.into()), ..Pose::default() }
}

fn positions(model: &Model, pose: &Pose, seconds: f32) -> Vec<Vec3> {
    model
        .mesh
        .deformed(&model.rig.posture(pose, seconds).deformation)
        .iter()
        .map(|vertex| vertex.position)
        .collect()
}

#[test]
fn fbx_and_glb_move_as_in_blender() {
    for figure in ["blender/figure.fbx", "blender/figure.glb"].map(open) {
        assert_as_in_blender("rest", &positions(&figure, &Pose::default(), 0.7), 1e-4);
        for (key, seconds) in
            [("rest", 0.0), ("wave_0.5", 0.5), ("wave_1", 1.0), ("wave_0.5", 2.5), ("wave_0.5", -0.5)]
        {
            assert_as_in_blender(key, &positions(&figure, &playing("Wave"), seconds), 1e-4);
        }
        let pose = Pose { morphs: [("Long nose".into(), 0.5)].into(), ..playing("Wave") };
        assert_as_in_blender("wave_1_half_nose", &positions(&figure, &pose, 1.0), 1e-4);
    }
}

#[test]
fn clips_from_another_file_play_by_bone_name_across_formats() {
    let with_clips = |model: &str, clips: &str| {
        let placed = Placed { clip_files: vec![fixture(clips)], ..Placed::new(&fixture(model)) };
        placed.build(Import::read(&placed.file, &Progress::default()).unwrap(), &Progress::default())
    };
    for (model, clips, clip, key) in [
        ("blender/figure.fbx", "blender/bow.fbx", "Bow", "bow_1"),
        ("blender/figure.glb", "blender/bow.fbx", "Bow", "bow_1"),
        ("blender/figure.fbx", "blender/figure.glb", "Wave 2", "wave_1"),
    ] {
        assert_as_in_blender(key, &positions(&with_clips(model, clips).unwrap(), &playing(clip), 1.0), 1e-4);
    }
    let refusal = |model, clips| with_clips(model, clips).err().unwrap().to_string();
    assert!(
        refusal("gltf/version_1.vrm", "blender/bow.fbx")
            .contains("bow.fbx: has no bone or morph with the name")
    );
    assert!(refusal("blender/figure.glb", "ply/text.ply").contains("text.ply: has no clips"));
    assert!(Model::open(&fixture("blender/bow.fbx")).err().unwrap().message.contains("only clips"));
}

#[test]
fn keys_are_interpolated_as_gltf_says() {
    let model = open("gltf/sparse_morph_clips.gltf");
    // The last corner rests at (3, -1, 0), and a sparse morph of weight 0.25 lifts it by 4.
    let corner = |pose: &Pose, seconds| {
        positions(&model, pose, seconds).into_iter().max_by(|a, b| a.z.total_cmp(&b.z)).unwrap()
    };
    let (sin, cos) = 22.5_f32.to_radians().sin_cos();
    let cases = [
        (Pose::default(), 0.0, vec3(3.0, -1.0, 1.0)),
        (playing("Morph"), 1.5, vec3(3.0, -1.0, 3.0)),
        (Pose { morphs: [("Corner".into(), 0.5)].into(), ..playing("Morph") }, 1.5, vec3(3.0, -1.0, 2.0)),
        (playing("Step"), 1.9, vec3(3.0, -1.0, 1.0)),
        (playing("Step"), 2.0, vec3(3.0, 4.0, 1.0)),
        // At t = 1/4 of 2 s: 2·3·(t³ - 2t² + t) + 2·(3t² - 2t³) + 2·1·(t³ - t²).
        (playing("Cubic"), 0.5, vec3(3.0, -1.0 + 0.84375 + 0.3125 - 0.09375, 1.0)),
        // A quarter of the short way to 90°, although the key is stored negated.
        (playing("Turn"), 0.5, vec3(3.0 * cos + sin, 3.0 * sin - cos, 1.0)),
    ];
    for (pose, seconds, expected) in cases {
        assert!(corner(&pose, seconds).abs_diff_eq(expected, 1e-5), "{pose:?}: {}", corner(&pose, seconds));
    }
}

#[test]
fn the_head_turns_on_its_bone_and_its_axes_reach_the_graph() {
    let figure = open("blender/figure.fbx");
    let turned = positions(&figure, &Pose { head: vec3(90.0, 0.0, 0.0), ..Pose::default() }, 0.0);
    for (rest, turned) in positions(&figure, &Pose::default(), 0.0).into_iter().zip(turned) {
        assert!(turned.abs_diff_eq(if rest.y > 1.3 { vec3(rest.z, rest.y, -rest.x) } else { rest }, 1e-5));
    }

    let forward = look(
        r#""head": (kind: "head_axes"), "out": (kind: "surface", inputs: {"color": Wire("head", "forward")})"#,
    );
    let mut set = Set::of(&figure, &Scene::default());
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    for (pose, rotation, expected) in [
        (Pose { head: vec3(0.0, 30.0, 0.0), ..Pose::default() }, 0.0, vec3(0.0, sin, cos)),
        (Pose { head: vec3(20.0, 0.0, 0.0), ..Pose::default() }, 10.0, vec3(sin, 0.0, cos)),
        (
            Pose { head: vec3(30.0, 0.0, 0.0), head_bone: Some("Spine".into()), ..Pose::default() },
            0.0,
            vec3(sin, 0.0, cos),
        ),
    ] {
        (set.scene.models[0].pose, set.scene.models[0].rotation.y) = (pose, rotation);
        let picture = set.render(Some(&forward), [64, 64], 1);
        let [x, y, z, _] = set.pixel_at(&picture, vec3(0.0, 0.9, 0.0)).map(linear);
        assert!(vec3(x, y, z).abs_diff_eq(expected, 0.01), "{x}, {y}, {z}");
    }
}

#[test]
fn outlines_and_shadows_follow_the_pose() {
    // The same triangles, posed once and for all, are the reference.
    let figure = open("blender/figure.glb");
    let mut frozen = figure.clone();
    frozen.mesh.vertices = figure.mesh.deformed(&figure.rig.posture(&playing("Wave"), 1.0).deformation);
    frozen.rig = Default::default();
    frozen.mesh.extras = Default::default();
    frozen.extent = celgraph::mesh::Extent::of(frozen.mesh.vertices.iter().map(|vertex| vertex.position));

    let mut scene = Scene { seconds: 1.0, background: Color::Hex(rgb(0)), ..Scene::default() };
    scene.camera.focus = Some(celgraph::mesh::Bounds { center: Vec3::Y, radius: 1.3 });
    scene.lights[0].from.yaw = 70.0;
    let (mut moving, mut still) = (Set::of(&figure, &scene), Set::of(&frozen, &scene));
    let look = preset("classic_cel");
    let at_rest = moving.render(Some(&look), [256, 256], 4);
    moving.scene.models[0].pose = playing("Wave");
    let (posed, expected) =
        (moving.render(Some(&look), [256, 256], 4), still.render(Some(&look), [256, 256], 4));
    let differing =
        |other: &image::RgbaImage| posed.pixels().zip(other.pixels()).filter(|(a, b)| a != b).count();
    assert!(differing(&expected) < 30 && differing(&at_rest) > 5_000, "{}", differing(&expected));
    still.scene.shadows = false;
    assert!(differing(&still.render(Some(&look), [256, 256], 4)) > 200);
}

#[test]
fn borrowed_clips_follow_the_up_axis_numbered_names_and_a_lone_mesh() {
    let progress = Progress::default();
    let read = |name| Import::read(&fixture(name), &progress).unwrap();
    let mut placed = Placed { clip_files: vec![fixture("blender/figure.fbx")], ..Placed::new("".as_ref()) };
    placed.repair.up = celgraph::model::Axis::Z;
    let mut import = read("blender/figure.glb");
    import
        .rig
        .nodes
        .iter_mut()
        .for_each(|node| node.name = format!("rig:{}_07", node.name.to_uppercase()).into());
    // An importer may also have given a bone at the end of a chain other axes.
    let (head, turn) = (import.rig.head.unwrap(), glam::Quat::from_rotation_y(1.0));
    import.rig.nodes[head].rest.rotation *= turn;
    for joint in import.rig.joints.iter_mut().filter(|joint| joint.node == head) {
        joint.inverse_bind = glam::Affine3A::from_quat(turn.inverse()) * joint.inverse_bind;
    }
    let figure = placed.build(import, &progress).unwrap();
    let turned_back: Vec<Vec3> =
        positions(&figure, &playing("Wave 2"), 1.0).iter().map(|at| vec3(at.x, -at.z, at.y)).collect();
    assert_as_in_blender("wave_1", &turned_back, 1e-4);

    let [mut still, mut moving] = ["gltf/many_sets.gltf", "gltf/sparse_morph_clips.gltf"].map(read);
    (still.rig.nodes[0].name, moving.rig.nodes[0].name) = ("Card".into(), "card".into());
    still.rig.borrow_clips(moving.rig, Default::default()).unwrap();
    let card = Model::new(still, &Default::default(), &progress).unwrap();
    assert_eq!(positions(&card, &playing("Step"), 2.0)[0], vec3(-1.0, 6.0, 0.0));
}

#[test]
fn borrowed_clips_play_on_a_model_that_rests_in_another_pose() {
    let [mut figure, clips] = ["blender/figure.glb", "blender/bow.fbx"]
        .map(|name| Import::read(&fixture(name), &Progress::default()).unwrap());
    let spine = figure.rig.nodes.iter_mut().find(|node| node.name == "Spine").unwrap();
    spine.rest.rotation *= glam::Quat::from_rotation_z(0.7);
    assert_eq!(figure.rig.borrow_clips(clips.rig, Default::default()), Ok(None));
    let figure = Model::new(figure, &Default::default(), &Progress::default()).unwrap();
    assert_as_in_blender("bow_1", &positions(&figure, &playing("Bow"), 1.0), 1e-4);
}
