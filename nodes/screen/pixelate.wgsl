//! @title Pixelate
//! @keywords mosaic, low resolution, pixel art, retro, blocks

struct Pixelated {
    /// The middle of this block, for the At pin of other screen nodes.
    at: vec2f,
    /// A block's size after rounding, for their spacing.
    size: f32,
}

/// Cuts the picture into square blocks.
/// @in size = 8 in 1..32  In pixels of a picture 1080 high, rounded to whole real pixels.
/// @in context = context
fn node_pixelate(size: f32, context: Context) -> Pixelated {
    let block = whole_pixels(size, context);
    // A little off a pixel's centre, so that it names one texel of a finer buffer too.
    let middle = floor(context.pixel / block) * block + floor(0.5 * block) + 0.4;
    return Pixelated(middle / pixel_scale(context), block / pixel_scale(context));
}
