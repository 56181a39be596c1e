use super::assert_has;
use crate::cli::Shell;

fn committed() -> Shell {
    let shell = Shell::with_project();
    shell.write("game/looks/plain.look.ron", &shell.read("a.look.ron"));
    shell.git("init --initial-branch main");
    shell.commit();
    shell
}

fn listed(shell: &Shell, folder: &str, sides: &str) -> String {
    shell.run_in(folder, &format!("diff {sides} --no-pictures"), 0).replace('\\', "/")
}

#[test]
fn two_files_are_compared_by_what_they_mean() {
    let shell = Shell { has_gpu: false, ..Shell::new() };
    shell.save(&shell.load("a.look.ron"), "b.look.ron");
    shell.edit("b.look.ron", |look| _ = look.layout.insert("ink".into(), [5, 5]));
    assert_eq!(listed(&shell, ".", "a.look.ron b.look.ron"), "");

    shell.replace("b.look.ron", "Float(0.2)", "Float(0.3)");
    shell.replace("b.look.ron", "\"ink\"", "\"line\"");
    let expected = r#"b.look.ron
  removed node "ink" (outline_hull)
  node "split", pin "edge": Float(0.2) -> Float(0.3)
  added node "line" (outline_hull)
"#;
    assert_eq!(listed(&shell, ".", "a.look.ron b.look.ron"), expected);
    assert_has(&listed(&shell, ".", "two_tone a.look.ron"), "added node \"skin\"");
    assert_has(&shell.run("diff a.look.ron .", 1), "compare a look with a look");
    assert_has(&shell.run("diff gone a.look.ron", 1), "gone: is no file, folder, preset or git revision");
}

#[test]
fn a_change_to_what_looks_share_lists_each_that_it_affects() {
    let cases = [
        ("celgraph.ron", "#ff0000", "#00ff00", r##"parameter "Tint": Color("#ff0000") -> Color("#00ff00")"##),
        ("nodes/halve.wgsl", "0.5", "0.6", r#"the kind of node "halve" changed"#),
        (
            "groups/dim.group.ron",
            "Float(1.0)",
            "Float(2.0)",
            r#"group "dim": parameter "Gain": Float(1.0) -> Float(2.0)"#,
        ),
        (
            "looks/house.look.ron",
            "kind: \"dim\",",
            "kind: \"dim\", bypassed: true,",
            r#"node "dim": bypassed"#,
        ),
    ];
    let shell = committed();
    shell.replace("game/nodes/halve.wgsl", "\n", " \r\n");
    assert_eq!(listed(&shell, "game", "HEAD"), "");
    let both = |line: &str| format!("looks/cast/hero.look.ron\n  {line}\nlooks/house.look.ron\n  {line}\n");
    for (file, old, new, line) in cases {
        shell.replace(&format!("game/{file}"), old, new);
        assert_eq!(listed(&shell, "game", "HEAD"), both(line));
        shell.commit();
        assert_eq!(listed(&shell, "game", "HEAD~ HEAD"), both(line));
    }
    shell.paint("game/textures/blue.png", [0, 0, 200]);
    assert_eq!(
        listed(&shell, ".", "HEAD game"),
        both(r#"group "dim": node "paint", pin "map": the image blue.png changed"#)
    );
}

#[test]
fn a_revision_is_compared_with_a_file_a_preset_or_a_folder_of_a_project_deep_in_a_repository() {
    let shell = Shell::with_project();
    shell.git("init --initial-branch main ..");
    shell.commit();
    shell.replace("game/looks/house.look.ron", "Float(0.5)", "Float(0.25)");
    shell.write("game/looks/new.look.ron", &shell.read("a.look.ron"));
    std::fs::remove_file(shell.path("game/looks/cast/hero.look.ron")).unwrap();
    let house = "house.look.ron\n  parameter \"Strength\": Float(0.5) -> Float(0.25)\n";
    let all = format!("cast/hero.look.ron\n  removed\n{house}new.look.ron\n  added\n");
    assert_eq!(listed(&shell, "game/looks", "main"), all);
    assert_eq!(listed(&shell, ".", "main game/looks/house.look.ron"), house);
    assert_eq!(listed(&shell, "game", "main house"), house);
    assert_eq!(listed(&shell, "game", "main looks/new.look.ron"), "new.look.ron\n  added\n");
    // Nothing was staged on the way.
    shell.git("diff --cached --quiet");
}

#[test]
fn each_affected_look_is_drawn_before_and_after() {
    let (old, new) = (Shell::with_project(), Shell::with_project());
    new.replace("game/celgraph.ron", "#ff0000", "#00ff00");
    let mut command =
        new.command(env!("CARGO_BIN_EXE_celgraph"), ".", "diff -o out --model sphere --size 16x16");
    let output = command.arg(old.path("game/looks")).arg("game/looks").output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), " of 256 pixels differ");
    // sRGB encodes 0.25 as 137, and 0.75 as 225.
    let cases = [
        ("house.before", [137, 0, 255]),
        ("house.after", [0, 137, 255]),
        ("cast/hero.before", [225, 0, 255]),
        ("cast/hero.after", [0, 225, 255]),
    ];
    for (name, expected) in cases {
        assert_eq!(
            image::open(new.path(&format!("out/{name}.png"))).unwrap().into_rgb8().get_pixel(8, 8).0,
            expected
        );
    }
}

#[test]
fn a_scene_is_compared_field_by_field_and_drawn() {
    let (old, new) = (Shell::with_formats(1), Shell::with_formats(1));
    new.replace("stage.scene.ron", "#dfe3ee", "#102030");
    new.replace("stage.scene.ron", "(0.2, 1, 0)", "(0.3, 1, 0)");
    new.replace("stage.scene.ron", "#c0506a", "#c0506b");
    let mut command = new.command(env!("CARGO_BIN_EXE_celgraph"), ".", "diff -o out --size 16x16");
    let listed = String::from_utf8(command.arg(old.path("")).arg(".").output().unwrap().stdout).unwrap();
    let expected = [
        "stage.scene.ron",
        r##"  models › roof › materials › Façade › values › Shadow: Color("#c0506a") -> Color("#c0506b")"##,
        "  models › ball › position: [0.2,1.0,0.0] -> [0.3,1.0,0.0]",
        "  background: #dfe3ee -> #102030",
    ];
    assert_eq!(listed.lines().take(4).collect::<Vec<_>>(), expected);
    for (when, background) in [("before", [0xdf, 0xe3, 0xee]), ("after", [0x10, 0x20, 0x30])] {
        let picture = image::open(new.path(&format!("out/stage.scene.{when}.png"))).unwrap().into_rgb8();
        assert_eq!(picture.get_pixel(0, 0).0, background);
    }
}
