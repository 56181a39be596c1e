//! @title Curve
//! @keywords float curve, rgb curves, animation curve, ease, spline, tone curve

/// Reshapes an amount by a smooth line through points, which never overshoots them. Past either end, the end's
/// height holds.
/// @in value = context.half_lambert
/// @in points = Curve([(0, 0), (0.35, 0.15), (0.65, 0.85), (1, 1)])
fn node_curve(value: f32, points: Curve) -> f32 {
    return read_curve(points, value);
}
