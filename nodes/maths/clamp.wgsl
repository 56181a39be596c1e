//! @title Clamp
//! @keywords saturate, limit

alias T = f32;

/// Keeps a value between low and high.
/// @in value = 0.5
/// @in low = 0
/// @in high = 1
fn node_clamp(value: T, low: T, high: T) -> T {
    return min(max(value, low), high);
}
