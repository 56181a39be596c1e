//! @title Smooth minimum
//! @keywords smin, soft min, blend, metaball

alias T = f32;

/// The smaller of a and b, rounded off where they are within the smoothness of each other.
/// @in a = 0
/// @in b = 1
/// @in smoothness = 0.2 in 0..1
fn node_smooth_minimum(a: T, b: T, smoothness: f32) -> T {
    let overlap = max(smoothness - abs(a - b), T(0.0));
    return min(a, b) - overlap * overlap / (4.0 * max(smoothness, 1e-12));
}
