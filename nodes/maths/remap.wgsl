//! @title Remap
//! @keywords map range, fit, rescale

alias T = f32;

/// Moves a value from one range to another, without clamping it.
/// @in value = 0
/// @in from_low = -1
/// @in from_high = 1
/// @in to_low = 0
/// @in to_high = 1
fn node_remap(value: T, from_low: T, from_high: T, to_low: T, to_high: T) -> T {
    let span = from_high - from_low;
    let is_empty = abs(span) < T(1e-6);
    let t = select((value - from_low) / select(span, T(1.0), is_empty), step(from_low, value), is_empty);
    return mix(to_low, to_high, t);
}
