//! @title Add
//! @keywords plus, sum, +

alias T = f32;

/// a + b.
/// @in a = 0
/// @in b = 0
fn node_add(a: T, b: T) -> T {
    return a + b;
}
