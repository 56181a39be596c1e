//! @title Not
//! @keywords invert mask, negate, boolean

/// 1 where the mask is not. Soft edges stay soft.
/// @in a = 0 in 0..1
fn node_not(a: f32) -> f32 {
    return 1.0 - saturate(a);
}
