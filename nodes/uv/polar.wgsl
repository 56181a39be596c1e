//! @title Polar coordinates
//! @keywords radial, angle, radius, speed lines, swirl

struct Polar {
    /// The angle and the radius.
    out: vec2f,
    /// In turns, clockwise from the top.
    angle: f32,
    /// 1 at the middle of the image's sides.
    radius: f32,
}

/// A point's angle about a centre, and its distance from that.
/// @in center = 0.5,0.5
/// @in uv = context.uv
fn node_polar(center: vec2f, uv: vec2f) -> Polar {
    let point = uv - center;
    let radius = 2.0 * length(point);
    let angle = fract(atan2(point.x, select(-point.y, 1.0, radius == 0.0)) / TAU);
    return Polar(vec2f(angle, radius), angle, radius);
}
