//! @title Flat normal
//! @keywords faceted, geometric normal, low poly

/// The unit normal of the triangle itself, which shows every facet. It works only per pixel.
/// @in position = context.position
/// @in view = context.view
fn node_flat_normal(position: vec3f, view: vec3f) -> vec3f {
    let across = dpdx(position);
    let down = dpdy(position);
    let normal = unit(cross(across / max(length(across), 1e-18), down / max(length(down), 1e-18)));
    return select(-normal, normal, dot(normal, view) >= 0.0);
}
