//! @title From sRGB
//! @keywords decode, gamma, srgb to linear, colorspace conversion

/// The colour that these values mean in an image file. Use it on a painted colour set that is stored as sRGB.
/// @in value = 0.5,0.5,0.5
fn node_from_srgb(value: vec3f) -> Color {
    return decode_srgb(value);
}
