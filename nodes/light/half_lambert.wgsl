//! @title Half-Lambert
//! @keywords wrap, diffuse, key light

/// N·L of the key light moved to the range 0 to 1, times its cast shadow. 0.5 is where the light grazes.
/// @in normal = context.normal
/// @in light = context.light
/// @in shadow = context.shadow
fn node_half_lambert(normal: vec3f, light: vec3f, shadow: f32) -> f32 {
    return (0.5 * dot(normal, light) + 0.5) * shadow;
}
