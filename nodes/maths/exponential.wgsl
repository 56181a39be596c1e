//! @title Exponential
//! @keywords exp, e to the power

alias T = f32;

/// e raised to the value, which stops at 80.
/// @in value = 0
fn node_exponential(value: T) -> T {
    return exp(min(value, T(80.0)));
}
