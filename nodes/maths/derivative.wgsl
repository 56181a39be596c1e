//! @title Derivative
//! @keywords ddx, ddy, fwidth, dfdx, screen slope

alias T = f32;

struct Slopes {
    right: T,
    down: T,
    /// The sum of both without their signs.
    width: T,
}

/// How much a value changes to the next real pixel. It works only per pixel.
/// @in value = 0
fn node_derivative(value: T) -> Slopes {
    return Slopes(dpdx(value), dpdy(value), fwidth(value));
}
