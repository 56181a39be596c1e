//! @title Ping-pong
//! @keywords mirror, triangle, bounce, zigzag

alias T = f32;

/// Runs from 0 up to the length and back again as the value grows.
/// @in value = 0
/// @in length = 1
fn node_ping_pong(value: T, length: T) -> T {
    let period = 2.0 * max(length, T(1e-12));
    return period * abs(fract(value / period + 0.5) - 0.5);
}
