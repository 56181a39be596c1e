//! @title Degrees
//! @keywords radians to degrees, angle

alias T = f32;

/// An angle in radians as degrees.
/// @in radians = 3.1415927
fn node_degrees(radians: T) -> T {
    return degrees(radians);
}
