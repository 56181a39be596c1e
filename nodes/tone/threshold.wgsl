//! @title Threshold
//! @keywords step, cut, band, cel, terminator

/// 0 below the edge and 1 above it, anti-aliased over one pixel.
/// @in value = context.n_dot_l
/// @in edge = 0.5 in 0..1
/// @in softness = 0 in 0..1  The width of an even blend, centred on the edge.
fn node_threshold(value: f32, edge: f32, softness: f32) -> f32 {
    return clean_step(value, edge, softness);
}
