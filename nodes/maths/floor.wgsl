//! @title Floor
//! @keywords round down, integer

alias T = f32;

/// The whole number at or below the value.
/// @in value = 0
fn node_floor(value: T) -> T {
    return floor(value);
}
