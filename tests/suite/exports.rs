//! What exports write, refuse and leave alone. `tests/engines` checks what they draw.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use celgraph::document::{Place, Reversible, Source};
use celgraph::export::{Target, Unsupported, export_remembered};
use celgraph::library::Library;
use celgraph::look::{Edit, ExportTarget, Look, LookFile, Presets};
use serde_json::Value as Json;

use crate::cli::Shell;
use crate::support::TWO_BANDS;

const TINTED: &str = r##"Look(version: 1,
    parameters: {"Tint": (value: Color("#ff8000"))},
    nodes: {"skin": (kind: "surface", inputs: {"color": Param("Tint")})},
)"##;

fn preset(name: &str) -> Look {
    LookFile::load(Presets::standard().find(name.as_ref()).unwrap()).unwrap().look
}

fn parsed(text: &str) -> Look {
    LookFile::parse(text, Source::Builtin(String::new())).unwrap().look
}

fn with_targets(look: &str, targets: &str) -> String {
    look.replacen("version: 1,", &format!("version: 1, targets: [{targets}],"), 1)
}

fn exists(shell: &Shell, path: &str) -> bool {
    shell.folder.path().join(path).exists()
}

#[test]
fn a_look_gives_the_same_bytes_every_time() {
    for (target, name) in
        Target::ALL.into_iter().flat_map(|target| [(target, "mtoon"), (target, "neon_night")])
    {
        let [first, second] = [(); 2].map(|()| {
            target.export_with(&preset(name), Library::builtin(), name, Unsupported::LeaveOut).unwrap().files
        });
        assert!(first.len() >= 4 && first == second, "{name} for {}", target.name());
    }
}

#[test]
fn what_a_target_cannot_do_is_placed_on_its_node() {
    let kinds = |target: Target, name: &str| -> Vec<String> {
        let look = preset(name);
        let kind = |place: &Place| look.nodes[place.node().unwrap()].kind.to_string();
        target.unsupported(&look, Library::builtin()).iter().map(|problem| kind(&problem.place)).collect()
    };
    assert_eq!(kinds(Target::Godot, "sticker"), ["screen"]);
    assert_eq!(kinds(Target::Unity, "two_shades"), ["depth_rim"]);
    assert_eq!(kinds(Target::Three, "grey_table"), ["back_face_lines"]);
    assert!(kinds(Target::Three, "sticker").is_empty() && kinds(Target::Msl, "grey_table").is_empty());
}

#[test]
fn an_export_fails_on_such_a_node_unless_it_is_left_out() {
    let shell = Shell::new();
    let refusal = shell.run("export sticker -o out --target godot", 1);
    assert!(refusal.contains("node \"") && refusal.contains("the Godot 4 export cannot do screen effects"));
    assert!(!exists(&shell, "out"));
    shell.run("export sticker -o out --target godot --leave-out", 0);
    assert!(shell.read("out/sticker.godot.json").contains("cannot do screen effects"));
    assert!(shell.read("out/sticker.godot.md").contains("## Left out"));
}

#[test]
fn a_tuned_material_is_kept_until_it_is_reset() {
    for (target, material, shader) in
        [("godot", "a.tres", "a.surface.gdshader"), ("unity", "a.mat", "a.urp.hlsl")]
    {
        let (shell, line) = (Shell::new(), format!("export a.look.ron -o out --target {target}"));
        let [material, shader] = [material, shader].map(|name| format!("out/{name}"));
        shell.write(&material, "mine");
        assert!(shell.run(&format!("{line} --reset-materials"), 1).contains("is in the way"));
        std::fs::remove_file(shell.folder.path().join(&material)).unwrap();

        shell.run(&line, 0);
        shell.write(&material, "tuned");
        shell.write("a.look.ron", &TWO_BANDS.replace("0.2", "0.625"));
        for _ in 0..2 {
            shell.run(&line, 0);
        }
        assert!(shell.read(&material) == "tuned" && shell.read(&shader).contains("0.625"));
        shell.run(&format!("{line} --reset-materials"), 0);
        assert_ne!(shell.read(&material), "tuned");
    }
}

#[test]
fn a_folder_of_looks_goes_whole_or_not_at_all() {
    let shell = Shell::new();
    shell.write("looks/one.look.ron", TWO_BANDS);
    shell.write("looks/deep/two.look.ron", &TWO_BANDS.replace("n_dot_l", "n_dot_q"));
    assert!(shell.run("export looks -o out --target three", 1).contains("two.look.ron"));
    assert!(!exists(&shell, "out"));
    shell.write("looks/deep/two.look.ron", TINTED);
    let printed = shell.run("export looks -o out --target three", 0);
    assert!(
        exists(&shell, "out/one.three.js")
            && shell.read("out/two.three.d.ts").contains("\"Tint\": engine.Color")
    );
    assert_eq!(printed.matches("three_webgl.js").count(), 1);
}

