//! @title Paper
//! @keywords grain, canvas, tooth, watercolour, fibres

struct Paper {
    /// Near 1: multiply a colour by it.
    out: f32,
    /// From 0 in the hollows to 1 on the bumps.
    height: f32,
}

/// The grain of cold-pressed paper, lit from the top left.
/// @in strength = 0.15 in 0..1
/// @in grain = 7 in 2..40  The size of its bumps, in pixels of a picture 1080 high.
/// @in at = context.screen_position
fn node_paper(strength: f32, grain: f32, at: vec2f) -> Paper {
    let point = vec3f(at / max(grain, 1e-3), 0.37);
    let bumps = gradient_noise(point);
    let slope = gradient_noise(point + vec3f(0.2, 0.2, 0.0)) - bumps;
    let fibres = gradient_noise(vec3f(turned(point.xy, 0.6) * vec2f(0.9, 2.6), 7.5));
    let shown = 1.0 - even_step(0.4, 1.0, pixel_change(point.x));
    return Paper(1.0 - strength * saturate(0.3 - (1.2 * slope + 0.25 * fibres) * shown), saturate(0.5 + (0.5 * bumps + 0.2 * fibres) * shown));
}
