//! @title N dot V
//! @keywords ndotv, facing ratio, layer weight, incidence

/// How squarely the surface faces the eye: 1 head on, and 0 at the silhouette.
/// @in normal = context.normal
/// @in view = context.view
fn node_n_dot_v(normal: vec3f, view: vec3f) -> f32 {
    return dot(normal, view);
}
