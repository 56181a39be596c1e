//! @title Linear step
//! @keywords linstep, inverse lerp, ramp between, map range clamped

/// An even rise from 0 at low to 1 at high. Unless high is above low, a step at low.
/// @in low = 0
/// @in high = 1
/// @in value = 0.5
fn node_linear_step(low: f32, high: f32, value: f32) -> f32 {
    return even_step(low, high, value);
}
