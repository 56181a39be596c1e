//! @title Warp
//! @keywords distort, wobble, domain warp, hand drawn, boil

/// Pushes coordinates about by smooth noise, so that a pattern or a screen line looks drawn by hand.
/// @in amount = 3 in 0..30  In the units of the coordinates.
/// @in size = 40 in 1..300  Of one bend.
/// @in rate = 0 in 0..24  How many times a second it is drawn anew.
/// @in at = context.screen_position
/// @in seconds = context.seconds
fn node_warp(amount: f32, size: f32, rate: f32, at: vec2f, seconds: f32) -> vec2f {
    return at + amount * vector_noise(vec3f(at / max(size, 1e-6), drawing_at(seconds, rate))).xy;
}
