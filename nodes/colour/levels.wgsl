//! @title Levels
//! @keywords black point, white point, gamma, brightness, contrast, curves

/// A paint program's levels, in sRGB values.
/// @in color = #ff8a65
/// @in black = 0 in 0..1  What becomes the darkest.
/// @in white = 1 in 0..1  What becomes the lightest.
/// @in gamma = 1 in 0.1..4  Above 1 lightens the middle.
/// @in darkest = 0 in 0..1
/// @in lightest = 1 in 0..1
fn node_levels(color: Color, black: f32, white: f32, gamma: f32, darkest: f32, lightest: f32) -> Color {
    var levelled = encode_srgb(color);
    for (var channel = 0; channel < 3; channel++) {
        levelled[channel] = mix(darkest, lightest, raised(even_step(black, white, levelled[channel]), 1.0 / max(gamma, 1e-3)));
    }
    return decode_srgb(levelled);
}
