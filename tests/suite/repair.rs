use std::path::Path;

use celgraph::document::{Problem, Progress};
use celgraph::mesh::{Mesh, Vertex};
use celgraph::model::{Axis, Import, Model, Normals, Pose, Repair};
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::poses::assert_as_in_blender;
use crate::support::{corners, fixture, model, open};

fn try_repair(path: &Path, repair: Repair) -> Result<Model, Problem> {
    Model::new(Import::read(path, &Progress::default())?, &repair, &Progress::default())
}

fn repaired(name: &str, repair: Repair) -> Model {
    try_repair(&if name.contains('.') { fixture(name) } else { name.into() }, repair).unwrap()
}

fn subdivided(name: &str, subdivide: u8) -> Model {
    repaired(name, Repair { subdivide, ..Repair::default() })
}

fn positions(vertices: &[Vertex]) -> Vec<Vec3> {
    vertices.iter().map(|vertex| vertex.position).collect()
}

#[test]
fn subdivision_agrees_with_blender_on_borders_and_odd_faces() {
    assert_as_in_blender("cage_twice", &positions(&subdivided("blender/cage.obj", 2).mesh.vertices), 2e-5);
}

#[test]
fn a_subdivided_cube_is_welded_across_its_seams_and_keeps_its_uvs() {
    let cube = subdivided("cube", 1);
    assert_eq!(cube.triangles(), 48, "its triangles are paired into quads first");
    for vertex in &cube.mesh.vertices {
        // By how many of its UVs are on a border, it is the middle of a face, that of an edge, or a corner.
        let borders = vertex.uv.to_array().iter().filter(|x| **x != 0.5).count();
        let mut sizes = vertex.position.abs().to_array();
        sizes.sort_by(f32::total_cmp);
        assert!(
            Vec3::from(sizes)
                .abs_diff_eq([Vec3::Z, vec3(0.0, 0.75, 0.75), Vec3::splat(5.0 / 9.0)][borders], 1e-6)
        );
        assert!(
            (vertex.uv * 2.0).fract() == Vec2::ZERO
                && vertex.normal.abs_diff_eq(vertex.position.normalize(), 1e-5)
        );
    }
    let message =
        try_repair("sphere".as_ref(), Repair { subdivide: 9, ..Repair::default() }).err().unwrap().message;
    assert!(message.contains("would pass the limit"), "{message}");
}

#[test]
fn subdivision_carries_the_rig_and_is_the_same_from_fbx_and_glb() {
    let pose =
        Pose { clip: Some("Wave".into()), morphs: [("Long nose".into(), 1.0)].into(), ..Pose::default() };
    let [fbx, glb] = ["blender/figure.fbx", "blender/figure.glb"].map(|name| {
        let figure = subdivided(name, 2);
        for vertex in 0..figure.mesh.vertices.len() {
            let sum: f32 =
                figure.mesh.extras.influences.get(vertex).iter().map(|influence| influence.weight).sum();
            assert!((sum - 1.0).abs() < 1e-5);
        }
        // The nose's front moves by 0.3 and its back stays, so its tip moves by most of that.
        let tip = |pose: &Pose| {
            positions(&figure.mesh.deformed(&figure.rig.posture(pose, 0.0).deformation))
                .iter()
                .fold(0.0, |z: f32, p| z.max(p.z))
        };
        assert!((0.25..0.3).contains(&(tip(&pose) - tip(&Pose::default()))));
        positions(&figure.mesh.deformed(&figure.rig.posture(&pose, 1.0).deformation))
    });
    assert!(fbx.len() == glb.len() && fbx.iter().all(|a| glb.iter().any(|b| a.abs_diff_eq(*b, 1e-4))));
}

#[test]
fn normals_are_flat_or_smooth_by_angle() {
    let with = |name, normals| corners(&repaired(name, Repair { normals, ..Repair::default() }));
    for [a, b, c] in with("torus", Normals::Flat).as_chunks().0 {
        let face = (b.position - a.position).cross(c.position - a.position).normalize();
        assert!([a, b, c].iter().all(|corner| corner.normal.abs_diff_eq(face, 0.012)));
    }
    assert!(
        with("cube", Normals::Smooth(89.0)).iter().all(|corner| corner.normal.abs().max_element() > 0.9999)
    );
    assert!(
        with("cube", Normals::Smooth(90.0))
            .iter()
            .all(|corner| corner.normal.abs_diff_eq(corner.position * 0.57735, 1e-4))
    );
}

#[test]
fn flipping_turns_faces_and_normals_and_an_inside_out_mesh_is_pointed_out() {
    let inward = repaired("cube", Repair { flip: true, ..Repair::default() });
    for [a, b, c] in corners(&inward).as_chunks().0 {
        let face = (b.position - a.position).cross(c.position - a.position).normalize();
        assert!(a.normal == face && face.dot(a.position) < 0.0 && a.smooth_normal.dot(a.position) < 0.0);
    }

    // Only the faces of this one are the wrong way round.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    let text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn -1 -1 -1\nvn 1 0 0\nvn 0 1 0\nvn 0 0 1\n\
                f 1//1 2//2 3//3\nf 1//1 4//4 2//2\nf 1//1 3//3 4//4\nf 2//2 4//4 3//3\n";
    std::fs::write(&path, text).unwrap();
    assert!(Model::open(&path).unwrap().about.warnings[0].message.contains("point inwards"));
    let mended = try_repair(&path, Repair { flip: true, ..Repair::default() }).unwrap();
    assert!(
        mended.about.warnings.is_empty()
            && mended.mesh.vertices.iter().all(|v| v.normal.dot(v.smooth_normal) > 0.5)
    );
}

