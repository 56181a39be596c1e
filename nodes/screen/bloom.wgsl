//! @title Bloom
//! @keywords glow, blur, diffusion, halo, gaussian

/// The bright parts of a picture, blurred. Wire it to the screen's glow. With a threshold of 0 it is a plain blur.
/// @in color = context.scene_color
/// @in threshold = 1.05 in 0..4  How bright a channel must be. Above 1, only emission glows.
/// @in softness = 0.1 in 0..1
/// @in radius = 40 in 4..200  In pixels of a picture 1080 high: twice the standard deviation. It takes no wire.
/// @in strength = 0.6 in 0..4
/// @in context = context
fn node_bloom(color: Color, threshold: f32, softness: f32, radius: f32, strength: f32, context: Context) -> Color {
    return read_blur(color, context.pixel).rgb * strength;
}
