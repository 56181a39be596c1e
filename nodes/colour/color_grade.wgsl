//! @title Colour grade
//! @keywords color grading, exposure, contrast, white balance, split toning, lift, gain

/// Exposure, warmth, contrast, saturation and split toning, in that order. The defaults change nothing.
/// @in color = #ff8a65  For the whole picture, wire in Scene colour.
/// @in exposure = 0 in -3..3  In stops.
/// @in warmth = 0 in -1..1
/// @in contrast = 1 in 0..2  About middle grey.
/// @in saturation = 1 in 0..2
/// @in shadows = #ffffff  Multiplies the dark tones.
/// @in highlights = #ffffff  Multiplies the light ones.
/// @in lift = #000000  What black becomes.
fn node_color_grade(
    color: Color,
    exposure: f32,
    warmth: f32,
    contrast: f32,
    saturation: f32,
    shadows: Color,
    highlights: Color,
    lift: Color,
) -> Color {
    let balance = exp2(warmth * vec3f(0.4, 0.0, -0.6));
    let exposed = max(color, vec3f(0.0)) * exp2(exposure) * balance / luminance(balance);
    let relative = exposed / 0.18;
    let steep = 0.18 * vec3f(raised(relative.r, contrast), raised(relative.g, contrast), raised(relative.b, contrast));
    let vivid = max(mix(vec3f(luminance(steep)), steep, saturation), vec3f(0.0));
    let toned = vivid * mix(shadows, highlights, sqrt(saturate(luminance(vivid))));
    return toned + lift * saturate(1.0 - toned);
}
