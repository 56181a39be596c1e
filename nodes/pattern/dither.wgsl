//! @title Dither
//! @keywords bayer, ordered dither, retro, screen door, pixel art

struct Dither {
    /// 1 on a share of the cells that equals the tone.
    out: f32,
    /// What each cell compares the tone with, from 0 to 1.
    pattern: f32,
}

/// An ordered dither over 8 by 8 cells.
/// @in tone = context.half_lambert
/// @in cell = 4 in 1..32  In pixels of a picture 1080 high, rounded to whole real pixels.
/// @in at = context.screen_position
/// @in context = context
fn node_dither(tone: f32, cell: f32, at: vec2f, context: Context) -> Dither {
    let pattern = bayer(at * pixel_scale(context) / whole_pixels(cell, context));
    return Dither(step(pattern, tone), pattern);
}
