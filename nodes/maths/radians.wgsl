//! @title Radians
//! @keywords degrees to radians, angle

alias T = f32;

/// An angle in degrees as radians.
/// @in degrees = 180
fn node_radians(degrees: T) -> T {
    return radians(degrees);
}
