//! @title Combine
//! @keywords vector, xyz, rgb, join, append

/// Makes a vector or colour from three numbers.
/// @in x = 0
/// @in y = 0
/// @in z = 0
fn node_combine(x: f32, y: f32, z: f32) -> vec3f {
    return vec3f(x, y, z);
}
