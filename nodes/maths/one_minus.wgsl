//! @title One minus
//! @keywords invert, complement, not

alias T = f32;

/// 1 - value, which inverts a mask.
/// @in value = 0
fn node_one_minus(value: T) -> T {
    return 1.0 - value;
}
