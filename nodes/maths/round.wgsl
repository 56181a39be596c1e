//! @title Round
//! @keywords nearest, snap, quantize, grid

alias T = f32;

/// The nearest multiple of a step. Halves go up, and a step of 0 changes nothing.
/// @in value = 0
/// @in step = 1
fn node_round(value: T, step: T) -> T {
    let is_none = step == T(0.0);
    return select(floor(value / select(step, T(1.0), is_none) + 0.5) * step, value, is_none);
}
