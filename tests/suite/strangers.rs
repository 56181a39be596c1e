//! A look from a stranger is data: its words stay words, and it reaches nothing but its images.

use celgraph::document::Source;
use celgraph::document::ron::quote;
use celgraph::export::Target;
use celgraph::library::{Code, Library};
use celgraph::look::{Look, LookFile};

use crate::cli::Shell;
use crate::support::parse;

/// With `text` wherever a look holds an artist's words.
fn look_saying(text: &str) -> Look {
    let [words, number, image, node] =
        ["", "number ", "image ", "node "].map(|what| quote(&format!("{what}{text}")));
    parse(&format!(
        r#"Look(version: 1, description: {words},
            parameters: {{{number}: (value: Float(1), section: {words}), {image}: (value: Texture(slot: {words}))}},
            nodes: {{
                {node}: (kind: {words}, note: {words}, inputs: {{{words}: Param({number})}}),
                "paint": (kind: "texture", inputs: {{"map": Param({image})}}),
                "skin": (kind: "surface", inputs: {{"color": Wire({node}, {words}), "emission": Wire("paint", "out")}}),
            }},
            groups: {{{words}: (
                parameters: {{{words}: (value: Float(0))}},
                nodes: {{
                    "wave": (kind: "sine", note: {words}, inputs: {{"angle": Param({words})}}),
                    {words}: (kind: "group_output", inputs: {{"value": Wire("wave", "out")}}),
                }},
            )}},
        )"#
    ))
}

/// The marks that give a shader, a script or a page its structure, without what is inside its quoted strings.
fn skeleton(text: &str) -> String {
    let (mut marks, mut is_in_string, mut letters) = (String::new(), false, text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if is_in_string => _ = letters.next(),
            '"' | '\n' => {
                is_in_string = letter == '"' && !is_in_string;
                marks.push(letter);
            }
            _ if is_in_string => {}
            _ => marks.extend("'`\\/*<>{}[]()#$;=@\r\u{2028}\u{202e}".contains(letter).then_some(letter)),
        }
    }
    marks
}

#[test]
fn no_words_change_the_structure_of_any_file_that_is_written() {
    let texts = [
        "a */ b /* c // d",
        "a\" + b + \"' `${c}` \\",
        "a\n#include <b>\r\n\u{2028}@group(0) c;",
        "a</script><script>b()</script><!-- {{ 7 * 7 }} {% c %}",
        "a ../../b\u{202e} 影 тень",
        "class",
        "__proto__",
    ];
    for target in Target::ALL {
        let files = |text: &str| target.export(&look_saying(text), Library::builtin(), text).unwrap().files;
        let plain = files("plain");
        for text in texts {
            let written = files(text);
            assert_eq!(written.len(), plain.len());
            for ((path, contents), (_, expected)) in written.iter().zip(&plain) {
                assert!(!path.contains("..") && !path.starts_with('/'), "{path}");
                if path.ends_with(".json") {
                    serde_json::from_slice::<serde_json::Value>(contents).unwrap();
                } else if !path.ends_with(".spv") {
                    let [own, expected] = [contents, expected].map(|own| str::from_utf8(own).unwrap());
                    assert!(skeleton(own) == skeleton(expected), "{text:?} in {path}:\n{own}");
                    assert!(!path.ends_with(".html") || !own.contains("<script>b()"), "{path}");
                }
            }
        }
    }
}

#[test]
fn code_cannot_hide_in_a_comment() {
    for line_break in ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'] {
        let hidden = format!(
            "fn f(x: f32) -> f32 {{ // Harmless.{line_break}return {}x{};\n}}",
            "(".repeat(60),
            ")".repeat(60)
        );
        let code = Code::typed(&hidden);
        assert!(code.text().contains("Harmless.\nreturn"));
        assert_eq!(code.definition().unwrap_err().to_string(), "line 2: brackets are nested too deeply");
    }
}

#[test]
fn a_path_on_another_computer_is_kept_and_not_opened() {
    let shell = Shell::with_formats(1);
    // Outside Windows, two slashes lead to the same place as one, so this image would be found.
    let image = shell.folder.path().join("textures/tiles.png").to_string_lossy().replace('\\', "/");
    let remote = if cfg!(windows) { "//nas.invalid/tiles.png".into() } else { format!("/{image}") };
    shell.write(
        "looks/house.look.ron",
        &shell.read("looks/house.look.ron").replace("../textures/tiles.png", &remote),
    );
    for command in ["check house", "export house -o out", "pack house -o out.look.ron"] {
        assert!(shell.run(command, 1).contains("is on another computer"), "{command}");
    }
    let path = shell.folder.path().join("looks/house.look.ron");
    LookFile::read(Source::File(path.clone())).unwrap().look.save(&path, Library::builtin()).unwrap();
    assert!(shell.read("looks/house.look.ron").contains(&quote(&remote)));

    shell.write(
        "b.look.ron",
        &format!("Look(version: 1, parent: {})", quote(&remote.replace("tiles.png", "../a.look.ron"))),
    );
    assert!(shell.run("check b.look.ron", 1).contains("its parent is on another computer"));
}

#[test]
fn packing_takes_nothing_that_reaches_no_output() {
    let shell = Shell::with_formats(1);
    let with_spares = shell.read("a.look.ron").replace(
        "nodes: {",
        r#"parameters: {"Spare": (value: Texture(path: "pictures/stage.png"))},
        nodes: {
            "aside": (kind: "texture", inputs: {"map": Texture(path: "textures/tiles.png")}),
            "own": (kind: "stripes", inputs: {"color": Wire("aside", "out")}),
            "group": (kind: "two_bands"),"#,
    );
    shell.write("b.look.ron", &with_spares);
    shell.run("pack b.look.ron -o out.look.ron", 0);
    let packed = shell.read("out.look.ron");
    assert!(["files:", "groups:", ".png", "stripes"].iter().all(|part| !packed.contains(part)), "{packed}");
    let [before, after] =
        ["b", "out"].map(|name| shell.picture(&format!("{name}.look.ron --model sphere --size 16x16")));
    assert!(before == after);
}
