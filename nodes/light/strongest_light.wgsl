//! @title Strongest light
//! @keywords max, brightest light, coloured lights, light loop

/// As Per light, but each channel takes its brightest result. So it is coloured, and no brighter than one light.
/// @in shading = #ffffff  Wire in Lighting through a threshold or a ramp.
/// @in context = context
fn node_strongest_light(shading: Color, context: Context) -> Color {
    var most = Color(0.0);
    for (var index = 0; index < context.lights.count; index++) {
        most = max(most, read_color_graph(shading, under_one_light(context, index)) * light_at(context.lights, index).color);
    }
    return most;
}
