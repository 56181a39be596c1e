//! @title Arctangent
//! @keywords atan, atan2, angle

alias T = f32;

/// The angle in radians from the x axis to the point x, y. At the origin it is 0.
/// @in y = 0
/// @in x = 1
fn node_arctangent(y: T, x: T) -> T {
    return atan2(y, select(x, T(1.0), abs(x) + abs(y) == T(0.0)));
}
