//! @title Square root
//! @keywords sqrt

alias T = f32;

/// The square root. A value below 0 counts as 0.
/// @in value = 1
fn node_square_root(value: T) -> T {
    return sqrt(max(value, T(0.0)));
}
