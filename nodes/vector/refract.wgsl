//! @title Refract
//! @keywords glass, ior, bend, snell

/// The way that a ray from this direction runs on inside the surface, or 0 where it is all reflected.
/// @in index = 1.5 in 0.5..3  The index of refraction.
/// @in direction = context.view
/// @in normal = context.normal
fn node_refract(index: f32, direction: vec3f, normal: vec3f) -> vec3f {
    return refract(-unit(direction), unit(normal), 1.0 / max(index, 1e-3));
}
