//! @title Posterise
//! @keywords posterize, quantize, colour levels, bit depth

/// Rounds each channel to a few levels that look evenly spaced, with anti-aliased borders.
/// @in color = #ff8a65
/// @in levels = 4 in 2..32
fn node_posterize(color: Color, levels: f32) -> Color {
    let count = max(round(levels), 2.0);
    let encoded = encode_srgb(color);
    let index = vec3f(band_index(encoded.r, count), band_index(encoded.g, count), band_index(encoded.b, count));
    return decode_srgb(index / (count - 1.0));
}
