//! Puppets through the renderer and the command line.

use std::path::Path;
use std::process::Command;

use celgraph::document::Source;
use celgraph::model::Model;
use celgraph::puppet::{Figure, Puppet};
use glam::Vec3;
use image::RgbaImage;
use tempfile::tempdir;

use super::{VIEWS, apart, builtin, figure, seen, text};
use crate::support::rgb;

const CIRCLE: &str = "M50,0 A50,50 0 0 1 -50,0 A50,50 0 0 1 50,0 Z";

fn run(folder: &Path, arguments: &str) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celgraph"));
    let output = command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("CELGRAPH_DATA_DIR", folder)
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn render(folder: &Path, arguments: &str) -> RgbaImage {
    run(folder, &format!("render {arguments} -o out.png")).unwrap();
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

#[test]
fn a_disc_has_the_normals_of_a_ball_also_where_it_is_made_of_parts() {
    for (parts, bulge) in [(1, 1.0), (2, 1.0), (1, 0.5), (2, 0.0)] {
        let disc = format!(
            r##""disc": (fill: "#ffffff", bulge: {bulge}, parts: [{}]),"##,
            format!(r#"{{"front": "{CIRCLE}"}},"#).repeat(parts)
        );
        let model = Model::of_puppet(figure(VIEWS, &disc, "").into(), &Source::File("t".into()));
        for vertex in &model.mesh.vertices {
            let expected = vertex.position.truncate() / 0.1 * bulge;
            assert!(
                vertex.normal.truncate().distance(expected) < 0.03
                    && vertex.normal.is_normalized()
                    && vertex.normal.z >= 0.0,
                "{parts}: {vertex:?}"
            );
        }
        assert!(
            model
                .mesh
                .triangles(&model.parts[0].indices, &model.mesh.vertices)
                .all(|[a, b, c]| (b - a).cross(c - a).dot(Vec3::Z) >= 0.0)
        );
    }
}

#[test]
fn a_disc_is_shaded_like_the_sphere_by_cel_gooch_hatching_and_matcap_presets() {
    let folder = tempdir().unwrap();
    let disc = format!(r##""disc": (fill: "#6fc7f2", parts: [{{"front": "{CIRCLE}"}}], width: 0),"##);
    std::fs::write(folder.path().join("disc.puppet.ron"), text(VIEWS, &disc, "")).unwrap();
    for preset in ["two_tone", "cool_to_warm", "ink_hatching", "cartoon_metal"] {
        let [flat, solid] = ["disc.puppet.ron", "sphere"].map(|model| {
            let picture = render(
                folder.path(),
                &format!("{preset} --model {model} --size 256x256 --ortho --no-shadows --view 50,20"),
            );
            // The middle, where the sphere's outline is not, in blocks that even out the hatching.
            image::imageops::thumbnail(&*image::imageops::crop_imm(&picture, 56, 56, 144, 144), 6, 6)
        });
        let mean = flat.iter().zip(solid.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
            / flat.len() as f32;
        let spread = solid.pixels().map(|pixel| pixel[0]).max().unwrap()
            - solid.pixels().map(|pixel| pixel[0]).min().unwrap();
        assert!(mean < 4.0 && spread > 30, "{preset}: {mean}, {spread}");
    }
}

#[test]
fn a_nose_shows_from_the_front_only_and_a_puppet_stands_among_models() {
    let folder = tempdir().unwrap();
    let strokes = format!(
        r##""nose": (fill: "#ff0000", unlit: true, pivot: (0, 0, 50), parts: [{{"front": "M-9,-9 H9 V9 H-9 Z"}}]),
        "head": (fill: "#ffffff", line: "#0000ff", width: 8, look: "green.look.ron", parts: [{{"front": "{CIRCLE}"}}]),"##
    );
    let flat = |hex: &str| {
        format!(
            r#"Look(version: 1, nodes: {{"out": (kind: "surface", inputs: {{"color": Color("{hex}")}})}})"#
        )
    };
    let scene = r#"Scene(version: 1, look: "yellow.look.ron", models: {"head": (file: "a.puppet.ron", scale: (10, 10, 10)), "ball": (file: "sphere", position: (0, 0, 3), scale: (0.5, 0.5, 0.5))})"#;
    for (name, text) in [
        ("a.puppet.ron", text(VIEWS, &strokes, "")),
        ("green.look.ron", flat("#00ff00")),
        ("yellow.look.ron", flat("#ffff00")),
        ("a.scene.ron", scene.into()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let middle =
        |arguments: &str| render(folder.path(), &format!("{arguments} --size 64x64")).get_pixel(32, 32).0;
    let seen =
        ["a.puppet.ron", "a.puppet.ron --view 180,0", "a.scene.ron", "a.scene.ron --view 180,0"].map(middle);
    assert_eq!(seen, [0xff0000, 0x00ff00, 0xffff00, 0x00ff00].map(rgb));
    assert!(
        render(folder.path(), "a.puppet.ron --size 64x64").pixels().any(|pixel| pixel.0 == rgb(0x0000ff))
    );
    run(folder.path(), "check .").unwrap();
}

#[test]
fn a_sprite_sheet_has_directions_across_and_poses_down() {
    let folder = tempdir().unwrap();
    let sheet = render(folder.path(), "fox --sprites 4 --size 48x64");
    assert_eq!(sheet.dimensions(), (4 * 48, 4 * 64));
    let cell =
        |column: u32, row: u32| image::imageops::crop_imm(&sheet, 48 * column, 64 * row, 48, 64).to_image();
    assert!(
        cell(0, 1) == render(folder.path(), "fox --pose wave --size 48x64")
            && cell(0, 1) != cell(0, 0)
            && cell(1, 1) != cell(0, 1)
    );
    assert!(cell(0, 2) == render(folder.path(), "fox --pose wave,walk,1 --size 48x64"));
    assert!(
        run(folder.path(), "render fox --pose wav -o a.png").unwrap_err().contains("did you mean \"wave\"?")
    );
}

#[test]
fn views_written_as_svg_import_as_the_same_puppet() {
    let folder = tempdir().unwrap();
    for (file, view) in [("front", "0,0"), ("side", "90,0")] {
        run(folder.path(), &format!("render wizard --view {view} -o art/{file}.svg")).unwrap();
    }
    run(folder.path(), "import art -o copy.puppet.ron").unwrap();
    let (wizard, copy) = (
        builtin("wizard"),
        Figure::new(Puppet::load(&Source::File(folder.path().join("copy.puppet.ron"))).unwrap(), None)
            .unwrap(),
    );
    // The page spans the framed sphere, with the camera's margin of 1.15 at 15° off its axis.
    let scale = 1024.0 / (2.0 * wizard.bounds.radius * 1.15 / 15_f32.to_radians().cos());
    for yaw in [0.0, 90.0] {
        for layer in seen(&wizard, yaw, 0.0) {
            let stroke =
                copy.puppet.strokes.get_index_of(&wizard.puppet.strokes.keys()[layer.stroke]).unwrap();
            let expected: Vec<_> = layer.loops[0]
                .iter()
                .map(|point| (*point - wizard.bounds.center.truncate()) * scale)
                .collect();
            assert!(
                apart(
                    &seen(&copy, yaw, 0.0).iter().find(|own| own.stroke == stroke).unwrap().loops[0],
                    &expected
                ) < 1.0
            );
        }
    }
    assert!(
        run(folder.path(), "render copy.puppet.ron -o art/front.svg")
            .unwrap_err()
            .contains("is not overwritten")
    );
}
