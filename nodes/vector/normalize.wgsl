//! @title Normalise
//! @keywords normalize, unit, direction

/// The vector at length 1, or 0 if it has no length.
/// @in value = 0,0,1
fn node_normalize(value: vec3f) -> vec3f {
    return unit(value);
}
