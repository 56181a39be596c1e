//! @title Truncate
//! @keywords trunc, integer part

alias T = f32;

/// The value without its fraction, towards 0.
/// @in value = 0
fn node_truncate(value: T) -> T {
    return trunc(value);
}