#[test]
fn the_up_axis_turns_the_mesh_with_its_rig() {
    let pose = Pose { clip: Some("Wave".into()), ..Pose::default() };
    let posed = |model: &Model| model.mesh.deformed(&model.rig.posture(&pose, 0.5).deformation);
    let original = posed(&open("blender/figure.glb"));
    for (up, axis) in
        Axis::ALL.into_iter().zip([Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z])
    {
        for (old, new) in
            original.iter().zip(posed(&repaired("blender/figure.glb", Repair { up, ..Repair::default() })))
        {
            assert!(
                (new.position.y - old.position.dot(axis)).abs() < 1e-5
                    && (new.normal.y - old.normal.dot(axis)).abs() < 1e-5
            );
            assert!(up != Axis::Z || (new.position.z + old.position.y).abs() < 1e-5, "-Y becomes the front");
        }
    }
}

#[test]
fn tangents_follow_u_and_keep_their_sides_at_a_mirror_seam() {
    let sphere = model("sphere").mesh;
    for (vertex, tangent) in
        sphere.vertices.iter().zip(sphere.tangents()).filter(|(vertex, _)| vertex.position.y.abs() < 0.9)
    {
        assert!(
            tangent.abs_diff_eq(Vec3::Y.cross(vertex.position).normalize().extend(1.0), 0.03),
            "{tangent}"
        );
    }

    // Two triangles share the edge at x = 0, from which u grows to either side.
    let vertex = |x: f32, y: f32| Vertex::new(vec3(x, y, 0.0), Vec3::Z, vec2(x.abs(), -y));
    let mirrored = Mesh::new(
        vec![vertex(0.0, 0.0), vertex(0.0, 1.0), vertex(1.0, 0.0), vertex(-1.0, 0.0)],
        vec![0, 2, 1, 0, 1, 3],
    );
    let tangents: Vec<Vec4> =
        mirrored.indices.iter().map(|&index| mirrored.tangents()[index as usize]).collect();
    assert_eq!(tangents, [[Vec4::new(1.0, 0.0, 0.0, 1.0); 3], [Vec4::new(-1.0, 0.0, 0.0, -1.0); 3]].concat());

    let anew = repaired("gltf/many_sets.gltf", Repair { new_tangents: true, ..Repair::default() });
    assert_eq!(anew.mesh.tangents(), [Vec4::new(1.0, 0.0, 0.0, 1.0); 4]);
}

#[test]
fn generated_normals_follow_a_morph() {
    let card = repaired(
        "gltf/sparse_morph_clips.gltf",
        Repair { normals: Normals::Smooth(180.0), ..Repair::default() },
    );
    let lifted = card.mesh.deformed(
        &card
            .rig
            .posture(&Pose { morphs: [("Corner".into(), 1.0)].into(), ..Pose::default() }, 0.0)
            .deformation,
    );
    // The lifted corner is on one triangle alone: (1, -1, 0), (3, -1, 4) and (3, 1, 0). The opposite one is not on it.
    let normal_at = |position| lifted.iter().find(|vertex| vertex.position == position).unwrap().normal;
    assert!(normal_at(vec3(3.0, -1.0, 4.0)).abs_diff_eq(vec3(-2.0, 2.0, 1.0) / 3.0, 1e-5));
    assert!(normal_at(vec3(1.0, 1.0, 0.0)).abs_diff_eq(Vec3::Z, 1e-5));
}

#[test]
fn subdivision_leaves_apart_what_touches_but_moves_apart() {
    // Two squares meet along x = 0, each on a node of its own.
    let mut json: serde_json::Value =
        serde_json::from_slice(&std::fs::read(fixture("gltf/many_sets.gltf")).unwrap()).unwrap();
    json["nodes"] = serde_json::json!([{"mesh": 0, "translation": [-1, 0, 0]}, {"mesh": 0, "name": "b_Head_05", "translation": [1, 0, 0]}]);
    json["scenes"][0]["nodes"] = serde_json::json!([0, 1]);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.gltf"), json.to_string()).unwrap();
    let pair =
        try_repair(&folder.path().join("a.gltf"), Repair { subdivide: 2, ..Repair::default() }).unwrap();
    assert!(
        pair.rig.head == Some(1)
            && (0..pair.mesh.vertices.len()).all(|at| pair.mesh.extras.influences.get(at).len() == 1)
    );
}

#[test]
fn only_the_pieces_that_are_inside_out_are_turned_outwards() {
    let tetrahedron = |x: i32| {
        format!(
            "v {0} 0 0\nv {x} 0 0\nv {0} 1 0\nv {0} 0 1\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n",
            x / 2
        )
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.obj"), tetrahedron(2) + &tetrahedron(-2)).unwrap();
    let volume = |outward| {
        let pair = try_repair(&folder.path().join("a.obj"), Repair { outward, ..Repair::default() }).unwrap();
        corners(&pair)
            .as_chunks()
            .0
            .iter()
            .map(|[a, b, c]| a.position.dot(b.position.cross(c.position)))
            .sum::<f32>()
    };
    assert_eq!([volume(false), volume(true)], [0.0, 2.0]);
}
