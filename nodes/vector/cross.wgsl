//! @title Cross product
//! @keywords perpendicular

/// The vector at right angles to a and b, right-handed.
/// @in a = 1,0,0
/// @in b = 0,1,0
fn node_cross(a: vec3f, b: vec3f) -> vec3f {
    return cross(a, b);
}
