//! @title Invert
//! @keywords negative, complement

/// A colour's negative, in sRGB values.
/// @in color = #ff8a65
/// @in amount = 1 in 0..1
fn node_invert(color: Color, amount: f32) -> Color {
    let encoded = saturate(encode_srgb(color));
    return decode_srgb(mix(encoded, 1.0 - encoded, amount));
}
