//! @title Or
//! @keywords either, union, any, boolean

/// 1 where either mask is. Soft edges stay soft.
/// @in a = 0 in 0..1
/// @in b = 0 in 0..1
fn node_or(a: f32, b: f32) -> f32 {
    return saturate(max(a, b));
}
