//! @title N dot H
//! @keywords ndoth, blinn, half vector, specular

/// 1 where the surface faces halfway between the key light and the eye, which is the middle of a highlight.
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
fn node_n_dot_h(normal: vec3f, view: vec3f, light: vec3f) -> f32 {
    return dot(normal, unit(light + view));
}
