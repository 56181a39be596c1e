//! @title Per light
//! @keywords for each light, light loop, additional lights, sum, coloured lights

/// Works out all that is wired in once for each light, as if that were the only one and white, and adds the results
/// times each light's colour. Overlaps add new tones. Add the shade colour afterwards, so that it counts once.
/// @in shading = #ffffff  Wire in Lighting through a threshold or a ramp.
/// @in context = context
fn node_per_light(shading: Color, context: Context) -> Color {
    var sum = Color(0.0);
    for (var index = 0; index < context.lights.count; index++) {
        sum += read_color_graph(shading, under_one_light(context, index)) * light_at(context.lights, index).color;
    }
    return sum;
}
