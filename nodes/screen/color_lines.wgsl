//! @title Colour lines
//! @keywords color edges, sobel, edge detect, post process outline

/// 1 where a pixel's colour differs from one beside it. This also inks the borders of bands and textures.
/// @in threshold = 0.1 in 0..1  The distance between the two, in sRGB values.
/// @in spacing = 0 in 0..16  How far off the neighbours are, in pixels of a picture 1080 high. 0 is the next real pixel.
/// @in at = context.screen_position
/// @in context = context
fn node_color_lines(threshold: f32, spacing: f32, at: vec2f, context: Context) -> f32 {
    let here = encode_srgb(saturate(host_picture(within_reach(at, context)).rgb));
    var most = 0.0;
    for (var index = 0; index < 4; index++) {
        most = max(most, distance(here, encode_srgb(saturate(host_picture(neighbour(at, index, spacing, context)).rgb))));
    }
    return f32(most > threshold);
}
