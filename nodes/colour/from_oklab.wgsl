//! @title From OKLab
//! @keywords oklch, perceptual, lightness, chroma, lab

/// The colour with this lightness, chroma and hue in OKLab. A channel that would be negative is 0.
/// @in lightness = 0.75 in 0..1
/// @in chroma = 0.13 in 0..0.4
/// @in hue = 0.1 in 0..1  In turns.
fn node_from_oklab(lightness: f32, chroma: f32, hue: f32) -> Color {
    return from_oklab(vec3f(lightness, turned(vec2f(chroma, 0.0), TAU * hue)));
}
