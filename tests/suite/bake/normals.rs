use std::fs;
use std::path::{Path, PathBuf};

use celgraph::bake::normals::{Channel, OutlineNormals};
use celgraph::document::Progress;
use celgraph::mesh::Vertex;
use celgraph::model::{Model, Pose};
use celgraph::value::Attribute;
use glam::{Vec3, Vec4, vec3};
use serde_json::{Value as Json, json};
use tempfile::tempdir;

use crate::cli::Shell;
use crate::support::fixture;

fn bake(input: &Path, channel: Channel, folder: &Path) -> PathBuf {
    let output = folder.join(format!("{channel}.glb"));
    OutlineNormals { channel, overwrites: true }.bake(input, &output, &Progress::default()).unwrap();
    output
}

/// The JSON and the binary chunk.
fn chunks(path: &Path) -> (Json, Vec<u8>) {
    let bytes = fs::read(path).unwrap();
    let Ok(glb) = gltf::Glb::from_slice(&bytes) else {
        return (serde_json::from_slice(&bytes).unwrap(), Vec::new());
    };
    (serde_json::from_slice(&glb.json).unwrap(), glb.bin.unwrap_or_default().into())
}

fn stored(model: &Model, channel: Channel, index: usize) -> Vec4 {
    match channel {
        Channel::Color(1) => model.mesh.vertices[index].color.into(),
        Channel::Color(set) => model.mesh.extras.layers[&Attribute::Color(set)][index],
        Channel::Uv(set) => model.mesh.extras.layers[&Attribute::Uv(set)][index],
    }
}

/// As a shader would, from the tangents in the file.
fn decoded(model: &Model, channel: Channel) -> impl Iterator<Item = (&Vertex, Vec3)> {
    model.mesh.vertices.iter().enumerate().map(move |(index, vertex)| {
        let value = stored(model, channel, index);
        let local = if let Channel::Uv(_) = channel {
            let z = 1.0 - value.x.abs() - value.y.abs();
            let unfold = |x: f32| x - (-z).max(0.0).copysign(x);
            vec3(unfold(value.x), unfold(value.y), z)
        } else {
            value.truncate() * 2.0 - 1.0
        };
        let (normal, tangent) = (vertex.normal, model.mesh.extras.layers[&Attribute::Tangent][index]);
        let along = tangent.truncate().reject_from(normal).normalize();
        (vertex, (along * local.x + normal.cross(along) * tangent.w * local.y + normal * local.z).normalize())
    })
}

/// A cube with no normals, whose faces are a primitive each. `normal` gives all vertices that one instead.
fn write_cube(folder: &Path, normal: Option<Vec3>) -> PathBuf {
    let positions = (0..8).flat_map(|corner| [0, 1, 2].map(|axis| (corner >> axis & 1) as f32 * 2.0 - 1.0));
    let normals = [normal.unwrap_or_default().to_array(); 8].into_iter().flatten();
    let mut bytes: Vec<u8> = positions.chain(normals).flat_map(f32::to_le_bytes).collect();
    bytes.extend([0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6]);
    fs::write(folder.join("cube.bin"), &bytes).unwrap();
    let floats = |offset| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 8, "type": "VEC3"});
    let fan = |face| json!({"bufferView": 0, "byteOffset": 192 + 4 * face, "componentType": 5121, "count": 4, "type": "SCALAR"});
    // Two accessors of the same positions, so that the faces do not all share their vertices.
    let primitive = |face: usize| {
        let attributes = json!({"POSITION": face % 2, "NORMAL": normal.map(|_| 2)});
        json!({"attributes": attributes, "indices": 3 + face, "mode": 6})
    };
    let document = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "cube.bin", "byteLength": bytes.len()}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "accessors": Json::from_iter([0, 0, 96].map(floats).into_iter().chain((0..6).map(fan))),
        "meshes": [{"primitives": Json::from_iter((0..6).map(primitive))}],
        "nodes": [{"mesh": 0}],
    });
    fs::write(folder.join("cube.gltf"), document.to_string()).unwrap();
    folder.join("cube.gltf")
}

