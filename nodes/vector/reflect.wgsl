//! @title Reflect
//! @keywords mirror, reflection vector, bounce

/// A direction away from the surface, mirrored about the normal.
/// @in direction = context.view
/// @in normal = context.normal
fn node_reflect(direction: vec3f, normal: vec3f) -> vec3f {
    return reflect(-direction, unit(normal));
}
