//! `celgraph import`, and a VRM on the command line.

use std::fs;

use serde_json::json;

use super::fixture::{BUMPS, COLORS, GRADIENT, MASKS, Vrm, merge, mtoon};
use crate::cli::Shell;
use crate::support::rgb;

fn hero() -> Vrm {
    let mut body = mtoon(json!({
        "shadeMultiplyTexture": {"index": COLORS}, "matcapTexture": {"index": GRADIENT}, "matcapFactor": [0.1, 0.1, 0.1],
        "outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.02, "outlineWidthMultiplyTexture": {"index": MASKS},
        "uvAnimationScrollXSpeedFactor": 0.3,
    }));
    let transform = json!({"KHR_texture_transform": {"rotation": 0.3, "texCoord": 1}});
    merge(&mut body, json!({"name": "Body", "normalTexture": {"index": BUMPS, "extensions": transform}}));
    let card = |name: &str, mode: &str| json!({"name": name, "alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": COLORS}}});
    Vrm::new([body, card("Badge", "MASK"), card("Veil", "BLEND")])
}

fn shell_with(vrm: &Vrm) -> Shell {
    let shell = Shell::new();
    vrm.write(shell.folder.path(), "hero");
    shell
}

fn files_in(shell: &Shell) -> Vec<String> {
    let entries = walkdir::WalkDir::new(&shell.folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|file| file.path().strip_prefix(&shell.folder).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn the_imported_scene_draws_the_same_pixels_as_the_vrm() {
    let shell = shell_with(&hero());
    let flags = "--size 96x96 --time 0.4 --view 30,10";
    let authored = shell.picture(&format!("hero.vrm {flags}"));
    assert_eq!(files_in(&shell), ["a.look.ron", "hero.vrm", "new/folder/out.png"]);

    for (output, scene, look) in [
        ("out", "out/hero.scene.ron", "out/Body.look.ron"),
        ("one.scene.ron", "one.scene.ron", "one/Body.look.ron"),
    ] {
        let printed = shell.run(&format!("import hero.vrm -o {output}"), 0);
        assert!(
            printed.lines().any(|line| line == look) && printed.lines().last() == Some(scene),
            "{printed}"
        );
        assert!(shell.picture(&format!("{scene} {flags}")) == authored);
        shell.run(&format!("check {scene} {look}"), 0);
    }
    shell.run("export out/Body.look.ron -o exported", 0);
}

#[test]
fn an_imported_look_and_its_images_can_be_edited() {
    let shell = shell_with(&Vrm::old([
        json!({"shader": "VRM/UnlitCutout", "textureProperties": {"_MainTex": COLORS}}),
    ]));
    shell.run("import hero.vrm -o out", 0);
    let image = shell.folder.path().join("out/textures/image_0.png");
    image::RgbImage::from_pixel(1, 1, [0x20, 0x80, 0xc0].into()).save(image).unwrap();
    // The model's own alpha would cut holes along this row.
    let picture = shell.picture("out/hero.scene.ron --size 64x64");
    assert!((10..54).all(|x| picture.get_pixel(x, 32).0 == rgb(0x2080c0)));
}

#[test]
fn a_vrm_wears_its_own_looks_unless_it_is_given_another() {
    let vrm = Vrm::old([json!({"shader": "VRM/UnlitTexture", "vectorProperties": {"_Color": [1, 0, 0, 1]}})]);
    let shell = shell_with(&vrm);
    let middle = |line: &str| shell.picture(&format!("{line} --size 16x16 --light 0,0")).get_pixel(8, 8).0;
    assert_eq!(middle("hero.vrm"), rgb(0xff0000));
    assert_eq!(middle("a.look.ron --model hero.vrm"), rgb(0xffd9b0));
    assert!(shell.run("render hero.vrm --set Tint=#fff -o a.png", 1).contains("choose from: Base colour"));

    for (fields, expected) in [
        ("", 0xffd9b0),
        (r#"look: "own""#, 0xff0000),
        (r#"look: "own", materials: {"Toon": (look: "a.look.ron")}"#, 0xffd9b0),
        (r##"materials: {"Toon": (look: "own", values: {"Base colour": Color("#00ff00")})}"##, 0x00ff00),
    ] {
        let model = format!(r#""hero": (file: "hero.vrm", {fields})"#);
        shell.write("a.scene.ron", &format!(r#"Scene(version: 1, look: "a.look.ron", models: {{{model}}})"#));
        assert_eq!(middle("a.scene.ron"), rgb(expected), "{fields}");
    }
}

#[test]
fn names_become_distinct_files_inside_the_folder() {
    let long = "長".repeat(300);
    let names = ["../../up", "/etc/up", "UP", r"C:\x", "", "..", "nul", "髪 01", &long];
    let mut vrm = Vrm::new(
        names.map(|name| json!({"name": name, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}})),
    );
    vrm.json["images"][0]["name"] = "../../../skin.png".into();
    let shell = shell_with(&vrm);
    shell.run("import hero.vrm -o deep/out", 0);
    let mut expected = ["up", "etc_up", "UP_2", "C_x", "Material", "unnamed", "nul_", "髪_01", &long[..78]]
        .map(|stem| format!("deep/out/{stem}.look.ron"))
        .to_vec();
    expected.extend(
        ["textures/skin.png", "hero.scene.ron", ".hero.scene.ron.imported"]
            .map(|file| format!("deep/out/{file}")),
    );
    expected.extend(["a.look.ron", "hero.vrm"].map(String::from));
    let mut found = files_in(&shell);
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
    shell.run("check deep/out/hero.scene.ron", 0);
}

#[test]
fn an_import_replaces_only_its_own_untouched_files() {
    let toony = |toony: f32| Vrm::new([mtoon(json!({"shadingToonyFactor": toony}))]);
    let shell = shell_with(&toony(0.25));
    shell.write("out/hero.scene.ron", "mine");
    assert!(shell.run("import hero.vrm -o out", 1).contains("hero.scene.ron: was not made by this import"));
    assert_eq!(files_in(&shell), ["a.look.ron", "hero.vrm", "out/hero.scene.ron"]);

    fs::remove_file(shell.folder.path().join("out/hero.scene.ron")).unwrap();
    shell.run("import hero.vrm -o out", 0);
    fs::remove_file(shell.folder.path().join("out/.hero.scene.ron.imported")).unwrap();
    shell.run("import hero.vrm -o out", 0);
    toony(0.75).write(shell.folder.path(), "hero");
    shell.run("import hero.vrm -o out", 0);
    assert!(shell.read("out/Toon.look.ron").contains("Float(0.75)"));

    shell.write("out/Toon.look.ron", "edited");
    assert!(shell.run("import hero.vrm -o out", 1).contains("Toon.look.ron: was edited since"));
    assert_eq!(shell.read("out/Toon.look.ron"), "edited");
    shell.run("import hero.vrm -o out --force", 0);
    assert!(shell.read("out/Toon.look.ron").contains("Float(0.75)"));
}

#[cfg(unix)]
#[test]
fn an_import_follows_no_link_out_of_its_folder() {
    let shell = shell_with(&hero());
    let [elsewhere, out] = ["elsewhere", "out"].map(|name| shell.folder.path().join(name));
    fs::create_dir(&elsewhere).and_then(|()| fs::create_dir(&out)).unwrap();
    std::os::unix::fs::symlink(&elsewhere, out.join("textures")).unwrap();
    assert!(shell.run("import hero.vrm -o out --force", 1).contains("textures: is a link"));
    assert_eq!(files_in(&shell), ["a.look.ron", "hero.vrm"]);
}

#[test]
fn a_model_of_another_format_is_refused() {
    let shell = Shell::new();
    assert!(shell.run("import cube -o out", 1).contains("has no materials to import"));
    assert!(!shell.folder.path().join("out").exists());
}
