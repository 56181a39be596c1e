//! @title Divide
//! @keywords over, ratio, /

alias T = f32;

/// a over b, or 0 where b is 0.
/// @in a = 1
/// @in b = 1
fn node_divide(a: T, b: T) -> T {
    let is_zero = b == T(0.0);
    return select(a / select(b, T(1.0), is_zero), T(0.0), is_zero);
}
