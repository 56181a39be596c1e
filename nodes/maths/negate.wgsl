//! @title Negate
//! @keywords minus, flip, reverse

alias T = f32;

/// The value with the other sign.
/// @in value = 0
fn node_negate(value: T) -> T {
    return -value;
}
