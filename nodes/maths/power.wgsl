//! @title Power
//! @keywords pow, exponent, gamma

alias T = f32;

/// The base raised to the exponent. A base below 0 counts as 0.
/// @in base = 0.5
/// @in exponent = 2 in 0..16
fn node_power(base: T, exponent: T) -> T {
    return select(pow(max(base, T(1e-30)), max(exponent, T(1e-5))), T(0.0), base <= T(0.0));
}
