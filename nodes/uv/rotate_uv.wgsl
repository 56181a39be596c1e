//! @title Rotate UV
//! @keywords turn, spin, rotator

/// Turns texture coordinates about a point, so that the image turns anticlockwise.
/// @in angle = 45 in -180..180  In degrees.
/// @in center = 0.5,0.5
/// @in uv = context.uv
fn node_rotate_uv(angle: f32, center: vec2f, uv: vec2f) -> vec2f {
    return turned(uv - center, radians(angle)) + center;
}
