//! @title Logarithm
//! @keywords log, ln, log2, log10

alias T = f32;

/// The power to which the base must be raised to give the value. 0 where there is none.
/// @in value = 1
/// @in base = 2.7182818 in 0..10
fn node_logarithm(value: T, base: f32) -> T {
    let divisor = log(max(base, 1e-30));
    let has_one = f32(base > 0.0 && abs(divisor) > 1e-6);
    return select(has_one * log(max(value, T(1e-30))) / select(divisor, 1.0, has_one == 0.0), T(0.0), T(0.0) >= value);
}
