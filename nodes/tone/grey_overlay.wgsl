//! @title Grey overlay
//! @keywords gray, gamma multiply, fixed function, modulate

/// Multiplies a colour by a grey in sRGB values, as a paint program and fixed-function graphics do. White leaves it
/// alone, and black hides it.
/// @in color = #ff66cc
/// @in grey = 0.5 in 0..1
fn node_grey_overlay(color: Color, grey: f32) -> Color {
    return decode_srgb(encode_srgb(color) * max(grey, 0.0));
}
