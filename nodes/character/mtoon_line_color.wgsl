//! @title MToon line colour
//! @keywords vrm, vroid, outline color, outline lighting mix, lit outline

/// An outline's colour under the light that the surface gets, so that the line is never brighter than the model in
/// a dark scene.
/// @in color = #52345f
/// @in surface = #ffffff  Wire in the finished colour of the surface.
/// @in lighting_mix = 1 in 0..1  At 0 the line keeps its colour, and at 1 the surface's multiplies it.
fn node_mtoon_line_color(color: Color, surface: Color, lighting_mix: f32) -> Color {
    return color * mix(Color(1.0), surface, lighting_mix);
}
