//! @title And
//! @keywords both, intersect, all, boolean

/// 1 where both masks are. Soft edges stay soft.
/// @in a = 1 in 0..1
/// @in b = 1 in 0..1
fn node_and(a: f32, b: f32) -> f32 {
    return saturate(min(a, b));
}
