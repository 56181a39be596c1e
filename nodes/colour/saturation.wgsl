//! @title Saturation
//! @keywords color, vibrance, grey, gray

/// Moves a colour towards or away from the grey of the same luminance.
/// @in color = #ff8a65
/// @in amount = 1 in 0..2  0 is grey, and 1 leaves the colour alone.
fn node_saturation(color: Color, amount: f32) -> Color {
    return max(mix(vec3f(luminance(color)), color, amount), vec3f(0.0));
}
