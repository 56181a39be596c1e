use celgraph::puppet::{Figure, Layer, Stance};
use glam::{Mat3, Vec2, vec2, vec3};

use super::{VIEWS, apart, figure, points};

/// An arm that lies along +X from a shoulder at (50, 100, 0), with a hand at its end.
fn arm(placing: &str) -> Figure {
    let strokes = r#""arm": (pivot: (100, 100, 0), bone: "arm", parts: [{"front": "M50,90 H150 V110 H50 Z", "side": "M-12,88 H12 L0,115 Z", "top": "M50,-12 H150 V12 H50 Z"}]),
        "hand": (pivot: (170, 100, 0), bone: "hand", parts: [{"front": "M160,90 H180 V110 H160 Z"}]),"#;
    let rest = format!(
        r#"bones: {{"hand": (parent: "arm", end: (190, 100, 0)), "arm": (parent: "collar", end: (150, 100, 0), placing: {placing}), "collar": (end: (50, 100, 0))}},
        poses: {{"point": {{"arm": (0, -90, 0)}}, "raise": {{"arm": (0, 0, 90)}}, "bend": {{"arm": (0, 0, 90), "hand": (0, 0, 90)}}, "both": {{"arm": (90, 90, 0)}}}}"#
    );
    figure(VIEWS, strokes, &rest)
}

fn holding(name: &str) -> Stance {
    Stance { name: Some(name.into()), ..Stance::default() }
}

fn from_the_front(figure: &Figure, stance: &Stance, stroke: usize) -> Layer {
    figure.layers(Mat3::IDENTITY, stance).into_iter().find(|layer| layer.stroke == stroke).unwrap()
}

#[test]
fn an_arm_that_points_at_the_viewer_shows_its_side_view_on_its_joint() {
    let outline = &from_the_front(&arm("ByPivot"), &holding("point"), 0).loops[0];
    assert!(apart(outline, &points(&[(38.0, 88.0), (62.0, 88.0), (50.0, 115.0)])) < 1e-2);
}

#[test]
fn a_roll_turns_the_drawing_and_children_follow_their_parents() {
    let figure = arm("ByPivot");
    assert!(
        apart(
            &from_the_front(&figure, &holding("raise"), 0).loops[0],
            &points(&[(40.0, 100.0), (60.0, 100.0), (60.0, 200.0), (40.0, 200.0)])
        ) < 1e-2
    );
    assert!(from_the_front(&figure, &holding("raise"), 1).pivot.distance(vec2(50.0, 220.0)) < 1e-2);
    assert!(from_the_front(&figure, &holding("bend"), 1).pivot.distance(vec2(30.0, 200.0)) < 1e-2);
    // Yaw comes before pitch: +X goes to -Z, and that to +Y.
    assert!(figure.puppet.posed_bones(&holding("both"))[1].end.distance(vec3(50.0, 200.0, 0.0)) < 1e-2);

    let halfway = Stance { name: None, towards: Some("raise".into()), blend: 0.5, roll: 0.0 };
    assert!(
        from_the_front(&figure, &halfway, 0)
            .pivot
            .distance(vec2(50.0, 100.0) + Vec2::splat(50.0 / 2_f32.sqrt()))
            < 1e-2
    );
}

#[test]
fn along_the_bone_a_strokes_box_is_half_its_diagonal_from_the_joint() {
    let half_diagonal = vec2(100.0, 20.0).length() / 2.0;
    let outline = &from_the_front(&arm("AlongBone"), &holding("raise"), 0).loops[0];
    let expected = [(-10.0, -50.0), (10.0, -50.0), (10.0, 50.0), (-10.0, 50.0)]
        .map(|(x, y)| (50.0 + x, 100.0 + half_diagonal + y));
    assert!(apart(outline, &points(&expected)) < 1e-2);
}

#[test]
fn an_aimed_bone_points_at_its_target_from_any_side() {
    let mut puppet = arm("ByPivot").puppet;
    let axes = celgraph::scene::Bearing { yaw: 40.0, pitch: 25.0 }.rotation();
    for swings in [false, true] {
        let start = (axes.transpose() * puppet.posed_bones(&holding("bend"))[0].start).truncate();
        let angles = puppet.aim_bone(0, &holding("bend"), axes, start + vec2(9.0, -12.0), swings);
        puppet.poses["bend"].0["hand"] = angles;
        let along = (axes.transpose() * puppet.posed_bones(&holding("bend"))[0].end).truncate() - start;
        assert!(
            along.normalize().distance(vec2(0.6, -0.8)) < 1e-3
                && (along.length() - 15.0).abs().lt(&0.05) == swings,
            "{along}"
        );
    }
}
