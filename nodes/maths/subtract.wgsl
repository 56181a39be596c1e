//! @title Subtract
//! @keywords minus, difference, -

alias T = f32;

/// a - b.
/// @in a = 0
/// @in b = 0
fn node_subtract(a: T, b: T) -> T {
    return a - b;
}
