use std::fs;

use super::{DIM, HALVE, HOUSE, assert_has};
use crate::cli::Shell;

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:0123456789abcdef\nsize 123\n";
const GROUP: &str = "game/groups/dim.group.ron";
const HERO: &str = "game/looks/cast/hero.look.ron";

#[track_caller]
fn fails(expected: &[&str], change: impl FnOnce(&Shell)) {
    let shell = Shell::with_project();
    change(&shell);
    let messages = shell.run("check game", 1).replace('\\', "/");
    expected.iter().for_each(|part| assert_has(&messages, part));
}

fn scene(shell: &Shell, model: &str) {
    shell.write("game/models/flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    shell.write(
        "game/set.scene.ron",
        &format!("Scene(version: 1, look: \"hero\",\nmodels: {{\"m\": ({model})}})"),
    );
}

#[test]
fn a_sound_project_passes_and_exports_from_wherever_it_is_named() {
    let shell = Shell::with_project();
    scene(&shell, r#"file: "models/flat.obj""#);
    for (folder, line) in [(".", "check game"), ("game", "check ."), ("game", "check celgraph.ron")] {
        assert_eq!(shell.run_in(folder, line, 0).lines().filter(|line| line.ends_with(": ok")).count(), 4);
    }
    shell.run_in("game/textures", "check hero", 0);
    assert!(shell.run_in("game", "list presets", 0).lines().any(|id| id == "hero"));
    shell.run("export game", 0);
    assert_has(&shell.read("game/export/hero.json"), "Strength");
    shell.run("check game", 0);
    assert_has(&shell.run("check gone/celgraph.ron", 1), "file not found");
}

#[test]
fn a_dependency_outside_the_project_fails() {
    let outside = "is outside the project";
    fails(&["dim.group.ron:9: ", outside], |shell| {
        shell.paint("blue.png", [0, 0, 255]);
        shell.replace(GROUP, "../textures", "../..");
    });
    fails(&["hero.look.ron:3: ", outside], |shell| shell.replace(HERO, "house", "../../../a.look.ron"));
    fails(&["hero.look.ron:3: ", "celgraph/presets/mine.look.ron is outside"], |shell| {
        shell.write("celgraph/presets/mine.look.ron", &shell.read("a.look.ron"));
        shell.replace(HERO, "house", "mine");
    });
    fails(&["dim.group.ron:8: ", "celgraph/nodes/halve.wgsl is outside"], |shell| {
        shell.write("celgraph/nodes/halve.wgsl", HALVE);
        fs::remove_file(shell.path("game/nodes/halve.wgsl")).unwrap();
    });
    fails(&["celgraph.ron:6: ", outside], |shell| {
        shell.replace("game/celgraph.ron", "\"textures\"", "\"../art\"")
    });
    fails(&["set.scene.ron:2: ", outside], |shell| scene(shell, r#"file: "cube", look: "../a.look.ron""#));
    fails(&["set.scene.ron", "far.mtl is outside"], |shell| {
        scene(shell, r#"file: "models/flat.obj""#);
        shell.write("far.mtl", "newmtl far\nKd 1 0 0\n");
        shell.replace("game/models/flat.obj", "f 1", "mtllib ../../far.mtl\nusemtl far\nf 1");
    });
    fails(&["dim.group.ron:9: ", "is an absolute path"], |shell| {
        shell.replace(GROUP, "..", &shell.path("game").to_string_lossy().replace('\\', "/"))
    });
    #[cfg(unix)]
    fails(&[outside], |shell| {
        fs::rename(shell.path("game/textures/blue.png"), shell.path("blue.png")).unwrap();
        std::os::unix::fs::symlink("../../blue.png", shell.path("game/textures/blue.png")).unwrap();
    });
}

#[test]
fn a_duplicate_id_fails() {
    let copies = [
        ("game/groups/old/dim.group.ron", DIM),
        ("game/nodes/old/Halve.wgsl", HALVE),
        ("game/nodes/dim.wgsl", HALVE),
        ("game/looks/old/house.look.ron", HOUSE),
    ];
    for (path, text) in copies {
        fails(&["has the same id as", path], |shell| shell.write(path, text));
    }
    fails(&["a built-in node has the id \"ramp\" too"], |shell| {
        shell.write("game/groups/ramp.group.ron", DIM)
    });
}

#[test]
fn a_path_in_the_wrong_case_fails() {
    let wrong = "is in the wrong case";
    fails(&["dim.group.ron:9: ", wrong, "textures/blue.png"], |shell| {
        shell.replace(GROUP, "blue.png", "Blue.PNG")
    });
    fails(&["dim.group.ron:9: ", wrong], |shell| shell.replace(GROUP, "textures/", "Textures/"));
    fails(&["hero.look.ron:3: ", wrong], |shell| shell.replace(HERO, "house", "../House.look.ron"));
    fails(&["celgraph.ron:5: ", wrong], |shell| shell.replace("game/celgraph.ron", "\"nodes\"", "\"Nodes\""));
    fails(&["set.scene.ron:2: ", wrong], |shell| scene(shell, r#"file: "models/Flat.obj""#));
}

#[test]
fn an_unfetched_lfs_pointer_fails() {
    for path in ["textures/blue.png", "textures/unused.png", "models/flat.obj", "nodes/halve.wgsl"] {
        fails(&[&format!("{path}: is a Git LFS pointer"), "git lfs pull"], |shell| {
            scene(shell, r#"file: "models/flat.obj""#);
            shell.write(&format!("game/{path}"), POINTER);
        });
    }
}

#[test]
fn a_mistake_in_the_projects_files_is_reported_on_its_line() {
    let cases = [
        ("celgraph.ron", "colors", "colours", "celgraph.ron:7: "),
        ("celgraph.ron", "#ff0000", "red", "celgraph.ron:7: "),
        ("celgraph.ron", "\"Skin\"", "\"Ink\"", "celgraph.ron:8: \"Ink\" names both"),
        (
            "celgraph.ron",
            "\"Ink\"",
            "\"Inky\"",
            "house.look.ron:4: parameter \"Tint\": the project has no colour or ramp \"Ink\"; did",
        ),
        ("celgraph.ron", "\"wgsl\"", "\"wsgl\"", "there is no target \"wsgl\""),
        ("celgraph.ron", "version: 1", "version: 2", "format version 2"),
        ("nodes/halve.wgsl", "0.5 * color", "0.5 * colour", "halve.wgsl:6: "),
        ("groups/dim.group.ron", "Group(", "Look(", "dim.group.ron:1: "),
    ];
    for (file, good, bad, expected) in cases {
        fails(&[expected], |shell| shell.replace(&format!("game/{file}"), good, bad));
    }
}

#[test]
fn init_makes_a_project_and_keeps_what_is_there() {
    let shell = Shell::new();
    shell.write("game/.gitattributes", "*.png binary");
    shell.run("init game", 0);
    shell.run("check game", 0);
    shell.replace("game/celgraph.ron", "Ink", "Line");
    assert_eq!(shell.run("init game", 0), "");
    assert_has(&shell.read("game/celgraph.ron"), "Line");
    assert_eq!(
        shell.read("game/.gitattributes"),
        "*.png binary\n*.look.ron merge=celgraph\n*.group.ron merge=celgraph\n"
    );
}
