//! @title Arcsine
//! @keywords asin, inverse sine

alias T = f32;

/// The angle in radians that has this sine. The value is kept between -1 and 1.
/// @in value = 0
fn node_arcsine(value: T) -> T {
    return asin(clamp(value, T(-1.0), T(1.0)));
}
