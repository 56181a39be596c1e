pub mod drawings;
mod files;
mod posing;
mod shading;
mod turning;

use celgraph::document::Source;
use celgraph::puppet::{Figure, Layer, Puppet, Stance};
use celgraph::scene::Bearing;
use glam::Vec2;

const VIEWS: &str = r#""front": (from: (0, 0)), "side": (from: (90, 0)), "top": (from: (0, 90))"#;

fn text(views: &str, strokes: &str, rest: &str) -> String {
    format!("Puppet(\nversion: 1,\nviews: {{{views}}},\nstrokes: {{\n{strokes}\n}},\n{rest}\n)")
}

fn figure(views: &str, strokes: &str, rest: &str) -> Figure {
    Figure::new(
        Puppet::parse(&text(views, strokes, rest), &Source::File("test.puppet.ron".into())).unwrap(),
        None,
    )
    .unwrap()
}

fn builtin(name: &str) -> Figure {
    Figure::new(Puppet::load(&Puppet::source_of(name.as_ref())).unwrap(), None).unwrap()
}

fn seen(figure: &Figure, yaw: f32, pitch: f32) -> Vec<Layer> {
    figure.layers(Bearing { yaw, pitch }.rotation(), &Stance::default())
}

fn points(numbers: &[(f32, f32)]) -> Vec<Vec2> {
    numbers.iter().map(|&point| point.into()).collect()
}

/// The furthest that a corner of either outline is from the other.
fn apart(a: &[Vec2], b: &[Vec2]) -> f32 {
    let to_sides = |point: Vec2, of: &[Vec2]| {
        let sides = of.iter().zip(of.iter().cycle().skip(1));
        let to_side = |(from, to): (&Vec2, &Vec2)| {
            let along = *to - *from;
            point.distance(
                *from
                    + along * ((point - *from).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0),
            )
        };
        sides.map(to_side).fold(f32::MAX, f32::min)
    };
    let one_way = |a: &[Vec2], b: &[Vec2]| a.iter().map(|point| to_sides(*point, b)).fold(0.0, f32::max);
    one_way(a, b).max(one_way(b, a))
}

fn area(points: &[Vec2]) -> f32 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f32>() / 2.0
}
