//! @title Animate UV
//! @keywords scroll, panner, uv animation, rotation speed, mtoon

/// Turns texture coordinates about the middle and then scrolls them, over time, as MToon does.
/// @in scroll = 0.1,0  Images a second.
/// @in spin = 0 in -7..7  Radians a second.
/// @in mask = 1 in 0..1  Multiplies the time.
/// @in uv = context.uv
/// @in seconds = context.seconds
fn node_animate_uv(scroll: vec2f, spin: f32, mask: f32, uv: vec2f, seconds: f32) -> vec2f {
    return turned(uv - 0.5, -spin * seconds * mask) + 0.5 + scroll * seconds * mask;
}
