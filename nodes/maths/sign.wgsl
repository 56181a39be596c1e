//! @title Sign
//! @keywords positive, negative

alias T = f32;

/// 1 above 0, -1 below it, and 0 at 0.
/// @in value = 0
fn node_sign(value: T) -> T {
    return sign(value);
}
