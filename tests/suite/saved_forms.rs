//! Every text format, as people save it and with the slips that they make.

use std::fs;

use celgraph::document::files_below;
use celgraph::model::Model;

use crate::cli::Shell;

const LOOK: &str = "looks/house.look.ron";
const GROUP: &str = "groups/two_bands.group.ron";
const NODE: &str = "nodes/stripes.wgsl";
const SCENE: &str = "stage.scene.ron";
const PUPPET: &str = "models/doll.puppet.ron";
const OBJ: &str = "models/roof.obj";
const MTL: &str = "models/roof.mtl";

/// The scene uses a file of every format.
fn picture(shell: &Shell, scene: &str) -> image::RgbaImage {
    shell.picture(&format!("{scene} --size 96x64 --zoom 1.6"))
}

fn with_upper_case_hex(text: &str) -> String {
    let mut pieces = text.split('#');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| {
        let (digits, rest) = piece.split_at(piece.find(|c: char| !c.is_ascii_hexdigit()).unwrap());
        format!("{text}#{}{rest}", digits.to_uppercase())
    })
}

#[test]
fn marks_line_ends_tabs_and_hex_case_change_no_pixel() {
    let expected = picture(&Shell::with_formats(1), SCENE);
    let forms: [fn(&str, &str) -> Vec<u8>; 3] = [
        |text, _| format!("\u{feff}{}", with_upper_case_hex(text).replace('\n', "\r\n")).into(),
        |text, _| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text, extension| match extension {
            "obj" | "mtl" => text.replace(' ', "\t").into(),
            "wgsl" => text.replace("  ", "\t").replace("@in ", "@in\t").replace("@title ", "@title\t").into(),
            _ => text.replace("    ", "\t").replace('\n', "\t\n").into(),
        },
    ];
    for (index, form) in forms.iter().enumerate() {
        let shell = Shell::with_formats(1);
        for extension in ["ron", "wgsl", "shad", "obj", "mtl"] {
            for file in files_below(shell.folder.path(), extension) {
                fs::write(&file, form(&fs::read_to_string(&file).unwrap(), extension)).unwrap();
            }
        }
        assert!(picture(&shell, SCENE) == expected, "form {index}");
    }
}

