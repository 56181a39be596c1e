//! SVG files as Inkscape, Illustrator and Figma write them.

use std::path::Path;

use celgraph::puppet::{Figure, Puppet};
use glam::vec2;
use tempfile::tempdir;

use super::{apart, area, points, seen};

const INKSCAPE: &str = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="200" height="200" viewBox="0 0 100 100" xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
<g inkscape:groupmode="layer" inkscape:label="Layer 1" id="layer1" transform="translate(10,0)">
<circle id="path12" inkscape:label="head" cx="40" cy="50" r="30" style="fill:#ffcc00;stroke:#102030;stroke-width:2"/>
<g id="g3" inkscape:label="face">
<rect id="rect9" inkscape:label="left_eye" x="0" y="0" width="10" height="5" transform="matrix(0 1 -1 0 55 35)" style="fill:#0000ff;fill-opacity:0.5"/>
<path id="mouth" d="m 30,60 a 10,10 0 0 0 20,0" style="fill:none;stroke:#ff0000"/></g>
<path id="sketch" d="M0 0H9V9z" style="display:none"/></g></svg>"##;
const ILLUSTRATOR: &str = r##"<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg version="1.1" id="Layer_1" xmlns="http://www.w3.org/2000/svg" x="0px" y="0px" viewBox="0 0 200 200" xml:space="preserve">
<style type="text/css">.st0{fill:#FFCC00;}</style>
<ellipse id="head_1_" class="st0" cx="100" cy="100" rx="50" ry="60"/>
<polygon id="left_x5F_eye" points="55,70 65,70 65,90 55,90"/></svg>"##;
const FIGMA: &str = r##"<svg width="200" height="200" viewBox="0 0 200 200" fill="none" xmlns="http://www.w3.org/2000/svg">
<g id="top" clip-path="url(#clip0)">
<path id="head" fill-rule="evenodd" clip-rule="evenodd" d="M40 40H160V160H40V40ZM90 90H110V110H90V90Z" fill="#FFCC00"/>
<rect id="left_eye" x="120" y="150" width="10" height="6" fill="blue"/><path id="mouth" d="M80 155H120" stroke="red"/></g>
<defs><clipPath id="clip0"><rect width="200" height="200" fill="white"/></clipPath></defs></svg>"##;

pub fn write_views(folder: &Path) {
    for (name, text) in [("front.svg", INKSCAPE), ("Side.SVG", ILLUSTRATOR), ("top.svg", FIGMA)] {
        std::fs::write(folder.join(name), text).unwrap();
    }
}

#[test]
fn shapes_are_matched_by_name_and_keep_their_place_fill_and_line() {
    let (folder, mut puppet) = (tempdir().unwrap(), Puppet::default());
    write_views(folder.path());
    let warnings = puppet.import(folder.path()).unwrap();
    assert!(
        matches!(&warnings[..], [only] if only.to_string().ends_with("Side.SVG: has no shape \"mouth\", which borrows its nearest drawing")),
        "{warnings:?}"
    );
    assert_eq!(puppet.strokes.keys().collect::<Vec<_>>(), ["head", "left_eye", "mouth"]);
    let [head, eye, mouth] = [0, 1, 2].map(|index| puppet.strokes[index].clone());
    assert_eq!(
        [head.fill, head.line, eye.fill, mouth.fill].map(|color| color.map(|color| color.hex())),
        [Some("#ffcc00".into()), Some("#102030".into()), Some("#0000ff80".into()), None]
    );
    assert!(head.width == 4.0 && head.group.is_none() && eye.group == Some("face".into()));
    assert!(
        eye.pivot.truncate() == vec2(25.0, 20.0) && head.pivot.z < eye.pivot.z && eye.pivot.z < mouth.pivot.z
    );

    let figure = Figure::new(puppet, None).unwrap();
    let layer = |yaw, pitch, stroke| {
        seen(&figure, yaw, pitch).into_iter().find(|layer| layer.stroke == stroke).unwrap()
    };
    assert!(
        apart(
            &layer(0.0, 0.0, 1).loops[0],
            &points(&[(20.0, 30.0), (30.0, 30.0), (30.0, 10.0), (20.0, 10.0)])
        ) < 1e-2
    );
    assert!(
        apart(
            &layer(90.0, 0.0, 1).loops[0],
            &points(&[(-45.0, 30.0), (-35.0, 30.0), (-35.0, 10.0), (-45.0, 10.0)])
        ) < 1e-2
    );
    assert!(
        layer(0.0, 0.0, 2).open[0]
            .iter()
            .all(|point| (point.distance(vec2(0.0, -20.0)) - 20.0).abs() < 0.1 && point.y < -19.9)
    );
    assert!(
        (layer(0.0, 90.0, 0).loops.iter().map(|points| area(points)).sum::<f32>() - 14_000.0).abs() < 5.0
    );
}

#[test]
fn reading_again_takes_only_what_has_changed_in_the_files() {
    let (folder, mut puppet) = (tempdir().unwrap(), Puppet::default());
    write_views(folder.path());
    puppet.import(folder.path()).unwrap();
    puppet.strokes["head"].fill = Some("#00ff00".parse().unwrap());
    puppet.strokes["left_eye"].pivot.z = 77.0;
    let edited = puppet.clone();
    puppet.import(folder.path()).unwrap();
    assert!(puppet == edited);

    std::fs::write(
        folder.path().join("front.svg"),
        INKSCAPE.replace("#0000ff", "#ff00ff").replace("display:none", ""),
    )
    .unwrap();
    puppet.read_drawings().unwrap();
    assert!(puppet.strokes["head"] == edited.strokes["head"] && puppet.strokes["left_eye"].pivot.z == 77.0);
    assert!(
        puppet.strokes["left_eye"].fill.unwrap().hex() == "#ff00ff80" && puppet.strokes.keys()[3] == "sketch"
    );
}

#[test]
fn bad_drawings_are_named() {
    let svg =
        |body: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>"#);
    let dot = svg(r#"<circle r="2"/>"#);
    for (files, expected) in [
        (vec![("front.svg", "<svg>\n<g></svg>".to_owned())], "front.svg:2: is not SVG"),
        (vec![("front.svg", svg(""))], "front.svg: has no shapes"),
        (vec![("notes.svg", dot.clone())], "holds no front.svg"),
        (
            vec![("left.svg", dot.clone()), ("side.svg", dot.clone())],
            "\"left\" and \"side\" are from the same direction",
        ),
        (vec![("0_120.svg", dot.clone())], "view \"0_120\": yaw runs"),
    ] {
        let folder = tempdir().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let problem = Puppet::default().import(folder.path()).unwrap_err().to_string();
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn a_fitted_circle_is_round_all_over_and_a_fitted_square_keeps_its_corners() {
    use celgraph::puppet::Shape;
    for count in [24, 48, 256] {
        let circle = Vec::from_iter(
            (0..count)
                .map(|at| 80.0 * glam::Vec2::from_angle(at as f32 / count as f32 * std::f32::consts::TAU)),
        );
        let fitted = Shape::fitted(&circle, true, 0.3).unwrap();
        assert!(fitted.path().segments().count() <= 8, "{count}: {fitted:?}");
        let points = fitted.flattened(0.01);
        for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
            assert!(
                (a.length() - 80.0).abs() < 0.6
                    && (*b - *a).normalize().dot(a.midpoint(*b).normalize()).abs() < 0.05
            );
        }
    }
    let square = [vec2(0.0, 0.0), vec2(5.0, 0.0), vec2(9.0, 0.0), vec2(9.0, 9.0), vec2(0.0, 9.0)];
    assert!((area(&Shape::fitted(&square, true, 0.01).unwrap().flattened(0.001)).abs() - 81.0).abs() < 0.05);
}
