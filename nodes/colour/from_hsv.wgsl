//! @title From HSV
//! @keywords hsv to rgb, combine hsv, rainbow

/// The colour with this hue, saturation and value in a colour picker.
/// @in hue = 0.05 in 0..1  In turns, from red.
/// @in saturation = 0.6 in 0..1
/// @in value = 1 in 0..1
fn node_from_hsv(hue: f32, saturation: f32, value: f32) -> Color {
    return from_hsv(vec3f(hue, saturation, value));
}
