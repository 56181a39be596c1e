//! @title Maximum
//! @keywords max, lighten, larger

alias T = f32;

/// The larger of a and b.
/// @in a = 0
/// @in b = 0
fn node_maximum(a: T, b: T) -> T {
    return max(a, b);
}
