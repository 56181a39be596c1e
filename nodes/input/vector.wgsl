//! @title Vector
//! @keywords constant, xyz, direction, vec3

/// A vector, to share between several pins.
/// @in value = 0,1,0
fn node_vector(value: vec3f) -> vec3f {
    return value;
}