#[test]
fn a_cube_decodes_to_its_corners_from_every_channel() {
    let (folder, other) = (tempdir().unwrap(), tempdir().unwrap());
    // With one normal for all, half of the smoothed ones lie in the lower half of the octahedron.
    let cubes =
        ["cube".into(), write_cube(folder.path(), None), write_cube(other.path(), Some(vec3(0.6, 0.0, 0.8)))];
    for (cube, channel) in cubes.iter().flat_map(|cube| Channel::all().map(move |channel| (cube, channel))) {
        let model = Model::open(&bake(cube, channel, folder.path())).unwrap();
        assert_eq!(model.triangles(), 12);
        for (vertex, smooth) in decoded(&model, channel) {
            assert!(smooth.abs_diff_eq(vertex.position * 0.57735, 1e-4), "{cube:?} {channel}: {smooth}");
        }
    }
}

#[test]
fn a_primitive_without_normals_stays_flat() {
    let folder = tempdir().unwrap();
    let model = Model::open(&bake(&write_cube(folder.path(), None), Channel::Uv(2), folder.path())).unwrap();
    for corners in model.mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| model.mesh.vertices[index as usize]);
        let flat = (b.position - a.position).cross(c.position - a.position).normalize();
        assert!([a, b, c].iter().all(|vertex| vertex.normal.abs_diff_eq(flat, 1e-6)));
    }
}

#[test]
fn all_else_in_a_document_stays_as_it_was() {
    let folder = tempdir().unwrap();
    for name in
        ["blender/figure.glb", "gltf/version_0.vrm", "gltf/version_1.vrm", "gltf/sparse_morph_clips.gltf"]
    {
        let (mut before, old_bytes) = chunks(&fixture(name));
        let (mut after, new_bytes) = chunks(&bake(&fixture(name), Channel::Color(3), folder.path()));
        assert!(new_bytes.starts_with(&old_bytes), "{name}");
        for list in ["accessors", "bufferViews"] {
            after[list].as_array_mut().unwrap().truncate(before[list].as_array().unwrap().len());
        }
        for document in [&mut before, &mut after] {
            document["buffers"].take();
            let meshes = document["meshes"].as_array_mut().unwrap().iter_mut();
            for primitive in meshes.flat_map(|mesh| mesh["primitives"].as_array_mut().unwrap()) {
                let is_baked =
                    |name: &str| ["NORMAL", "TANGENT"].contains(&name) || name.starts_with("COLOR");
                primitive["attributes"].as_object_mut().unwrap().retain(|name, _| !is_baked(name));
            }
        }
        assert_eq!(before, after, "{name}");
    }
}

#[test]
fn rig_morphs_clips_and_textures_survive_from_any_format() {
    let folder = tempdir().unwrap();
    // Without normals it is flat, so its vertices are split with all that they hold.
    let (mut bytes, flat) =
        (fs::read(fixture("blender/figure.glb")).unwrap(), folder.path().join("flat.glb"));
    while let Some(at) = bytes.windows(8).position(|text| text == b"\"NORMAL\"") {
        bytes[at + 1] = b'_';
    }
    fs::write(&flat, bytes).unwrap();
    let names = [
        "blender/figure.glb",
        "blender/figure.fbx",
        "gltf/version_0.vrm",
        "gltf/quantized.gltf",
        "obj/leaf.obj",
    ];
    for name in names.map(fixture).iter().chain([&flat]) {
        let before = Model::open(name).unwrap();
        let after = Model::open(&bake(name, Channel::Uv(4), folder.path())).unwrap();
        assert_eq!((after.rig.morph_names(), &after.about.warnings[..]), (before.rig.morph_names(), &[][..]));
        for (old, new) in before.parts.iter().zip(&after.parts) {
            assert_eq!(old.material.name, new.material.name);
            assert_eq!(old.material.maps.is_empty(), new.material.maps.is_empty());
        }
        let morphs = before.rig.morph_names().into_iter().map(|name| (name.clone(), 0.7)).collect();
        let clips =
            before.rig.clips.iter().map(|clip| Pose { clip: Some(clip.name.clone()), ..Pose::default() });
        for pose in clips.chain([Pose { morphs, head: vec3(30.0, 0.0, 0.0), ..Pose::default() }]) {
            let [old, new] = [&before, &after].map(|model| {
                let vertices = model.mesh.deformed(&model.rig.posture(&pose, 0.4).deformation);
                Vec::from_iter(model.mesh.indices.iter().map(|&index| vertices[index as usize]))
            });
            let is_alike =
                |(a, b): (&Vertex, &Vertex)| a.position.abs_diff_eq(b.position, 1e-4) && a.uv == b.uv;
            assert!(old.len() == new.len() && old.iter().zip(&new).all(is_alike), "{name:?} in {pose:?}");
        }
    }
}

