//! @title Light colour
//! @keywords color, light tint, clamp, light min, light max, limit

alias Sources = i32;
const SOURCES_ALL: Sources = 0;
const SOURCES_KEY: Sources = 1;

/// The colour of the scene's light, kept between a floor and a ceiling without changing its hue. Multiply the
/// shaded colour by it, so that a character belongs in a sunset or a dark room and still reads.
/// @in floor = 0.05 in 0..1  The least that its brightest channel can be.
/// @in ceiling = 1 in 0..2  The most.
/// @in saturation = 1 in 0..1  Lower keeps more of the model's own colours under a coloured lamp.
/// @in lights = all  All lights and the ambient light together, or the key light alone.
/// @in context = context
fn node_light_color(floor: f32, ceiling: f32, saturation: f32, lights: Sources, context: Context) -> Color {
    var sum = ambient_light(vec3f(0.0), context) + context.lights.key.color;
    for (var index = 1; index < context.lights.count; index++) {
        sum += light_at(context.lights, index).color;
    }
    let light = select(sum, context.lights.key.color, lights == SOURCES_KEY);
    let peak = brightest_channel(light);
    let hue = select(light / max(peak, 1e-6), Color(1.0), peak < 1e-6);
    return mix(Color(1.0), hue, saturation) * min(max(peak, floor), ceiling);
}
