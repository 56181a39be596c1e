//! @title Modulo
//! @keywords mod, remainder, wrap, repeat, fmod

alias T = f32;

/// What is left of a after taking out whole multiples of b. It has b's sign, and is 0 where b is 0.
/// @in a = 0
/// @in b = 1
fn node_modulo(a: T, b: T) -> T {
    let is_none = b == T(0.0);
    return select(a - b * floor(a / select(b, T(1.0), is_none)), T(0.0), is_none);
}
