//! @title Rotate
//! @keywords rotate about axis, turn, vector rotate

/// Turns a vector about an axis, anticlockwise as seen from its tip.
/// @in value = context.normal
/// @in axis = 0,1,0
/// @in angle = 45 in -180..180  In degrees.
fn node_rotate(value: vec3f, axis: vec3f, angle: f32) -> vec3f {
    return turned_about(value, unit(axis), radians(angle));
}
