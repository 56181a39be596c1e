//! @title Combine 2-D
//! @keywords vector2, uv, join, append

/// Makes a 2-D vector from two numbers.
/// @in x = 0
/// @in y = 0
fn node_combine_2d(x: f32, y: f32) -> vec2f {
    return vec2f(x, y);
}
