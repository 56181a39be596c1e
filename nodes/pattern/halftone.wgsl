//! @title Halftone
//! @keywords screentone, dots, ben day, print, manga, comic

struct Halftone {
    /// 1 on ink.
    out: f32,
    /// 1 in the middle of a dot, and 0 between four.
    spot: f32,
}

/// Dots that grow as the tone darkens, until they join. Dots too small for the picture fade to their mean.
/// @in tone = context.half_lambert  0 is solid ink, and 1 is bare paper.
/// @in cell = 8 in 2..64  In pixels of a picture 1080 high.
/// @in angle = 45 in -90..90  In degrees.
/// @in at = context.screen_position
fn node_halftone(tone: f32, cell: f32, angle: f32, at: vec2f) -> Halftone {
    let grid = turned(at, radians(angle)) / max(cell, 1e-3);
    let spot = 0.25 * (2.0 + cos(TAU * grid.x) + cos(TAU * grid.y));
    let pixels = 1.0 / max(max(pixel_change(grid.x), pixel_change(grid.y)), 1e-9);
    // From the slope of the cosines, since a dot may be no larger than the pixels that a derivative compares.
    let change = 0.25 * TAU * length(sin(TAU * grid)) / pixels + pixel_change(tone);
    let ink = blend_step(spot, tone, change) * even_step(1.0, 1.0 + min(1.5 / (pixels * pixels), 0.1), 2.0 - tone);
    let shown = mix(1.0 - eased_step(0.0, 1.0, tone), ink, even_step(2.0, 3.0, pixels));
    return Halftone(select(select(shown, 0.0, tone >= 1.0), 1.0, tone <= 0.0), spot);
}