#[test]
fn upper_case_extensions_spaces_and_other_scripts_in_paths_change_no_pixel() {
    let shell = Shell::with_formats(1);
    let (expected, root) = (picture(&shell, SCENE), shell.folder.path());
    let renamed = |text: &str| {
        let endings = [
            ".look.ron",
            ".group.ron",
            ".scene.ron",
            ".puppet.ron",
            ".wgsl",
            ".shad",
            ".obj",
            ".mtl",
            ".png",
        ];
        let text = endings.iter().fold(text.to_owned(), |text, own| text.replace(own, &own.to_uppercase()));
        let names = [
            ("textures/", "mes tëxtures/"),
            ("models/", "モデル 1/"),
            ("roof.", "屋根 é."),
            ("Shadow", "Тень 2"),
        ];
        names.iter().fold(text, |text, (old, new)| text.replace(old, new))
    };
    for file in files_below(root, "").collect::<Vec<_>>() {
        let new = root.join(renamed(&file.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/")));
        fs::create_dir_all(new.parent().unwrap()).unwrap();
        fs::rename(&file, &new).unwrap();
        fs::read_to_string(&new).into_iter().for_each(|text| fs::write(&new, renamed(&text)).unwrap());
    }
    assert!(picture(&shell, "stage.SCENE.RON") == expected);
}

#[test]
fn bytes_that_are_not_utf8_are_refused_on_their_line() {
    for name in [LOOK, GROUP, NODE, SCENE, PUPPET, "celgraph.ron"] {
        let shell = Shell::with_formats(1);
        fs::write(shell.folder.path().join(name), [b"\n// caf\xe9\n", shell.read(name).as_bytes()].concat())
            .unwrap();
        let refusal = shell.run(&format!("check {name}"), 1);
        assert!(refusal.contains(":2: this line is not UTF-8"), "{refusal}");
    }
}

#[test]
fn an_obj_in_an_older_encoding_keeps_its_materials_apart() {
    let folder = tempfile::tempdir().unwrap();
    let obj = b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl \xe9\nf 1 2 3\nusemtl \xe8\nf 3 2 1\n";
    fs::write(folder.path().join("a.obj"), obj).unwrap();
    fs::write(folder.path().join("a.mtl"), b"newmtl \xe9\nKd 1 0 0\nnewmtl \xe8\nKd 0 1 0\n").unwrap();
    let model = Model::open(&folder.path().join("a.obj")).unwrap();
    assert_eq!(
        ["é", "è"].map(|name| model.material(name).unwrap().color),
        [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]]
    );
}

#[test]
fn a_slip_is_reported_on_its_line_with_what_was_meant() {
    const CONFLICT: &str = "a merge conflict is not resolved";
    let cases = [
        (LOOK, "\"two_bands\"", "\"two_band\"", "did you mean \"two_bands\""),
        (LOOK, "kind: \"tinted\"", "kind: \"tintde\"", "did you mean \"tinted\""),
        (LOOK, "kind: \"ramp\"", "kind: \"rampe\"", "did you mean \"ramp\""),
        (LOOK, "Wire(\"tint\", \"out\")", "Wire(\"tint\", \"otu\")", "did you mean \"out\""),
        (LOOK, "Wire(\"lift\"", "Wire(\"lfit\"", "did you mean \"lift\""),
        (LOOK, "Wire(\"uv\"", "wire(\"uv\"", "did you mean \"Wire\""),
        (LOOK, "Vec2(", "vec2(", "did you mean \"Vec2\""),
        (LOOK, "Vec2(3.0", "Vec2(NaN", "NaN is not a finite number"),
        (LOOK, "description", "descripton", "did you mean \"description\""),
        (LOOK, "cull: None", "cull: none", "did you mean \"None\""),
        (LOOK, "kind: \"uv\"", "kind: “uv”", "straight double quotes"),
        (LOOK, " \"uv\": (", "\u{a0}\"uv\": (", "an ordinary space"),
        (LOOK, "        \"uv\": (", ">>>>>>> theirs\n\"uv\": (", CONFLICT),
        (LOOK, "../textures/tiles", "..\\maps\\tiles", "write a path with `/`"),
        (LOOK, "../textures/tiles", "..\\textures\\tiles", "forward slashes"),
        (LOOK, "tiles.png", "tile.png", "did you mean \"tiles.png\""),
        (LOOK, "\"three\"", "\"tree\"", "did you mean \"three\""),
        (GROUP, "\"edge\"", "\"egde\"", "did you mean \"edge\""),
        (GROUP, "\"light\": (", "\"split\": (", "is used twice"),
        (NODE, "/// Level", "<<<<<<< HEAD\n/// Level", CONFLICT),
        (NODE, "@in count", "@in cuont", "did you mean \"count\""),
        (NODE, "= 3 in", "= NaN in", "NaN is not a finite number"),
        (NODE, "1..40", "1..inf", "LOW..HIGH"),
        (NODE, "clean_step", "clean_stp", "did you mean \"clean_step\""),
        (SCENE, "rotation", "rotaton", "did you mean \"rotation\""),
        (SCENE, "\"Shadow\"", "\"Shadwo\"", "did you mean \"Shadow\""),
        (SCENE, "plain.look", "plian.look", "did you mean \"plain.look.ron\""),
        (SCENE, "textures/tiles", "textures/tile", "did you mean \"tiles.png\""),
        (SCENE, "(roll: 10)", "(name: \"nodd\")", "did you mean \"nod\""),
        (SCENE, "    background", "=======\n    background", CONFLICT),
        (PUPPET, "bone: \"neck\"", "bone: \"nek\"", "did you mean \"neck\""),
        (PUPPET, "pivot: (0, 100", "pivot: (NaN, 100", "NaN is not"),
        (PUPPET, "typed.look", "typd.look", "did you mean \"typed.look.ron\""),
        (OBJ, "f 2/1", "<<<<<<< HEAD\nf 2/1", CONFLICT),
        (OBJ, "Tiles", "Tilse", "did you mean \"Tiles\""),
        (MTL, "Kd 0.9", "<<<<<<< HEAD\nKd 0.9", CONFLICT),
    ];
    for (name, good, bad, expected) in cases {
        let shell = Shell::with_formats(1);
        let text = shell.read(name);
        let line = text[..text.find(good).unwrap()].matches('\n').count() + 1;
        shell.write(name, &text.replacen(good, bad, 1));
        // What is wrong with a model's materials is a warning.
        let command =
            if [OBJ, MTL].contains(&name) { format!("check {SCENE}") } else { format!("check {name}") };
        let output = shell.command(env!("CARGO_BIN_EXE_celgraph"), ".", &command).output().unwrap();
        let (said, place) = (
            String::from_utf8(output.stderr).unwrap(),
            format!("{}:{line}: ", name.rsplit('/').next().unwrap()),
        );
        assert!(said.lines().any(|own| own.contains(&place) && own.contains(expected)), "{bad}: {said}");
    }
}

#[test]
fn a_random_name_comes_with_its_nodes_title() {
    let shell = Shell::new();
    let text = shell
        .read("a.look.ron")
        .replace("\"light\"", "\"n_dot_l_x7qa\"")
        .replace("\"split\"", "\"threshold_kzpw\"");
    shell.write("a.look.ron", &text);
    shell.write("b.look.ron", &text.replace("Float(0.2)", "Float(0.3)"));
    shell.write("c.look.ron", &text.replace("Float(0.2)", "Float(0.4)"));
    shell.write("ring.look.ron", &text.replace("Float(0.2)", "Wire(\"paint\", \"out\")"));
    shell.write("bad.look.ron", &text.replace("\"edge\"", "\"egde\""));
    for (command, status, expected) in [
        ("check bad.look.ron", 1, r#"node "threshold_kzpw" (Threshold), pin "egde""#),
        ("check ring.look.ron", 1, r#""threshold_kzpw" (Threshold) -> "paint""#),
        ("diff a.look.ron b.look.ron --no-pictures", 0, r#"node "threshold_kzpw" (Threshold), pin "edge""#),
        ("merge a.look.ron b.look.ron c.look.ron", 1, r#"node "threshold_kzpw" (Threshold), pin "edge""#),
    ] {
        let said = shell.run(command, status);
        assert!(said.contains(expected), "{command}: {said}");
    }
}
