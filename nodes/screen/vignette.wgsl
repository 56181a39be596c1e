//! @title Vignette
//! @keywords darken corners, frame, lens

/// 0 in the middle of the picture, rising to 1 in its corners.
/// @in start = 0.5 in 0..1  As a share of the way to a corner.
/// @in end = 1.1 in 0..2
/// @in context = context
fn node_vignette(start: f32, end: f32, context: Context) -> f32 {
    return eased_step(start, end, length(context.pixel / context.picture_size - 0.5) * sqrt(2.0));
}
