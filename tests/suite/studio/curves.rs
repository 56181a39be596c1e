use celgraph::value::Curve;

use super::{assert_draws, showing_it};
use crate::nodes::at;

#[test]
fn a_curve_is_a_hermite_spline_that_is_level_at_a_peak() {
    let peak = "Curve([(0,0),(1,1),(2,0)])";
    // Slopes 1 and 0, so halfway it is 1/2 + (1 - 0)/8.
    for (x, y) in [(-3.0, 0.0), (0.5, 0.625), (1.0, 1.0), (1.5, 0.625), (9.0, 0.0)] {
        at().has(&format!("curve value={x} points={peak}"), y);
    }
    // Between slopes 1 and 3, the harmonic mean is 3/2. The points may come in any order.
    at().has("curve value=1.5 points=Curve([(2,4),(0,0),(1,1)])", 2.5 + (1.5 - 3.0) / 8.0);
    at().has("curve value=0.25 points=Curve([(0,1),(1,-1)])", 0.5);
    at().has("curve value=7 points=Curve([(0,0.3)])", 0.3);
    for (x, y) in [(0.499, 0.0), (0.501, 1.0)] {
        at().has(&format!("curve value={x} points=Curve([(0,0),(0.5,0),(0.5,1),(1,1)])"), y);
    }
}

#[test]
fn a_curve_can_be_a_parameter() {
    let parameters =
        r#"parameters: {"Lead": (value: Float(1)), "Shape": (value: Curve([(0, 0), (1, 1), (2, 0)]))},"#;
    let mut look = showing_it(
        parameters,
        r#""it": (kind: "curve", inputs: {"value": Float(0.5), "points": Param("Shape")})"#,
    );
    assert_draws(&look, 0.625);
    look.set_parameter("Shape", "Curve([(0, 0), (2, 1)])").unwrap();
    assert_draws(&look, 0.25);
}

#[test]
fn a_curve_never_overshoots() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let curve =
            Curve::new((0..6).map(|index| [index as f32 + 0.99 * rng.f32(), rng.f32()]).collect()).unwrap();
        for pair in curve.points().windows(2) {
            let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
            let heights = (0..=20).map(|step| curve.height_at(x0 + (x1 - x0) * step as f32 / 20.0));
            assert!(
                heights.into_iter().all(|y| (y0.min(y1) - 1e-4..=y0.max(y1) + 1e-4).contains(&y)),
                "{curve:?}"
            );
        }
    }
    assert!(
        [vec![], vec![[0.0, f32::NAN]], vec![[0.0; 2]; 65]]
            .into_iter()
            .all(|points| Curve::new(points).is_err())
    );
}
