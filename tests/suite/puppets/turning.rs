use celgraph::puppet::{BUILTINS, Figure, Puppet, Shape, Stance};
use celgraph::scene::Bearing;
use glam::{Quat, Vec2, vec2};

use super::{VIEWS, apart, area, builtin, figure, points, seen};

const FLAG: &str = r##""flag": (fill: "#ff0000", pivot: (20, 30, -10), parts: [{
    "front": "M0,0 L80,10 L60,70 L10,50 Z", "side": "M-20,0 L-20,60 L40,30 Z", "top": "M0,-10 L70,0 L70,20 L0,40 Z"}]),"##;
const FRONT: [(f32, f32); 4] = [(0.0, 0.0), (80.0, 10.0), (60.0, 70.0), (10.0, 50.0)];

#[test]
fn a_key_view_is_its_drawing_and_the_opposite_one_its_mirror_image() {
    let flag = figure(VIEWS, FLAG, "");
    let (side, top) = (
        points(&[(-20.0, 0.0), (-20.0, 60.0), (40.0, 30.0)]),
        points(&[(0.0, -10.0), (70.0, 0.0), (70.0, 20.0), (0.0, 40.0)]),
    );
    let changed =
        |drawing: &[Vec2], by: fn(Vec2) -> Vec2| drawing.iter().copied().map(by).collect::<Vec<_>>();
    let mirror = |point: Vec2| vec2(-point.x, point.y);
    for (yaw, pitch, expected) in [
        (0.0, 0.0, points(&FRONT)),
        (90.0, 0.0, side.clone()),
        (0.0, 90.0, top.clone()),
        (180.0, 0.0, changed(&points(&FRONT), mirror)),
        (-180.0, 0.0, changed(&points(&FRONT), mirror)),
        (-90.0, 0.0, changed(&side, mirror)),
        (180.0, -90.0, changed(&top, mirror)),
        // From above with yaw 90, +X points at the bottom of the picture.
        (90.0, 90.0, changed(&top, |point| vec2(point.y, -point.x))),
    ] {
        let distance = apart(&seen(&flag, yaw, pitch)[0].loops[0], &expected);
        assert!(distance < 1e-3, "{yaw}, {pitch}: {distance}");
    }
}

#[test]
fn a_drawn_view_wins_over_a_mirror_image_and_with_no_top_pitch_only_moves_the_pivots() {
    let views = r#""front": (from: (0, 0)), "side": (from: (90, 0)), "back": (from: (-180, 0))"#;
    let flag = figure(views, &FLAG.replace("\"top\"", "\"back\""), "");
    assert!(
        apart(
            &seen(&flag, 180.0, 0.0)[0].loops[0],
            &points(&[(0.0, -10.0), (70.0, 0.0), (70.0, 20.0), (0.0, 40.0)])
        ) < 1e-3
    );
    for (yaw, pitch) in [(0.0, 60.0), (33.0, -45.0), (-120.0, 90.0)] {
        let [level, pitched] = [0.0, pitch].map(|pitch| seen(&flag, yaw, pitch).remove(0));
        let up = Bearing { yaw, pitch }.rotation().y_axis.dot(glam::vec3(20.0, 30.0, -10.0)) - 30.0;
        assert!(
            apart(
                &level.loops[0].iter().map(|point| *point + Vec2::Y * up).collect::<Vec<_>>(),
                &pitched.loops[0]
            ) < 1e-2,
            "{yaw}, {pitch}"
        );
    }
}

#[test]
fn a_circle_stays_a_circle_wherever_and_whichever_way_each_drawing_starts() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut circle = || {
            let start = Vec2::from_angle(rng.f32() * 6.3) * 50.0;
            // As a program that rounds its numbers closes a path.
            let end = start + start.perp() * 0.0005 * f32::from(rng.u8(0..2));
            let way = u8::from(rng.bool());
            format!(
                "M{0},{1} A50,50 0 0 {way} {2},{3} A50,50 0 0 {way} {4},{5} Z",
                start.x, start.y, -start.x, -start.y, end.x, end.y
            )
        };
        let ball = figure(
            VIEWS,
            &format!(
                r#""ball": (parts: [{{"front": "{}", "side": "{}", "top": "{}"}}]),"#,
                circle(),
                circle(),
                circle()
            ),
            "",
        );
        for _ in 0..100 {
            let (yaw, pitch) = (rng.f32() * 360.0 - 180.0, (rng.f32() * 200.0 - 100.0).clamp(-90.0, 90.0));
            let outline = &seen(&ball, yaw, pitch)[0].loops[0];
            let middles = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.midpoint(*b));
            assert!(
                outline.iter().copied().chain(middles).all(|point| (point.length() - 50.0).abs() < 0.5),
                "{yaw}, {pitch}"
            );
        }
    }
}

