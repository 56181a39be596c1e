//! @title Ceiling
//! @keywords ceil, round up

alias T = f32;

/// The whole number at or above the value.
/// @in value = 0
fn node_ceiling(value: T) -> T {
    return ceil(value);
}
