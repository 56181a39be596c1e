//! @title Twirl
//! @keywords swirl, spiral, vortex

/// Turns texture coordinates the more the further they are from a centre.
/// @in turns = 1 in -4..4  At a distance of one image.
/// @in center = 0.5,0.5
/// @in uv = context.uv
fn node_twirl(turns: f32, center: vec2f, uv: vec2f) -> vec2f {
    return turned(uv - center, TAU * turns * distance(uv, center)) + center;
}
