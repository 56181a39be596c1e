//! @title Length
//! @keywords magnitude, distance, norm

alias T = f32;

/// The length of a vector.
/// @in value = 0
fn node_length(value: T) -> f32 {
    return length(value);
}
