//! @title To sRGB
//! @keywords encode, gamma, linear to srgb, colorspace conversion

/// The values that a colour has in an image file or a colour picker.
/// @in color = #ff8a65
fn node_to_srgb(color: Color) -> vec3f {
    return encode_srgb(color);
}
