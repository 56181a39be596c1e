//! @title Minimum
//! @keywords min, darken, smaller

alias T = f32;

/// The smaller of a and b.
/// @in a = 0
/// @in b = 1
fn node_minimum(a: T, b: T) -> T {
    return min(a, b);
}
