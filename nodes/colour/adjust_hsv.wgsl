//! @title Adjust HSV
//! @keywords hue shift, hue saturation value, recolour, shade colour

/// Turns a colour's hue, and scales its saturation and value. A little of each makes a lively shade from any base.
/// @in color = #ff8a65
/// @in hue = 0 in -0.5..0.5  In turns.
/// @in saturation = 1 in 0..2
/// @in value = 1 in 0..2
fn node_adjust_hsv(color: Color, hue: f32, saturation: f32, value: f32) -> Color {
    return from_hsv(to_hsv(color) * vec3f(1.0, saturation, value) + vec3f(hue, 0.0, 0.0));
}
