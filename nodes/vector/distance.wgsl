//! @title Distance
//! @keywords between points, range

alias T = f32;

/// How far apart two points are.
/// @in a = 0
/// @in b = 0
fn node_distance(a: T, b: T) -> f32 {
    return distance(a, b);
}
