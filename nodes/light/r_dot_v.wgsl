//! @title R dot V
//! @keywords rdotv, phong, reflection, specular

/// How closely the key light's reflection points at the eye, from -1 to 1.
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
fn node_r_dot_v(normal: vec3f, view: vec3f, light: vec3f) -> f32 {
    return reflection_to_eye(normal, view, light);
}
