//! @title Angle between
//! @keywords vector angle, degrees

/// The angle between two directions, in degrees.
/// @in a = context.normal
/// @in b = context.light
fn node_angle_between(a: vec3f, b: vec3f) -> f32 {
    return degrees(acos(clamp(dot(unit(a), unit(b)), -1.0, 1.0)));
}
