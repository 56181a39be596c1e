//! @title Fraction
//! @keywords fract, frac, repeat, sawtooth

alias T = f32;

/// The part of the value above its floor.
/// @in value = 0
fn node_fraction(value: T) -> T {
    return fract(value);
}
