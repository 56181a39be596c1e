//! @title Stripes
//! @keywords bars, lines

/// Level stripes.
/// @in position = context.position
/// @in count = 3 in 1..40  Stripes in one unit of height.
/// @in color = #d8ecff  Of every other stripe.
fn node_stripes(position: vec3f, count: f32, color: Color) -> Color {
    return mix(vec3f(1.0), color, clean_step(sin(position.y * count * 6.2832), 0.0, 0.0));
}
