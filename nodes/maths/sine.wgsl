//! @title Sine
//! @keywords sin, wave

alias T = f32;

/// The sine of an angle in radians.
/// @in angle = 0
fn node_sine(angle: T) -> T {
    return sin(angle);
}
