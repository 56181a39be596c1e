//! @title Wave
//! @keywords ripple, water, flag, sine wave, swell

struct Waved {
    offset: vec3f,
    normal: vec3f,
    /// From -1 in a trough to 1 on a crest.
    height: f32,
}

/// A wave that travels through the model. Wire the offset and the normal to Displacement.
/// @in amount = 0.015 in 0..0.2  Its height, in sizes of the model.
/// @in wavelength = 0.4 in 0.02..2  In sizes of the model.
/// @in speed = 0.5 in -4..4  Waves a second.
/// @in travel = 1,0,0.4  The way that it runs, in world space.
/// @in lift = 0,1,0  The way that it moves the vertices.
/// @in normal = context.normal
/// @in context = context
fn node_wave(
    amount: f32,
    wavelength: f32,
    speed: f32,
    travel: vec3f,
    lift: vec3f,
    normal: vec3f,
    context: Context,
) -> Waved {
    let size = context_model_size(context);
    let rate = unit(travel) * TAU / max(wavelength, 1e-3);
    let phase = dot(context.position / size, rate) - TAU * speed * context.seconds;
    let gradient = amount * cos(phase) * rate;
    let bent = normal - gradient * dot(unit(lift), normal) / max(1.0 + dot(gradient, unit(lift)), 0.05);
    return Waved(unit(lift) * amount * size * sin(phase), unit(bent), sin(phase));
}
