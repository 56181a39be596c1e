//! @title Lighting
//! @keywords lights, diffuse, shadow, half lambert, combined

/// All lights and their shadows as one amount from 0 to 1, ready for a ramp. Lights are summed before the ramp, so
/// more lights move the bands but add no new tones.
/// @in wrap = 0 in 0..1  How far light reaches round the back. 1 is half-Lambert.
/// @in adapt = 0 in 0..1  At 1 the strongest light counts as full, so a dark room keeps its bands. Multiply by Light colour afterwards.
/// @in cast_level = 0 in 0..1  The most that a light gives in its cast shadow.
/// @in normal = context.normal
/// @in lights = context.lights
fn node_lighting(wrap: f32, adapt: f32, cast_level: f32, normal: vec3f, lights: Lights) -> f32 {
    return combined_light(normal, lights, wrap, adapt, cast_level);
}
