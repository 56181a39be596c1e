//! @title Shape
//! @keywords circle, ellipse, polygon, star, rectangle, mask, sdf

struct Shape {
    /// 1 inside.
    out: f32,
    /// 0 in the middle, and 1 on the border.
    distance: f32,
}

/// A disc, a regular polygon or a star in the middle of the UV square.
/// @in sides = 5 in 2..12  Below 3 it is a disc.
/// @in size = 0.8,0.8
/// @in spikes = 0 in 0..0.95  Pulls the middle of each side in.
/// @in softness = 0 in 0..1
/// @in uv = context.uv
fn node_shape(sides: f32, size: vec2f, spikes: f32, softness: f32, uv: vec2f) -> Shape {
    let point = 2.0 * (uv - 0.5) / max(abs(size), vec2f(1e-6));
    let half = 0.5 * TAU / max(round(sides), 3.0);
    let angle = atan2(point.x, select(-point.y, 1.0, all(point == vec2f(0.0))));
    let folded = length(point) * turned(vec2f(1.0, 0.0), abs(angle - 2.0 * half * round(0.5 * angle / half)));
    let notch = turned(vec2f(cos(half) * max(1.0 - spikes, 1e-3), 0.0), half);
    let away = select(folded.x + folded.y * (1.0 - notch.x) / notch.y, length(point), sides < 2.5);
    return Shape(1.0 - clean_step(away, 1.0, softness), away);
}
