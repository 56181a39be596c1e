//! @title Saturate
//! @keywords clamp01, limit

alias T = f32;

/// Keeps a value between 0 and 1.
/// @in value = 0.5
fn node_saturate(value: T) -> T {
    return saturate(value);
}
