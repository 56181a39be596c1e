//! @title Multiply
//! @keywords times, scale, tint, *

alias T = f32;

/// a times b.
/// @in a = 1
/// @in b = 1
fn node_multiply(a: T, b: T) -> T {
    return a * b;
}
