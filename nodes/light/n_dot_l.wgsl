//! @title N dot L
//! @keywords ndotl, lambert, diffuse, key light

/// How squarely the surface faces the key light, from -1 to 1. It is never shadowed.
/// @in normal = context.normal
/// @in light = context.light  The direction to the light.
fn node_n_dot_l(normal: vec3f, light: vec3f) -> f32 {
    return dot(normal, light);
}
