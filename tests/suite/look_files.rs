use std::fs;

use celgraph::compile::check_textures;
use celgraph::document::Source;
use celgraph::library::Library;
use celgraph::look::{Input, Look, LookFile, Presets};
use celgraph::value::{Color, Value};
use tempfile::tempdir;

use crate::support::{TWO_BANDS, parse, preset};

fn load(bytes: &[u8]) -> Result<Look, String> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.look.ron");
    fs::write(&path, bytes).unwrap();
    LookFile::read(Source::File(path)).map(|file| file.look).map_err(|problem| problem.to_string())
}

fn saved(look: &Look) -> String {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.look.ron");
    look.save(&path, Library::builtin()).unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_as_people_save_or_type_it_reads_the_same() {
    let utf16: Vec<u8> = format!("\u{feff}{TWO_BANDS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{TWO_BANDS}").into_bytes(),
        utf16,
        TWO_BANDS.replace('\n', "\r\n").replace("    ", "\t").into_bytes(),
        TWO_BANDS.replace("ffd9b0", "FFD9B0").replace("4.0", "4").into_bytes(),
        TWO_BANDS
            .replace(": Wire", ": /* from */ Wire")
            .replace("\"paint\":", "// tones\n\"paint\" :")
            .into_bytes(),
        ["// café\n".as_bytes(), TWO_BANDS.as_bytes(), b"// no newline"].concat(),
        TWO_BANDS
            .replace("version: 1,", "version: 1, groups: {}, state: (cull: Back), layout: {},")
            .into_bytes(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(load(variant), Ok(parse(TWO_BANDS)), "variant {index}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let cases = [
        ("\"skin\":", "\"light\":", ":7: the node name \"light\" is used twice"),
        ("\"b\":", "\"a\":", ":6: node \"paint\": the pin name \"a\" is used twice"),
        ("kind: \"mix\"", "knid: \"mix\"", ":6: "),
        ("\"split\": (", "split: (", ":5: the name split needs double quotes"),
        ("\"n_dot_l\"),", "\"n_dot_l\")", ":5: "),
        ("    nodes", "<<<<<<< HEAD\n    nodes", ":3: a merge conflict is not resolved"),
        ("version: 1,", "version: 2, sparkle: Lots(3),", "format version 2"),
        ("version: 1,", "", "`version`"),
        ("version: 1,", "version: 1,\nlayout: {\"ink\": (NaN, 0)},", ":3: node \"ink\": a position is"),
        (
            "version: 1,",
            "version: 1,\nparameters: {\"p\": (value: Float(inf))},",
            ":3: parameter \"p\": inf is not",
        ),
    ];
    for (good, bad, expected) in cases {
        let message = load(TWO_BANDS.replace(good, bad).as_bytes()).unwrap_err();
        assert!(message.contains("a.look.ron") && message.contains(expected), "{bad}: {message}");
    }
}

#[test]
fn no_cut_or_nesting_makes_it_panic() {
    for length in 0..TWO_BANDS.len() - 1 {
        assert!(load(&TWO_BANDS.as_bytes()[..length]).is_err(), "{length}");
    }
    assert!(load(TWO_BANDS.replace("Float(0.2)", &"[".repeat(100_000)).as_bytes()).is_err());
}

#[test]
fn what_this_build_does_not_know_is_saved_back() {
    let look = parse(
        &TWO_BANDS
            .replace("n_dot_l", "from_the_future")
            .replace("\"edge\": Float(0.2)", "\"bend\": Spline([(0, 1)]) // why\n"),
    );
    let text = saved(&look);
    assert!(text.contains("from_the_future") && text.contains("\"bend\": Spline([(0, 1)]),"), "{text}");
    assert_eq!(saved(&parse(&text)), text);
}

#[test]
fn defaults_are_saved_and_a_moved_node_changes_one_line() {
    let mut look = parse(TWO_BANDS);
    look.layout.extend(look.nodes.keys().map(|name| (name.clone(), [0, 0])).collect::<Vec<_>>());
    let before = saved(&look);
    assert_eq!(parse(&before).input("split", "softness"), Some(&Input::Value(Value::Float(0.0))));
    look.layout.insert("paint".into(), [40, -80]);
    assert_eq!(saved(&look).lines().zip(before.lines()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn textures_follow_a_look_that_is_saved_elsewhere() {
    let folder = tempdir().unwrap();
    let (first, second) = (folder.path().join("one/a.look.ron"), folder.path().join("two/deep/b.look.ron"));
    let in_the_way = folder.path().join("one/maps/matcap.png");
    fs::create_dir_all(in_the_way.parent().unwrap()).unwrap();
    fs::write(&in_the_way, "the artist's own").unwrap();

    // The matcap is the default of its pin.
    crate::nodes::graph("matcap; surface color=@matcap").save(&first, Library::builtin()).unwrap();
    LookFile::read(Source::File(first)).unwrap().look.save(&second, Library::builtin()).unwrap();
    assert_eq!(fs::read_to_string(in_the_way).unwrap(), "the artist's own");
    assert!(fs::read_to_string(&second).unwrap().contains("path: \"../../one/maps/matcap_2.png\""));
    assert_eq!(check_textures(&LookFile::read(Source::File(second)).unwrap().look, &[]), []);
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_respects_a_read_only_file() {
    let folder = tempdir().unwrap();
    let (real, link) = (folder.path().join("real.look.ron"), folder.path().join("link.look.ron"));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    parse(TWO_BANDS).save(&link, Library::builtin()).unwrap();
    let text = fs::read_to_string(&real).unwrap();
    assert!(link.is_symlink() && text.starts_with("Look("));

    fs::set_permissions(&real, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert!(Look::default().save(&real, Library::builtin()).unwrap_err().message.contains("read-only"));
    assert_eq!(fs::read_to_string(real).unwrap(), text);
}

#[test]
fn a_parameter_is_set_only_to_what_fits_it() {
    let mut look = preset("two_tone");
    look.set_parameter("Light", "0.5,1,2").unwrap();
    assert_eq!(look.parameters["Light"].value, Value::Color(Color::Linear([0.5, 1.0, 2.0, 1.0])));
    for (name, value) in [
        ("Line width", "#ffffff"),
        ("Line width", "1,5"),
        ("Line width", "nan"),
        ("Light", "red"),
        ("Nope", "1"),
    ] {
        assert!(look.set_parameter(name, value).is_err(), "{name}={value}");
    }
}

#[test]
fn a_presets_name_cannot_leave_its_folder() {
    let presets = Presets { user_folder: Some("mine".into()), ..Presets::default() };
    assert_eq!(presets.path_for("影 2").unwrap(), std::path::Path::new("mine/影 2.look.ron"));
    for name in ["", "../up", "a/b", "a\\b", "C:d", ".hidden", "Classic_Cel"] {
        assert!(presets.path_for(name).is_err(), "{name}");
    }
}
