//! The formats other than OBJ, on the small files in `tests/models`.

use std::fs;
use std::path::Path;

use celgraph::document::Progress;
use celgraph::model::{Import, Model, Pose};
use celgraph::value::Attribute;
use glam::{Vec3, vec2, vec3};
use serde_json::{Value as Json, json};
use tempfile::tempdir;

use crate::support::{corners, fixture, open};

/// Twice the area of each triangle, along its front.
fn areas(model: &Model) -> Vec<Vec3> {
    corners(model)
        .as_chunks()
        .0
        .iter()
        .map(|[a, b, c]| (b.position - a.position).cross(c.position - a.position))
        .collect()
}

fn warnings(model: &Model) -> Vec<String> {
    model.about.warnings.iter().map(ToString::to_string).collect()
}

fn load_as(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Model::open(&folder.path().join(name)).map_err(|problem| problem.to_string())
}

#[test]
fn a_cube_is_the_same_in_every_plain_format() {
    for name in [
        "ply/text.ply",
        "ply/little_endian.ply",
        "ply/big_endian.ply",
        "stl/binary_named_solid.STL",
        "stl/two_solids_inside_out.stl",
        "coor/cube.coor",
        "coor/cube.poly",
    ] {
        let cube = open(name);
        assert_eq!(
            (cube.triangles(), cube.extent.low, cube.extent.high),
            (12, Vec3::ZERO, Vec3::ONE),
            "{name}"
        );
        assert_eq!(cube.about.warnings, [], "{name}");
        for (corner, area) in corners(&cube).iter().zip(areas(&cube).into_iter().flat_map(|area| [area; 3])) {
            assert!(corner.normal.abs_diff_eq(area, 1e-6) && area.dot(corner.position - 0.5) > 0.0, "{name}");
            assert!(!name.starts_with("ply") || corner.color == [corner.position.x, 0.2, 0.0, 1.0], "{name}");
        }
    }
}

