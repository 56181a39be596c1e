use std::fs;
use std::path::Path;

use celgraph::model::Model;
use celgraph::scene::Scene;
use glam::{Vec3, vec2};
use tempfile::tempdir;

use crate::support::{corners, look, model, preset, render};

const CUBE: &str = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n\
                    f 5 6 7 8\nf 2 1 4 3\nf 6 2 3 7\nf 1 5 8 4\nf 8 7 3 4\nf 1 2 6 5\n";
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn load_in(folder: &Path, bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    let path = folder.join("Model.OBJ");
    fs::write(&path, bytes).unwrap();
    Model::open(&path).map_err(|problem| problem.to_string())
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    load_in(tempdir().unwrap().path(), bytes)
}

#[test]
fn a_cube_gets_flat_normals_and_diagonal_outline_normals() {
    for cube in [load(CUBE).unwrap(), model("cube")] {
        assert_eq!((cube.triangles(), cube.mesh.vertices.len()), (12, 24));
        for [a, b, c] in corners(&cube).as_chunks().0 {
            let face = (b.position - a.position).cross(c.position - a.position).normalize();
            for corner in [a, b, c] {
                assert!(corner.normal.abs_diff_eq(face, 1e-5) && corner.normal.dot(corner.position) > 0.0);
                assert!(corner.smooth_normal.abs_diff_eq(corner.position * 0.57735, 1e-4));
            }
        }
    }
}

#[test]
fn seams_do_not_split_generated_normals() {
    // Every triangle has its own three vertices.
    let mut text = String::new();
    for [a, b, c] in corners(&model("torus")).as_chunks().0 {
        text.extend([a, b, c].map(|v| format!("v {} {} {}\n", v.position.x, v.position.y, v.position.z)));
        text += "f -3 -2 -1\n";
    }
    for (generated, exact) in corners(&load(text).unwrap()).iter().zip(corners(&model("torus"))) {
        assert!(generated.normal.abs_diff_eq(exact.normal, 0.01));
    }
}

#[test]
fn a_file_as_exporters_write_it_reads_the_same() {
    let variants = [
        format!("\u{feff}{CUBE}").into_bytes(),
        format!("\u{feff}{CUBE}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"# caf\xe9 C:\\\n$ header\no caf\xe9\n", CUBE.as_bytes()].concat(),
        CUBE.replace('\n', "\r\n").replace(' ', "\t").into_bytes(),
        CUBE.replace('\n', "\r").into_bytes(),
        CUBE.replace('\n', " # note\n  ").into_bytes(),
        CUBE.replace("f 5 6", "f 5 \\\n 6").into_bytes(),
        CUBE.replace("f 5 6 7 8", "usemtl\ng\nf -4 -3 -2 -1").into_bytes(),
        CUBE.replace("v 1 1 1\n", "v +1.0 1e0 1 0.5\n").into_bytes(),
        CUBE.replace("f 5 6 7 8", "vn 0 0 0\nvn -nan(ind) 1.#QNAN 0\nf 5//1 6//1 7//2 8//2").into_bytes(),
        CUBE.replace("f 5 6 7 8", "vn 0 0 5\nvt 0 1\nf 5/1/1 6/1/1 7/1/1 8//1").into_bytes(),
        CUBE.replace("f 5 6 7 8", "vt 0. 1.\nf 5/1 6/1 7/1 8/1").into_bytes(),
        format!("mtllib {}\n{CUBE}", "a/".repeat(50_000)).into_bytes(),
        CUBE.replace("f 5 6 7 8", "f 5/0/0 6/0/0 7/0/0 8/0/0").into_bytes(),
        format!("{CUBE}l 1 2 3\np 4\n").into_bytes(),
    ];
    let clean = corners(&load(CUBE).unwrap());
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(load(variant).map(|model| corners(&model)).as_ref(), Ok(&clean), "variant {index}");
    }
}

#[test]
fn authored_data_is_kept_and_v_is_flipped() {
    let model = load(
        "v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\nvn 0.6 0 0.8\nf 1 2 3\nf 1/1/1 2/1/1 3/1/1\n",
    )
    .unwrap();
    let corners = corners(&model);
    assert_eq!(
        (corners[0].normal, corners[0].color, corners[1].color),
        (Vec3::Z, [1.0, 0.5, 0.0, 1.0], [1.0; 4])
    );
    assert!(
        corners[3].normal.abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 1e-6) && corners[3].uv == vec2(0.25, 0.875)
    );
}

#[test]
fn a_concave_face_covers_its_own_area() {
    for (face, sign) in [("f 1 2 3 4 5 6", 1.0), ("f 1 6 5 4 3 2", -1.0)] {
        let model = load(format!("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n{face}\n")).unwrap();
        let corners = corners(&model);
        let areas = corners
            .as_chunks()
            .0
            .iter()
            .map(|[a, b, c]| sign * (b.position - a.position).cross(c.position - a.position).z / 2.0);
        assert!(areas.clone().all(|area| area >= 0.0) && areas.sum::<f32>() == 3.0);
    }
}

