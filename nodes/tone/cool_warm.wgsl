//! @title Cool and warm
//! @keywords gooch, technical illustration, temperature

/// Gooch shading: from a cool tone on the far side to a warm one facing the light, with some of the object's colour
/// in each.
/// @in color = #b8a6a6
/// @in cool = LinearColor(0.0, 0.0, 0.4, 1.0)
/// @in warm = LinearColor(0.4, 0.4, 0.0, 1.0)
/// @in cool_share = 0.2 in 0..1  How much of the colour is added to the cool tone.
/// @in warm_share = 0.6 in 0..1
/// @in value = context.half_lambert
fn node_cool_warm(color: Color, cool: Color, warm: Color, cool_share: f32, warm_share: f32, value: f32) -> Color {
    return mix(cool + cool_share * color, warm + warm_share * color, value);
}
