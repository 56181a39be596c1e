use celgraph::document::Source;
use celgraph::model::Model;
use celgraph::puppet::{BUILTINS, Puppet};

use super::{VIEWS, area, builtin, figure, seen, text};

const DOT: &str = r##""dot": (fill: "#ff0000", parts: [{"front": "M0,0 H9 V9 Z"}]),"##;

#[test]
fn a_puppet_saves_and_loads_as_it_is_with_its_paths_relative() {
    let folder = tempfile::tempdir().unwrap();
    let path = dunce::canonicalize(folder.path()).unwrap().join("a.puppet.ron");
    for name in BUILTINS {
        let mut puppet = builtin(name).with_view(celgraph::scene::Bearing { yaw: 40.0, pitch: 20.0 }).0;
        puppet.views[0].drawing = Some(path.with_file_name("art").join("front.svg"));
        puppet.save(&path).unwrap();
        let saved = std::fs::read_to_string(&path).unwrap();
        assert!(
            Puppet::load(&Source::File(path.clone())).unwrap() == puppet
                && saved.contains("\"art/front.svg\"")
        );
        let typed = format!("\u{feff}{}", saved.replace('\n', "\r\n").replace("    ", "\t"));
        std::fs::write(&path, typed).unwrap();
        assert!(Puppet::load(&Source::File(path.clone())).unwrap() == puppet);
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_name_of_its_shape_or_bone() {
    let cycle = "bones: {\n\"hip\": (end: (0, 1, 0)),\n\"a\": (parent: \"b\", end: (0, 1, 0)),\n\"b\": (parent: \"a\", end: (0, 1, 0))}";
    for (text, expected) in [
        (text(VIEWS, DOT, cycle), "t:9: bone \"a\" is its own ancestor"),
        (
            text(VIEWS, &DOT.replace("fill", "bone: \"hop\", fill"), "bones: {\"hip\": (end: (0, 1, 0))}"),
            "t:5: stroke \"dot\": there is no bone \"hop\"; did you mean \"hip\"?",
        ),
        (
            text(VIEWS, &DOT.replace("front", "frnt"), ""),
            "t:5: stroke \"dot\": there is no view \"frnt\"; did you mean \"front\"?",
        ),
        (text(VIEWS, &DOT.replace("M0,0 H9 V9 Z", "M4,4 Z"), ""), "t:5: \"dot\": the shape is empty"),
        (
            text(VIEWS, &DOT.replace("H9", "H1e30"), ""),
            "t:5: \"dot\": a shape's points are numbers within ±1000000",
        ),
        (text(VIEWS, "\"dot\": (),", ""), "t:5: stroke \"dot\": it has no shape"),
        (
            text(&format!("{VIEWS}, \"above\": (from: (70, 90))"), DOT, ""),
            "t:3: the views \"top\" and \"above\" are from the same direction",
        ),
        (text("", "", ""), "t:3: a puppet has 1 to 64 views"),
        (
            text(VIEWS, DOT, "poses: {\"run\": {\"leg\": (0, 0, 0)}}"),
            "t:7: pose \"run\": there is no bone \"leg\"",
        ),
    ] {
        assert_eq!(Puppet::parse(&text, &Source::File("t".into())).unwrap_err().to_string(), expected);
    }
    let newer = text(VIEWS, DOT, "wings: 2").replace("version: 1", "version: 2");
    assert!(
        Puppet::parse(&newer, &Source::File("t".into())).unwrap_err().message.contains("format version 2")
    );
}

#[test]
fn one_view_is_enough_and_a_shape_that_crosses_itself_is_filled() {
    for view in ["(0, 0)", "(0, 90)", "(37, 20)"] {
        let alone = figure(&format!("\"front\": (from: {view})"), DOT, "");
        assert!(
            (0..36)
                .all(|step| area(&seen(&alone, 10.0 * step as f32, 5.0 * step as f32 - 90.0)[0].loops[0])
                    > 20.0),
            "{view}"
        );
    }
    let bow_tie = figure(VIEWS, &DOT.replace("M0,0 H9 V9 Z", "M0,0 L100,100 V0 L0,100 Z"), "");
    let model = Model::of_puppet(bow_tie.into(), &Source::File("t".into()));
    let covered: f32 = model
        .mesh
        .triangles(&model.parts[0].indices, &model.mesh.vertices)
        .map(|[a, b, c]| (b - a).cross(c - a).z / 2.0)
        .sum();
    assert!((covered / 0.002_f32.powi(2) - 5_000.0).abs() < 5.0, "{covered}");
}
