//! @title Between
//! @keywords in range, band, window, stripe, terminator line

/// 1 where a value lies between two others, anti-aliased.
/// @in value = context.half_lambert
/// @in low = 0.45 in 0..1
/// @in high = 0.6 in 0..1
/// @in softness = 0 in 0..0.5
fn node_between(value: f32, low: f32, high: f32, softness: f32) -> f32 {
    return saturate(clean_step(value, low, softness) - clean_step(value, high, softness));
}
