//! @title Uniform bands
//! @keywords equal bands, min colour, max colour, quantize

/// Cuts the whole range from -1 to 1 into equal bands, whose colours run evenly from the first to the last.
/// @in value = context.n_dot_l  N·L, or R·V for bands that move with the camera.
/// @in count = 4 in 1..12
/// @in first = #4a3a86
/// @in last = #ffd9c2
fn node_uniform_bands(value: f32, count: f32, first: Color, last: Color) -> Color {
    let bands = max(round(count), 2.0);
    return mix(first, last, select(band_index(0.5 * value + 0.5, bands) / (bands - 1.0), 1.0, count < 1.5));
}