#[test]
fn text_formats_read_the_same_however_they_were_saved() {
    for name in ["ply/text.ply", "stl/two_solids_inside_out.stl", "gltf/many_sets.gltf"] {
        let (text, clean) = (fs::read_to_string(fixture(name)).unwrap(), corners(&open(name)));
        let variants = [
            format!("\u{feff}{text}").into_bytes(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', " \n\n").replace("  ", "\t").into_bytes(),
            text.trim_end().into(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            let loaded = load_as(&name.replace('/', " é.").to_uppercase(), variant);
            assert_eq!(loaded.map(|model| corners(&model)).as_ref(), Ok(&clean), "{name}, variant {index}");
        }
    }
}

#[test]
fn a_ply_from_meshlab_has_its_texture_and_strips() {
    let model = open("ply/face_uvs_and_strips.ply");
    assert_eq!(areas(&model), [Vec3::Z; 4]);
    assert_eq!(corners(&model)[0].uv, vec2(0.25, 1.0));
    assert_eq!(model.parts[0].material.maps["base_color"].picture.image.width(), 2);
    assert!(matches!(&warnings(&model)[..], [lines] if lines.contains("1 of its elements are lines")));
}

#[test]
fn strips_and_fans_face_one_way_and_what_is_skipped_is_said() {
    let model = open("gltf/strip_fan_lines.gltf");
    assert_eq!(areas(&model), [Vec3::Z; 5]);
    assert!(corners(&model).iter().all(|corner| corner.normal == Vec3::Z));
    let warnings = warnings(&model).join("\n");
    assert!(["XYZ_unheard_of", "lines", "2 scenes"].iter().all(|word| warnings.contains(word)), "{warnings}");
}

#[test]
fn quantized_interleaved_data_is_unpacked() {
    let model = open("gltf/quantized.gltf");
    let corners = corners(&model);
    assert!(corners[2].position.abs_diff_eq(vec3(0.0, 2.0, 3.0), 1e-6));
    assert_eq!((corners[1].color, corners[2].color), ([0.0, 0.2, 0.0, 1.0], [0.0, 0.0, 1.0, 0.4]));
    assert!(model.extent.high.x < 1.001, "a vertex that no face uses does not count");
}

#[test]
fn a_mirrored_node_keeps_its_front_and_each_instance_counts() {
    let model = open("gltf/mirrored_instances.gltf");
    assert_eq!(areas(&model), [4.0 * Vec3::Z; 6]);
    assert!(corners(&model).iter().all(|corner| corner.normal == Vec3::Z));
    assert_eq!((model.extent.low, model.extent.high), (vec3(-3.0, 0.0, 0.0), vec3(3.0, 5.0, 0.0)));
}

#[test]
fn both_vrm_versions_face_the_front_and_name_their_head() {
    for (name, format) in [("gltf/version_0.vrm", "VRM 0.x"), ("gltf/version_1.vrm", "VRM 1.0")] {
        let model = open(name);
        assert_eq!((model.about.format, &*model.rig.nodes[model.rig.head.unwrap()].name), (format, "J_02"));
        // The node of a skinned mesh does not move it.
        assert!(
            areas(&model) == [Vec3::Z; 2] && model.extent.center().abs_diff_eq(vec3(0.0, 2.0, 0.0), 1e-6)
        );

        // Its weights are 0.3 and 0.9, in two sets, so the head has three quarters.
        let posture = model.rig.posture(&Pose { head: vec3(90.0, 0.0, 0.0), ..Pose::default() }, 0.0);
        assert!(Vec3::from(posture.head.z_axis).abs_diff_eq(Vec3::X, 1e-6));
        for (rest, turned) in model.mesh.vertices.iter().zip(model.mesh.deformed(&posture.deformation)) {
            let Vec3 { x, y, .. } = rest.position;
            assert!(turned.position.abs_diff_eq(vec3(0.25 * x, y, -0.75 * x), 1e-6), "{name}");
        }
    }
    let old = open("gltf/version_0.vrm");
    let posture = old.rig.posture(&Pose { morphs: [("Out".into(), 1.0)].into(), ..Pose::default() }, 0.0);
    assert!((old.mesh.deformed(&posture.deformation)[0].position.z - 1.0).abs() < 1e-6);
}

#[test]
fn each_bad_image_is_a_warning_on_a_model_that_shows() {
    let model = open("gltf/bad_images.gltf");
    let names: Vec<&str> = model.parts.iter().map(|part| &*part.material.name).collect();
    assert_eq!(names, ["Same", "Same 2", "Same 3", "Same 4"]);
    let warnings = warnings(&model);
    for word in ["gone.png", "not a readable image", "network", "KHR_texture_basisu"] {
        assert!(
            warnings.len() == 4 && warnings.iter().any(|warning| warning.contains(word)),
            "{word}: {warnings:?}"
        );
    }
}

#[test]
fn what_blender_painted_is_kept() {
    for (name, color_sets) in [("blender/figure.fbx", 3), ("blender/figure.glb", 1)] {
        let model = open(name);
        assert_eq!(
            (model.triangles(), model.about.color_sets.len(), &model.about.warnings[..]),
            (84, color_sets, &[][..])
        );
        let layer = |attribute, index: usize| model.mesh.extras.layers[&attribute][index];
        for (index, vertex) in model.mesh.vertices.iter().enumerate() {
            let Vec3 { x, y, z } = vertex.position;
            for set in 1..=4 {
                let uv =
                    if set == 1 { vertex.uv } else { layer(Attribute::Uv(set), index).truncate().truncate() };
                assert!(
                    uv.abs_diff_eq(vec2(0.5, 1.0) + vec2(x, -y) / f32::from(1 + set), 1e-5),
                    "{name}: UV {set}"
                );
            }
            for set in 1..=color_sets as u8 {
                let stored = if set == 1 { vertex.color.into() } else { layer(Attribute::Color(set), index) }
                    .truncate();
                let linear =
                    if model.about.paint_is_srgb { stored.map(celgraph::value::decode_srgb) } else { stored };
                assert!(
                    linear.abs_diff_eq(vec3(1.0, 1.0 - y / 4.0, 1.0 / f32::from(set)), 0.01),
                    "{name}: colour {set}"
                );
            }
            // The head's normals were pointed away from its centre.
            if y > 1.8 {
                assert!(vertex.normal.abs_diff_eq(vec3(x, y - 1.58, z).normalize(), 2e-3), "{name}");
            }
        }
        let [skin, cloth] = [0, 1].map(|at| &model.parts[at].material);
        assert_eq!(
            (&*skin.name, skin.color, &*cloth.name, cloth.maps.len()),
            ("Skin", [1.0, 0.6, 0.4, 1.0], "Cloth", 1)
        );
    }
}

#[test]
fn an_inconsistent_gltf_names_the_cause() {
    let original: Json =
        serde_json::from_slice(&fs::read(fixture("gltf/sparse_morph_clips.gltf")).unwrap()).unwrap();
    let cases = [
        ("/accessors/0/count", json!(5), "accessor 0 runs past the end"),
        ("/accessors/0/count", json!(4_000_000_000_u64), "the limit is"),
        ("/accessors/1/count", json!(3), "an attribute with only 3 values"),
        ("/accessors/0/type", json!("VEC2"), "2 components where 3 belong"),
        ("/accessors/3/count", json!(1_u64 << 40), "more elements than the file has bytes"),
        ("/bufferViews/0/byteLength", json!(1 << 30), "buffer view 0 runs past"),
        ("/buffers/0/byteLength", json!(1 << 30), "cut short"),
        ("/buffers/0/uri", json!("lost.bin"), "\"lost.bin\" was not found"),
        ("/buffers/0/uri", json!("http://example.invalid/a.bin"), "fetches nothing"),
        ("/nodes/0", json!({"mesh": 0, "children": [0]}), "a loop of nodes"),
        ("/nodes/0", json!({"mesh": 3}), "mesh 3, and there are only 1"),
        ("/nodes/0", json!({"mesh": "first"}), "nodes[0].mesh"),
        ("/nodes/0", json!({"mesh": 0, "scale": [1e39, 1, 1]}), "not finite"),
        (
            "/animations/1/samplers/0/interpolation",
            json!("CUBICSPLINE"),
            "\"Step\": a channel has 2 key times and 2 values",
        ),
        ("/asset/version", json!("1.0"), "is glTF 1.0"),
        ("/asset", json!({"version": "2.0"}), ""),
    ];
    for (pointer, value, expected) in cases {
        let mut json = original.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        if expected.is_empty() {
            json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
        }
        let message =
            load_as("hero.gltf", json.to_string()).err().unwrap_or_else(|| panic!("{pointer} loaded"));
        let expected =
            if expected.is_empty() { "compressed with KHR_draco_mesh_compression" } else { expected };
        assert!(message.contains("hero.gltf: ") && message.contains(expected), "{pointer}: {message}");
    }
}

#[test]
fn other_mistakes_name_their_line_or_cause() {
    let text = |name| fs::read_to_string(fixture(name)).unwrap();
    let (ply, stl) = (text("ply/text.ply"), text("stl/two_solids_inside_out.stl"));
    let cases = [
        ("a.ply", ply.replace("4 4 5 6 7", "4 4 5 6 8"), "a face uses vertex 8, and there are only 8"),
        ("a.ply", ply.replace("1 0 0 255", "1 O 0 255"), "a.ply:16: \"O\" is not a number"),
        ("a.ply", ply.replace("face 6", "face 4000000000"), "declares 4000000000 of \"face\" and holds 6"),
        ("a.ply", ply.replace("face 6", "face 0"), "cloud of points"),
        ("a.ply", ply.replace("float y", "real y"), "a.ply:6: "),
        ("a.ply", ply.replace("1 0 0 255", "1 nan 0 255"), "not three finite numbers"),
        ("a.stl", stl.replacen("1.0E+000", "1,0", 1), "a.stl:4: a vertex needs three finite numbers"),
        ("a.coor", text("coor/cube.coor"), "a.poly: file not found"),
        ("a.fbx", ply.clone(), "not a readable FBX"),
        ("a.glb", ply.clone(), "is not glTF"),
        ("a.blend", ply.clone(), "is not a model that celgraph reads: .obj, .gltf"),
    ];
    for (name, text, expected) in cases {
        let message = load_as(name, text).err().unwrap_or_else(|| panic!("{expected}: it loaded"));
        assert!(message.contains(expected), "{expected}: {message}");
    }
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.coor"), text("coor/cube.coor")).unwrap();
    for (poly, expected) in [
        ("2\nf 1 2 3\n", "a.poly:1: declares 2 polygons and holds 1"),
        ("1\n\nf 1 2 9", "a.poly:3: the points are numbered 1 to 8"),
    ] {
        fs::write(folder.path().join("a.poly"), poly).unwrap();
        assert!(Model::open(&folder.path().join("a.coor")).err().unwrap().to_string().contains(expected));
    }
}

const WHOLE_FILES: [&str; 9] = [
    "blender/figure.fbx",
    "blender/figure.glb",
    "gltf/version_0.vrm",
    "gltf/sparse_morph_clips.gltf",
    "gltf/materials.gltf",
    "ply/big_endian.ply",
    "ply/text.ply",
    "stl/binary_named_solid.STL",
    "stl/two_solids_inside_out.stl",
];

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap()
}

#[test]
fn a_truncated_file_is_an_error_that_names_it() {
    for name in WHOLE_FILES {
        let bytes = fs::read(fixture(name)).unwrap();
        for length in
            [0, 3, 11, 30].into_iter().chain((1..20).map(|twentieths| bytes.len() * twentieths / 21))
        {
            let message = load_as(file_name(name), &bytes[..length])
                .err()
                .unwrap_or_else(|| panic!("{name} loaded from {length} bytes"));
            assert!(message.contains(file_name(name)), "{message}");
        }
        assert!(
            load_as(file_name(name), &bytes[..bytes.len() * 9 / 10]).err().unwrap().contains("cut short")
                || name.ends_with(".stl"),
            "{name}"
        );
    }
}

#[test]
fn a_cancelled_load_stops() {
    let progress = Progress::default();
    progress.cancel();
    for name in WHOLE_FILES {
        let loaded = Import::read(&fixture(name), &progress)
            .and_then(|import| Model::new(import, &Default::default(), &progress));
        assert!(loaded.is_err(), "{name}");
    }
    assert!(Import::read(Path::new("sphere"), &Progress::default()).is_ok());
}

/// One of the glTF files, changed.
fn changed(name: &str, change: impl FnOnce(&mut Json)) -> Model {
    let mut json: Json = serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap();
    change(&mut json);
    load_as("a.gltf", json.to_string()).unwrap()
}

#[test]
fn a_node_far_from_the_origin_keeps_its_meshs_shape() {
    let at = |x: f32| {
        changed("gltf/many_sets.gltf", |json| {
            json["nodes"][0] = json!({"mesh": 0, "translation": [x, 0, 0], "scale": [0.1, 0.1, 0.1]})
        })
    };
    assert_eq!((at(5e6).extent.low, at(5e6).extent.high), (vec3(-0.1, -0.1, 0.0), vec3(0.1, 0.1, 0.0)));
    assert!(at(5.0).extent.center().abs_diff_eq(5.0 * Vec3::X, 1e-6));
}

#[test]
fn what_is_not_drawn_as_the_file_has_it_is_a_warning() {
    let without_positions = changed("gltf/strip_fan_lines.gltf", |json| {
        json["meshes"][0]["primitives"][1] = json!({"attributes": {}, "indices": 0})
    });
    assert!(
        without_positions.triangles() == 3
            && warnings(&without_positions).concat().contains("2 of its elements")
    );
    let ply = fs::read_to_string(fixture("ply/text.ply")).unwrap().replace("face 6", "face 5");
    assert!(warnings(&load_as("a.ply", ply).unwrap())[0].contains("more than its header declares"));

    let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nf 1/1 2/1 3/1\nf 3/1 2/1 4/1";
    assert_eq!(load_as("a.obj", obj).unwrap().about.warnings, []);
    assert!(load_as("a.obj", &obj[..obj.len() - 1]).err().unwrap().contains("a.obj: is cut short"));
    assert!(
        warnings(&load_as("a.obj", &obj[..obj.rfind('\n').unwrap()]).unwrap())[0]
            .contains("may be cut short")
    );
}

#[test]
fn what_many_refer_to_is_held_once() {
    let folder = tempdir().unwrap();
    fs::copy(fixture("obj/textures/mask.png"), folder.path().join("mask.png")).unwrap();
    fs::write(
        folder.path().join("a.mtl"),
        "newmtl a\nmap_d mask.png\nnewmtl b\nKd 0 0 0\nmap_Kd lost.png\nmap_d mask.png\n",
    )
    .unwrap();
    fs::write(
        folder.path().join("a.obj"),
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n",
    )
    .unwrap();
    let model = Model::open(&folder.path().join("a.obj")).unwrap();
    let [a, b] = [0, 1].map(|at| &model.parts[at].material);
    assert!(std::sync::Arc::ptr_eq(&a.maps["alpha"].picture, &b.maps["alpha"].picture));
    assert_eq!(b.color, [0.8, 0.8, 0.8, 1.0], "black beside a lost texture would show nothing");
    assert_eq!(open("gltf/version_1.vrm").rig.joints.len(), 2, "only those that move a vertex");
}
