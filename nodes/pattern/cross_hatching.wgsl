//! @title Cross-hatching
//! @keywords crosshatch, pen and ink, sketch, layers

/// 1 on ink. A layer of strokes comes in below each of the tones 0.75, 0.5 and 0.25.
/// @in tone = context.half_lambert  0 is dark and 1 is light.
/// @in width = 2 in 0..16  In pixels of a picture 1080 high.
/// @in period = 8 in 2..64
/// @in taper = 0 in 0..0.5  The range of tone over which strokes thin to a point.
/// @in angles = 45,135,0  In degrees.
/// @in at = context.screen_position
fn node_cross_hatching(tone: f32, width: f32, period: f32, taper: f32, angles: vec3f, at: vec2f) -> f32 {
    var ink = 0.0;
    for (var layer = 0; layer < 3; layer++) {
        let start = 0.75 - 0.25 * f32(layer);
        let is_on = 1.0 - clean_step(tone, start + 0.5 * taper, 0.0);
        let thickness = 1.0 - blend_step(tone, start, taper) * step(1e-6, taper);
        ink = max(ink, is_on * strokes(at, radians(angles[layer]), period, width * thickness));
    }
    return ink;
}