#[test]
fn a_two_sided_sheet_keeps_its_own_normals() {
    let corners = corners(&load(format!("{TRIANGLE}f 1 2 3\nf 3 2 1\n")).unwrap());
    assert!(corners[..3].iter().all(|corner| corner.normal == Vec3::Z && corner.smooth_normal == Vec3::Z));
    assert!(
        corners[3..].iter().all(|corner| corner.normal == Vec3::NEG_Z && corner.smooth_normal == Vec3::NEG_Z)
    );
}

#[test]
fn a_huge_tiny_or_distant_model_is_framed_the_same() {
    let mut scene = Scene::default();
    (scene.camera.from.yaw, scene.camera.from.pitch) = (30.0, 20.0);
    let picture = |scale: f64, offset: f64| {
        let place = |line: &str| match line.strip_prefix("v ") {
            Some(numbers) => numbers.split(' ').fold("v".to_owned(), |all, x| {
                format!("{all} {}", x.parse::<f64>().unwrap() * scale + offset)
            }),
            None => line.to_owned(),
        };
        let model = load(CUBE.lines().map(place).collect::<Vec<_>>().join("\n")).unwrap();
        render(&preset("classic_cel"), &model, &scene, [128, 128], 1)
    };
    let plain = picture(1.0, 0.0);
    for (scale, offset) in [(1e9, 0.0), (1e-9, 0.0), (1.0, 1e9), (1.0, 50.0)] {
        let differing = picture(scale, offset).pixels().zip(plain.pixels()).filter(|(a, b)| a != b).count();
        assert!(differing < 10, "{scale}, {offset}: {differing}");
    }
}

#[test]
fn a_malformed_file_names_its_line_and_cause() {
    let cases = [
        ("f 1 2 4", ":4: this face uses vertex 4, but those above it are numbered 1 to 3"),
        ("f 0 1 2", ":4: this face uses vertex 0"),
        ("f 1 2 -9223372036854775808", ":4: this face uses vertex -9223372036854775808"),
        ("vt 0 0\nf 1/1 2/2 3/1", ":5: this face uses texture coordinate 2"),
        ("f 1 2 x", ":4: \"x\" is not a face's corner"),
        ("f 1 2", ":4: a face needs at least three corners"),
        ("v 1 2", ":4: a vertex needs three finite numbers"),
        ("v 1,5 2,5 0,5", ":4: a vertex needs three finite numbers"),
        ("v 0 nan 1e999", ":4: a vertex needs three finite numbers"),
        ("vn 0 up 0", ":4: a normal needs numbers"),
        ("v 1e30 0 0\nf 1 2 4", "units across"),
        ("", "has no faces"),
    ];
    for (rest, expected) in cases {
        let message = load(format!("{TRIANGLE}{rest}")).err().unwrap();
        assert!(message.contains("Model.OBJ") && message.contains(expected), "{rest}: {message}");
    }
}

#[test]
fn materials_are_found_however_their_paths_are_written() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("tex")).unwrap();
    image::RgbImage::from_pixel(1, 1, image::Rgb([255, 0, 255]))
        .save(folder.path().join("tex/my skin.png"))
        .unwrap();
    fs::write(folder.path().join("a b.mtl"), "newmtl Material #1\nKd 0.5\nKs 1\nTr 0 0\nd 0.25\n").unwrap();
    fs::write(
        folder.path().join("c.mtl"),
        "newmtl Material #2\nKd 0 0 0\nmap_Kd -s 2 2 1 -bm 0.5 .\\Tex\\My Skin.PNG\n",
    )
    .unwrap();
    let text = format!(
        "{TRIANGLE}usemtl\tMaterial #2\nf 1 2 3\nusemtl Material #1\nf 3 2 1\nmtllib a b.mtl D:\\work\\c.mtl\n"
    );
    let model = load_in(folder.path(), text).unwrap();
    assert_eq!(model.about.warnings, []);
    assert_eq!(model.parts[1].material.color, [0.5, 0.5, 0.5, 0.25]);

    // The material's texture takes the place of the look's own.
    let look = look(
        r#""base": (kind: "base_color"), "out": (kind: "surface", inputs: {"color": Wire("base", "out")})"#,
    );
    assert_eq!(render(&look, &model, &Scene::default(), [32, 32], 1).get_pixel(12, 20).0, [255, 0, 255, 255]);
}

#[test]
fn a_missing_library_or_texture_is_a_warning() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.mtl"), "newmtl skin\nKd 1 0 0\nmap_Kd gone.png\n").unwrap();
    let model = load_in(
        folder.path(),
        format!("mtllib lost.mtl\nmtllib a.mtl\n{TRIANGLE}usemtl skin\nf 1 2 3\nl 1 2\n"),
    )
    .unwrap();
    let warnings: Vec<String> = model.about.warnings.iter().map(ToString::to_string).collect();
    assert!(
        warnings.len() == 3 && warnings[0].contains("lost.mtl") && warnings[1].contains("gone.png"),
        "{warnings:?}"
    );
    assert_eq!(model.parts[0].material.color, [1.0, 0.0, 0.0, 1.0]);
}
