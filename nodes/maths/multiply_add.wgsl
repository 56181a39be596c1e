//! @title Multiply and add
//! @keywords mad, fma, scale and bias

alias T = f32;

/// a times b, plus c.
/// @in a = 1
/// @in b = 1
/// @in c = 0
fn node_multiply_add(a: T, b: T, c: T) -> T {
    return a * b + c;
}
