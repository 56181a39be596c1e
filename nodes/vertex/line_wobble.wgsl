//! @title Line wobble
//! @keywords boil, squigglevision, hand drawn, jitter, on twos, sketchy

struct Wobble {
    /// For the outline's mask: around 1.
    mask: f32,
    /// For the outline's offset, or for Displacement.
    offset: vec3f,
}

/// Makes a line swell and stray as if each frame were drawn anew, a few times a second.
/// @in swell = 0.6 in 0..1  How much the width varies.
/// @in stray = 2 in 0..12  How far the line moves, in pixels of a picture 1080 high.
/// @in scale = 12 in 1..64  How many bends fit along the model.
/// @in rate = 8 in 0..24  Drawings a second. 0 holds one.
/// @in context = context
fn node_line_wobble(swell: f32, stray: f32, scale: f32, rate: f32, context: Context) -> Wobble {
    let drawing = drawing_at(context.seconds, rate);
    let noise = vector_noise(context_box_position(context) * scale + 31.0 * cell_random(vec3f(drawing)));
    let across = noise - context.view * dot(noise, context.view);
    let pixel = pixel_size_at(context_depth(context), context) * pixel_scale(context);
    return Wobble(max(1.0 + swell * (noise.x + noise.z), 0.0), across * stray * pixel);
}
