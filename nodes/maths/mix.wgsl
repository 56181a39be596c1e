//! @title Mix
//! @keywords lerp, blend, interpolate

alias T = f32;

/// a where t is 0, and b where t is 1.
/// @in a = 0
/// @in b = 1
/// @in t = 0.5 in 0..1
fn node_mix(a: T, b: T, t: T) -> T {
    return mix(a, b, t);
}
