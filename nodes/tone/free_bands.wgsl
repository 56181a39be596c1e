//! @title Free bands
//! @keywords three tones, stops, borders, wired ramp

/// Three colours with a border between each two. Unlike a ramp's stops, every colour and border takes a wire.
/// @in value = context.half_lambert
/// @in dark = #5b4b8a
/// @in middle = #c77d9b
/// @in light = #ffe3c2
/// @in low_edge = 0.45 in 0..1
/// @in high_edge = 0.7 in 0..1
/// @in softness = 0 in 0..0.5
fn node_free_bands(
    value: f32,
    dark: Color,
    middle: Color,
    light: Color,
    low_edge: f32,
    high_edge: f32,
    softness: f32,
) -> Color {
    return mix(mix(dark, middle, clean_step(value, low_edge, softness)), light, clean_step(value, high_edge, softness));
}