#[test]
fn outside_buffers_and_images_are_embedded() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let path = write_cube(folder.path(), None);
    let (mut document, _) = chunks(&path);
    fs::write(folder.path().join("first.bin"), [7; 5]).unwrap();
    fs::copy(fixture("blender/cloth.png"), folder.path().join("a b.png")).unwrap();
    document["buffers"].as_array_mut().unwrap().insert(0, json!({"uri": "first.bin", "byteLength": 5}));
    document["bufferViews"][0]["buffer"] = 1.into();
    document["images"] = json!([{"uri": "a%20b.png", "extras": {"kept": 0.1}}]);
    fs::write(&path, document.to_string()).unwrap();

    let output = bake(&path, Channel::Uv(2), elsewhere.path());
    let (json, bytes) = chunks(&output);
    let view = &json["bufferViews"][1];
    assert_eq!(json["images"], json!([{"extras": {"kept": 0.1}, "bufferView": 1, "mimeType": "image/png"}]));
    let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
    assert_eq!(bytes[start..][..length], fs::read(fixture("blender/cloth.png")).unwrap());
    assert_eq!(Model::open(&output).unwrap().extent.high, Vec3::ONE);
}

#[test]
fn a_channel_with_data_is_kept_unless_asked_and_its_alpha_even_then() {
    let shell = Shell::new();
    let path = |name: &str| shell.folder.path().join(name);
    fs::copy(fixture("gltf/many_sets.gltf"), path("sets.gltf")).unwrap();
    assert!(
        shell
            .run("bake normals sets.gltf --channel color2 -o out.glb", 1)
            .contains("color2 (COLOR_1) holds data")
    );
    assert!(!path("out.glb").exists());
    shell.run("bake normals sets.gltf --channel color2 --overwrite -o out.glb", 0);
    let [before, after] =
        ["sets.gltf", "out.glb"].map(|name| stored(&Model::open(&path(name)).unwrap(), Channel::Color(2), 0));
    assert!(after.abs_diff_eq(Vec4::new(0.5, 0.5, 1.0, before.w), 1e-6), "{after}");

    // The sets that only keep the numbers consecutive are still free.
    shell.run("bake normals cube --channel uv4 -o four.glb", 0);
    assert_eq!(Model::open(&path("four.glb")).unwrap().about.uv_sets.len(), 4);
    shell.run("bake normals four.glb --channel uv2 -o two.glb", 0);
    for (line, status, said) in [
        ("four.glb -o four.glb", 1, "is an input"),
        ("cube -o cube.obj", 1, "must end in .glb or .vrm"),
        ("cube -o out.glb --channel uv1", 2, "uv2 to uv4"),
        ("gone.glb -o out.glb", 1, "gone.glb: file not found"),
    ] {
        assert!(shell.run(&format!("bake normals {line}"), status).contains(said), "{line}");
    }
}

#[test]
fn a_damaged_document_is_refused_or_baked_to_a_whole_file() {
    fn places(json: &Json, path: String, all: &mut Vec<String>) {
        json.as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| places(value, format!("{path}/{key}"), all));
        (0..)
            .zip(json.as_array().into_iter().flatten())
            .for_each(|(at, value)| places(value, format!("{path}/{at}"), all));
        all.push(path);
    }
    let folder = tempdir().unwrap();
    let (input, output) = (write_cube(folder.path(), None), folder.path().join("out.glb"));
    let (whole, mut all) = (chunks(&input).0, Vec::new());
    places(&whole, String::new(), &mut all);
    for place in all {
        for damage in
            [json!(null), json!(-1), json!(0), json!(3), json!(4_000_000_000_u32), json!([]), json!("x")]
        {
            let mut document = whole.clone();
            *document.pointer_mut(&place).unwrap() = damage;
            fs::write(&input, document.to_string()).unwrap();
            match OutlineNormals::default().bake(&input, &output, &Progress::default()) {
                Ok(_) => assert!(chunks(&output).0.to_string().contains("TEXCOORD_2"), "{place}"),
                Err(problem) => assert!(problem.file.is_some(), "{place}: {problem}"),
            }
        }
    }
}
