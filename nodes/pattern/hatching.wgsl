//! @title Hatching
//! @keywords lines, stripes, engraving, pen, strokes

/// 1 on parallel strokes, anti-aliased. Strokes too dense for the picture fade to their mean.
/// @in width = 2 in 0..16  In pixels of a picture 1080 high. Wire in the darkness for an engraving.
/// @in period = 8 in 2..64
/// @in angle = 45 in -180..180  In degrees. 0 gives upright strokes.
/// @in at = context.screen_position
fn node_hatching(width: f32, period: f32, angle: f32, at: vec2f) -> f32 {
    return strokes(at, radians(angle), period, width);
}
