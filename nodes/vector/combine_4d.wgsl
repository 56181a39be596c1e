//! @title Combine 4-D
//! @keywords vector4, rgba, join, append, with alpha

/// Makes a 4-D vector from a colour or vector and one more number.
/// @in xyz = 0,0,0
/// @in w = 1
fn node_combine_4d(xyz: vec3f, w: f32) -> vec4f {
    return vec4f(xyz, w);
}