#[test]
fn a_pass_that_is_gone_is_removed_and_shared_glue_is_not() {
    let shell = Shell::new();
    shell.run("export a.look.ron -o out --target godot", 0);
    assert!(exists(&shell, "out/a.outline.gdshader"));
    shell.write("a.look.ron", TINTED);
    shell.run("export a.look.ron -o out --target godot", 0);
    assert!(
        !exists(&shell, "out/a.outline.gdshader") && exists(&shell, "out/celgraph/celgraph_character.gd")
    );
}

#[test]
fn a_scene_gives_one_shader_for_each_look_and_one_material_for_each_use() {
    let shell = Shell::new();
    shell.write("tinted.look.ron", TINTED);
    let material =
        |model: &str| celgraph::model::Model::open(model.as_ref()).unwrap().parts[0].material.name.clone();
    let models = [
        r#""Ball": (file: "sphere")"#.to_owned(),
        format!(
            r##""Box": (file: "cube", materials: {{{:?}: (values: {{"Tint": Color("#0000ff")}})}})"##,
            material("cube")
        ),
        format!(
            r#""Ring": (file: "torus", materials: {{{:?}: (cull: None, alpha: Cut(0.25))}})"#,
            material("torus")
        ),
    ];
    let export = |models: &[String], target: &str| -> Json {
        shell.write(
            "set.scene.ron",
            &format!(r#"Scene(version: 1, look: "tinted.look.ron", models: {{{}}})"#, models.join(", ")),
        );
        let printed = shell.run(&format!("export set.scene.ron -o out --target {target}"), 0);
        serde_json::from_str::<Json>(&shell.read(printed.lines().last().unwrap())).unwrap()["materials"]
            .take()
    };
    let materials = export(&models, "unity");
    let [ball, cube, ring] = [0, 1, 2].map(|index| &materials[index]);
    assert!(ball["shader"] == "set_tinted" && cube["shader"] == "set_tinted" && ring["shader"] == ring["id"]);
    let file = |material: &Json, ending: &str| {
        shell.read(&format!("out/{}.{ending}", material["id"].as_str().unwrap()))
    };
    assert!(file(cube, "mat").contains("_value_tint: {r: 0.0, g: 0.0, b: "));
    assert!(
        file(ring, "mat").contains("_value_material_cutoff: 0.25")
            && file(ring, "shader").contains("Cull Off")
    );

    let before = [file(cube, "mat"), file(cube, "mat.meta")];
    export(&models[1..], "unity");
    assert_eq!([file(cube, "mat"), file(cube, "mat.meta")], before);
    for target in Target::ALL {
        assert_eq!(export(&models, target.name()).as_array().unwrap().len(), 3);
    }
}

#[test]
fn a_projects_colour_is_a_global() {
    let shell = Shell::new();
    let exports = r#"[(target: "godot", folder: "out"), (target: "unity", folder: "out")]"#;
    shell.write(
        "celgraph.ron",
        &format!(
            r##"Project(version: 1, presets: ["looks"], colors: {{"Ink": "#ff0000"}}, exports: {exports})"##
        ),
    );
    shell.write("looks/b.look.ron", &TINTED.replace(r##"value: Color("#ff8000")"##, r#"shared: "Ink""#));
    shell.run("export .", 0);
    assert!(shell.read("out/b.surface.gdshader").contains("global uniform vec4 celgraph_shared_ink"));
    assert!(
        shell
            .read("out/b.colors.cs")
            .contains(r#"SetGlobalVector("_celgraph_shared_ink", new Vector4(1.0f, 0.0f"#)
    );
}

#[test]
fn an_artists_text_stays_text() {
    let look = parsed(&TINTED.replace("Tint", r#"*/\n#look\n</script>\"{{ 1 }}"#));
    for target in Target::ALL {
        let export = target.export(&look, Library::builtin(), "../\"up\" <b>").unwrap();
        for (path, contents) in &export.files {
            let text = String::from_utf8_lossy(contents);
            assert!(
                !path.contains("..")
                    && !text.contains("\n#look")
                    && !text.contains("</script>\"")
                    && !text.contains("<b>"),
                "{path}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_removed_outside_the_folder() {
    let shell = Shell::new();
    shell.write("elsewhere/mine.txt", "mine");
    let checksum = crc32fast::hash(b"mine");
    shell.write(
        "out/a.json",
        &format!(r#"{{"generator": "celgraph", "checksums": {{"../elsewhere/mine.txt": {checksum}}}}}"#),
    );
    shell.run("export a.look.ron -o out", 0);
    std::fs::remove_dir_all(shell.folder.path().join("out/celgraph")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", shell.folder.path().join("out/celgraph")).unwrap();
    assert!(shell.run("export a.look.ron -o out", 1).contains("leads out of the export's folder"));
    assert_eq!(shell.folder.path().join("elsewhere").read_dir().unwrap().count(), 1);
}

#[test]
fn a_look_remembers_its_targets_and_goes_to_all_or_none() {
    let shell = Shell::new();
    let (root, mut look) = (shell.folder.path(), parsed(TWO_BANDS));
    let path = root.join("looks/b.look.ron");
    shell.write("looks/b.look.ron", "");
    shell.write("web/b.three.js", "mine");
    let targets = [("godot", "game"), ("three", "web")]
        .map(|(target, folder)| ExportTarget::new(target, &root.join(folder), &path));
    let undo = Edit::Targets(targets.into()).apply(&mut look);
    look.save(&path, Library::builtin()).unwrap();
    assert_eq!(
        LookFile::read(Source::File(path.clone())).unwrap().look.targets[1].folder,
        Path::new("../web")
    );

    assert!(export_remembered(&look, &path).unwrap_err()[0].message.contains("is in the way"));
    assert!(!exists(&shell, "game"));
    std::fs::remove_dir_all(root.join("web")).unwrap();
    shell.run("export looks/b.look.ron", 0);
    assert!(exists(&shell, "game/b.tres") && exists(&shell, "web/b.three.js"));
    undo.apply(&mut look);
    assert!(export_remembered(&look, &path).unwrap().files.is_empty());

    shell.write("c.look.ron", &with_targets(TWO_BANDS, r#"(target: "gdot", folder: "game")"#));
    for command in ["export", "check"] {
        assert!(shell.run(&format!("{command} c.look.ron"), 1).contains("did you mean \"godot\""));
    }
}

#[test]
fn a_look_leaves_the_current_folder_only_for_one_that_it_was_once_sent_to() {
    let shell = Shell::new();
    let run = |line: &str| shell.command(env!("CARGO_BIN_EXE_celgraph"), "looks", line).output().unwrap();
    for folder in ["new/../../game", "../game"] {
        let target = format!(r#"(target: "wgsl", folder: "{folder}")"#);
        shell.write("looks/b.look.ron", &with_targets(TWO_BANDS, &target));
        let said = String::from_utf8(run("export b.look.ron").stderr).unwrap();
        assert!(said.contains("outside the current folder") && !exists(&shell, "game"), "{said}");
    }
    assert!(
        ["export b.look.ron -o ../game", "export b.look.ron"].iter().all(|line| run(line).status.success())
    );
}

#[test]
fn targets_merge_and_show_in_a_diff() {
    let [base, ours, theirs, other] = [
        r#"(target: "godot", folder: "a")"#,
        r#"(target: "godot", folder: "b")"#,
        r#"(target: "godot", folder: "a", leave_out: true), (target: "three", folder: "web")"#,
        r#"(target: "godot", folder: "c")"#,
    ]
    .map(|targets| parsed(&with_targets(TWO_BANDS, targets)));
    let merged = ours.merge(&base, &theirs).unwrap().targets;
    assert!(merged.len() == 2 && merged[0].leave_out && merged[0].folder == Path::new("b"));
    assert_eq!(ours.merge(&base, &other).unwrap_err(), ["target \"godot\""]);
    assert!(
        base.changes_to(&theirs, Library::builtin())
            .last()
            .unwrap()
            .starts_with("added target (target: \"three\"")
    );
}

#[test]
fn watch_exports_again_after_each_save_and_outlives_a_broken_one() {
    let shell = Shell::new();
    let mut command = shell.command(env!("CARGO_BIN_EXE_celgraph"), ".", "export a.look.ron -o out --watch");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let said = BufReader::new(child.stderr.take().unwrap());
    std::thread::spawn(move || said.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let hears = |start: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok())
            .any(|line| line.starts_with(start))
    };
    let saves = [("Look(", "error:"), (&*TWO_BANDS.replace("0.2", "0.625"), "watching")];
    let has_followed = hears("watching")
        && saves.iter().all(|(text, answer)| {
            shell.write("a.look.ron", text);
            hears(answer) && (*answer == "watching" || hears("watching"))
        });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_followed && shell.read("out/a.wgsl").contains("0.625"));
}