#[test]
fn halfway_between_two_boxes_is_a_box_with_corners() {
    let boxes =
        r#""box": (parts: [{"front": "M-60,-40 H60 V40 H-60 Z", "side": "M20,40 V-40 H-20 V40 Z"}]),"#;
    let outline = &seen(&figure(VIEWS, boxes, ""), 45.0, 0.0)[0].loops[0];
    assert!(apart(outline, &points(&[(-40.0, -40.0), (40.0, -40.0), (40.0, 40.0), (-40.0, 40.0)])) < 1e-3);
}

#[test]
fn depth_follows_the_pivots_groups_sort_as_one_and_ties_keep_their_order() {
    let dot =
        |name: &str, rest: &str| format!(r#""{name}": ({rest}, parts: [{{"front": "M0,0 H9 V9 Z"}}]),"#);
    let order = |strokes: &[String], yaw: f32| {
        let figure = figure(VIEWS, &strokes.concat(), "");
        seen(&figure, yaw, 0.0)
            .iter()
            .map(|layer| figure.puppet.strokes.keys()[layer.stroke].to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let face = [dot("nose", "pivot: (0, 0, 50)"), dot("head", "pivot: (0, 0, 0)")];
    assert_eq!(
        [0.0, 180.0, 90.0, -90.0].map(|yaw| order(&face, yaw)),
        ["head nose", "nose head", "nose head", "nose head"]
    );
    let grouped = [
        dot("a", r#"pivot: (0, 0, 30), group: "g""#),
        dot("b", "pivot: (0, 0, 20)"),
        dot("c", r#"pivot: (0, 0, -10), group: "g""#),
    ];
    assert_eq!([0.0, 180.0].map(|yaw| order(&grouped, yaw)), ["c a b", "b a c"]);
    let hidden = [dot("eye", "hidden: [(yaw: (120, -120))]")];
    assert_eq!(
        [100.0, 130.0, 180.0, -130.0, -100.0].map(|yaw| order(&hidden, yaw)),
        ["eye", "", "", "", "eye"]
    );
}

fn random_puppet(rng: &mut fastrand::Rng) -> Puppet {
    let mut puppet = Puppet::new();
    for index in 0..rng.usize(..4) {
        let from = if index == 0 {
            Bearing { yaw: rng.f32() * 90.0, pitch: 90.0 }
        } else {
            Bearing {
                yaw: index as f32 * 100.0 + 25.0 + rng.f32() * 20.0 - 180.0,
                pitch: rng.f32() * 100.0 - 50.0,
            }
        };
        puppet.views.insert(index.to_string().into(), celgraph::puppet::View { from, ..Default::default() });
    }
    for is_closed in [true, true, false] {
        let pivot = glam::Vec3::from_array([(); 3].map(|()| rng.f32() * 100.0 - 50.0));
        let name = puppet.add_stroke(
            "stroke",
            celgraph::puppet::Stroke { pivot, ..Default::default() },
            &Shape::ellipse(Vec2::ZERO, Vec2::ONE).unwrap(),
        );
        for shape in puppet.strokes[&name].parts[0].0.values_mut() {
            let (count, start, way) = (rng.usize(3..9), rng.f32() * 6.3, if rng.bool() { 1.0 } else { -1.0 });
            let turn = way * if is_closed { std::f32::consts::TAU } else { 2.0 } / count as f32;
            let corners: Vec<Vec2> = (0..count)
                .map(|index| Vec2::from_angle(start + turn * index as f32) * (20.0 + 30.0 * rng.f32()))
                .collect();
            *shape = Shape::polygon(&corners, is_closed).unwrap();
        }
    }
    puppet
}

#[test]
fn a_sweep_over_pitch_and_yaw_moves_no_point_far_in_one_step() {
    for seed in 0..16 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let figure = Figure::new(random_puppet(rng), None).unwrap();
        let (yaw, pitch) = (rng.f32() * 360.0, rng.f32() * 160.0 - 80.0);
        let has_top = figure.puppet.views.len() > 2;
        let ways: [Box<dyn Fn(f32) -> glam::Mat3>; 4] = [
            Box::new(|step| Bearing { yaw: step, pitch }.rotation()),
            Box::new(|step| Bearing { yaw: step, pitch: 90.0 }.rotation()),
            Box::new(|step| Bearing { yaw, pitch: step / 2.0 - 90.0 }.rotation()),
            // Head over heels, through both poles.
            Box::new(|step| {
                glam::Mat3::from_quat(
                    Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(step.to_radians()),
                )
            }),
        ];
        for (index, way) in ways.iter().enumerate().take(if has_top { 4 } else { 3 }) {
            let outlines = |step: u16| {
                let mut layers = figure.layers(way(f32::from(step) / 4.0), &Stance::default());
                layers.sort_by_key(|layer| layer.stroke);
                layers
                    .into_iter()
                    .map(|layer| [layer.loops, layer.open].concat().remove(0))
                    .collect::<Vec<_>>()
            };
            let mut last = outlines(0);
            for step in 1..=1_440 {
                let next = outlines(step);
                // A quarter of a degree turns a point 130 from the origin by 0.6, and blending adds about as much.
                let far =
                    last.iter()
                        .zip(&next)
                        .map(|(a, b)| {
                            if a.iter().zip(b).all(|(a, b)| a.distance(*b) < 3.0) { 0.0 } else { apart(a, b) }
                        })
                        .fold(0.0, f32::max);
                assert!(far < 3.0, "seed {seed}, way {index}, step {step}: {far}");
                last = next;
            }
        }
    }
}

#[test]
fn no_stroke_of_a_built_in_puppet_collapses_or_comes_apart() {
    for name in BUILTINS {
        let figure = builtin(name);
        let least: Vec<f32> = (0..figure.puppet.strokes.len())
            .map(|stroke| {
                let areas = figure.puppet.views.values().map(|view| {
                    figure
                        .outlines_from(stroke, view.from)
                        .iter()
                        .map(|(points, _)| area(points))
                        .fold(0.0, f32::max)
                });
                areas.fold(f32::MAX, f32::min)
            })
            .collect();
        for (yaw, pitch) in
            (0..72).flat_map(|yaw| (-3..=3).map(move |pitch| (5.0 * yaw as f32, 30.0 * pitch as f32)))
        {
            for layer in seen(&figure, yaw, pitch).into_iter().filter(|layer| layer.open.is_empty()) {
                let pieces: Vec<f32> =
                    layer.loops.iter().map(|points| area(points)).filter(|area| *area > 0.0).collect();
                assert!(
                    pieces.len() == 1 && pieces[0] > 0.8 * least[layer.stroke],
                    "{name}: {} at {yaw}, {pitch}",
                    figure.puppet.strokes.keys()[layer.stroke]
                );
            }
        }
    }
}

#[test]
fn a_concave_stroke_is_split_into_nearly_convex_parts_whose_union_is_the_drawing() {
    let hook = r##""hook": (fill: "#ff0000", parts: [{"front": "M0,0 H40 V160 H160 V100 H200 V200 H0 Z", "side": "M0,0 H40 V160 H110 V110 H140 V200 H0 Z"}]),"##;
    let mut wizard = builtin("wizard").puppet;
    wizard.strokes["hat"].parts =
        vec![builtin("wizard").joined(wizard.strokes.get_index_of("hat").unwrap()).unwrap()];
    wizard.strokes.retain(|name, _| name == "hat");
    for whole in [figure(VIEWS, hook, ""), Figure::new(wizard, None).unwrap()] {
        let mut puppet = whole.puppet.clone();
        puppet.strokes[0].parts = whole.split(0).unwrap();
        assert!((2..=6).contains(&puppet.strokes[0].parts.len()), "{}", puppet.strokes[0].parts.len());
        let split = Figure::new(puppet, None).unwrap();
        for yaw in [0.0, 90.0] {
            let (union, drawing) = (&seen(&split, yaw, 0.0)[0].loops, &seen(&whole, yaw, 0.0)[0].loops[0]);
            assert!(
                union.len() == 1 && apart(&union[0], drawing) < 2.0,
                "{yaw}: {:?}, {}",
                union.iter().map(|points| area(points)).collect::<Vec<_>>(),
                apart(&union[0], drawing)
            );
        }
        for yaw in (0..360).step_by(5) {
            assert_eq!(
                seen(&split, yaw as f32, 0.0)[0].loops.iter().filter(|points| area(points) > 0.0).count(),
                1,
                "{yaw}"
            );
        }
    }
    assert!(figure(VIEWS, FLAG, "").split(0).unwrap_err().contains("nearly convex"));
}
