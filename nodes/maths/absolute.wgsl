//! @title Absolute
//! @keywords abs, magnitude

alias T = f32;

/// The value without its sign.
/// @in value = 0
fn node_absolute(value: T) -> T {
    return abs(value);
}
