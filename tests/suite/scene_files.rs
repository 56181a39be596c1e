use std::fs;
use std::path::Path;

use celgraph::scene::{Scene, SceneFile};
use tempfile::tempdir;

use crate::cli::Shell;
use crate::support::fixture;

/// The example in the docs, which has every field.
fn example() -> &'static str {
    include_str!("../../docs/scenes.md").split("```ron\n").nth(1).unwrap().split("```").next().unwrap()
}

fn load(folder: &Path, text: impl AsRef<[u8]>) -> Result<Scene, String> {
    fs::write(folder.join("a.scene.ron"), text).unwrap();
    SceneFile::load(&folder.join("a.scene.ron")).map(|file| file.scene).map_err(|problem| problem.to_string())
}

#[test]
fn a_scene_saves_and_loads_whole_and_its_paths_follow_it() {
    let folder = tempdir().unwrap();
    let scene = load(folder.path(), example()).unwrap();
    assert_eq!(scene.models["hero"].materials["Hair"].cull, Some(celgraph::look::Cull::None));
    let moved = folder.path().join("some/where/else.scene.ron");
    scene.save(&moved).unwrap();
    let text = fs::read_to_string(&moved).unwrap();
    assert!(
        text.contains("\"../../hero.glb\"")
            && text.contains("\"cube\"")
            && !text.contains(folder.path().to_str().unwrap()),
        "{text}"
    );
    assert_eq!(SceneFile::load(&moved).unwrap().scene, scene);
}

#[test]
fn a_scene_as_people_save_it_reads_the_same() {
    let (folder, text) = (tempdir().unwrap(), example());
    let variants = [
        format!("\u{feff}{text}").replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace("    ", "\t").replace("#ffe2b8", "#FFE2B8").replace("maps/", "maps\\\\").into_bytes(),
    ];
    for variant in variants {
        assert_eq!(load(folder.path(), variant), load(folder.path(), text));
    }
}

#[test]
fn a_mistake_names_its_line() {
    let nine_lights: String = (0..9).map(|index| format!(r#""{index}": (),"#)).collect();
    let cases = [
        (
            r#"models: {"a": (file: "cube", positon: (1, 2, 3))}"#.into(),
            ":3: unknown field `positon`; did you mean \"position\"?",
        ),
        (
            r#"models: {"a": (file: "cube"), "a": (file: "sphere")}"#.into(),
            ":3: the name \"a\" is used twice",
        ),
        (r#"models: {"a": (file: "cube", scale: (1, 0, 1))}"#.into(), ":3: 0 is not a scale"),
        (r#"models: {"a": (file: "cube", position: (1, NaN, 1))}"#.into(), ":3: NaN is not a finite number"),
        (
            r#"models: {"a": (file: "cube", materials: {"m": (values: {"x": 0.5})})}"#.into(),
            ":3: a number is written as Float(0.5)",
        ),
        (r#"models: {"a": ()}"#.into(), ":3: Unexpected missing field named `file`"),
        (r#"shots: {"s": (poses: {"b": ()})}"#.into(), ":3: shot \"s\" poses \"b\""),
        (r#"background: "blue""#.into(), ":3: \"blue\" is not a colour"),
        (r#"camera: (zoom: 0)"#.into(), ":3: 0 is not a zoom"),
        (format!("lights: {{{nine_lights}}}"), ":3: there are 9 lights, and the limit is 8"),
    ];
    let folder = tempdir().unwrap();
    for (field, expected) in cases {
        let message = load(folder.path(), format!("Scene(\n    version: 1,\n    {field},\n)")).unwrap_err();
        assert!(message.contains(&format!("a.scene.ron{expected}")), "{message}");
    }
    assert!(load(folder.path(), "Scene(version: 2, fog: 1)").unwrap_err().contains("format version 2"));
    assert!(load(folder.path(), "Scene()").unwrap_err().contains("write `version: 1`"));
}

#[test]
fn check_finds_what_a_scene_names_and_its_files_lack() {
    let shell = Shell::new();
    let scene = |pose: &str, material: &str| {
        let figure = fixture("blender/figure.glb");
        shell.write("s.scene.ron", &format!("Scene(version: 1, models: {{\n\"hero\": (file: {figure:?},\npose: ({pose}),\nmaterials: {{{material}}})}})"));
    };
    scene(r#"clip: "Wave""#, r#""Skin": (look: "a.look.ron")"#);
    assert!(shell.run("check .", 0).contains("s.scene.ron: ok"));
    for (pose, material, expected) in [
        (r#"clip: "wave""#, "", ":3: model \"hero\": there is no clip \"wave\"; did you mean \"Wave\"?"),
        ("", r#""Skn": ()"#, ":4: model \"hero\": there is no material \"Skn\"; did you mean \"Skin\"?"),
        ("", r#""Skin": (values: {"Tnt": Float(1)})"#, "no parameter \"Tnt\"; did you mean \"Tint\"?"),
        ("", r#""Skin": (look: "lost.look.ron")"#, "lost.look.ron: file not found"),
        ("", r#""Skin": (textures: {"base_color": "lost.png"})"#, "lost.png: file not found"),
        (
            "",
            r#""Skin": (textures: {"bse_color": "a.look.ron"})"#,
            "no slot \"bse_color\"; did you mean \"base_color\"?",
        ),
    ] {
        scene(pose, material);
        let message = shell.run("check s.scene.ron", 1);
        assert!(message.contains(expected), "{message}");
    }
    scene("", r#""Skin": (textures: {"base_color": "lost.png"})"#);
    shell.run("render s.scene.ron --size 8x8 -o a.png", 0);
    shell.write("s.scene.ron", "Scene(version: 1,\nmodels: {\"hero\": (file: \"lost.glb\")})");
    assert!(shell.run("render s.scene.ron -o a.png", 1).contains("s.scene.ron:2: model \"hero\": "));
}
