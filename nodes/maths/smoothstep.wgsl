//! @title Smoothstep
//! @keywords ease, soft step, hermite

alias T = f32;

/// An eased rise from 0 at low to 1 at high. Unless high is above low, a step at low.
/// @in low = 0
/// @in high = 1
/// @in value = 0.5
fn node_smoothstep(low: T, high: T, value: T) -> T {
    let t = saturate((value - low) / max(high - low, T(1e-6)));
    return select(t * t * (3.0 - 2.0 * t), step(low, value), high - low < T(1e-6));
}
