//! @title Arccosine
//! @keywords acos, inverse cosine, angle

alias T = f32;

/// The angle in radians that has this cosine. The value is kept between -1 and 1.
/// @in value = 0
fn node_arccosine(value: T) -> T {
    return acos(clamp(value, T(-1.0), T(1.0)));
}
