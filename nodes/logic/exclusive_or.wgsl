//! @title Exclusive or
//! @keywords xor, differ, boolean

/// 1 where just one of two masks is. Soft edges stay soft.
/// @in a = 0 in 0..1
/// @in b = 0 in 0..1
fn node_exclusive_or(a: f32, b: f32) -> f32 {
    return abs(saturate(a) - saturate(b));
}
