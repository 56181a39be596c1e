//! @title Luminance
//! @keywords brightness, grey, gray, desaturate

/// How bright a colour looks.
/// @in color = #ffffff
fn node_luminance(color: Color) -> f32 {
    return luminance(color);
}
