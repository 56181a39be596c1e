//! @title Scene colour
//! @keywords color, screen texture, back buffer, render, picture

/// The drawn scene at a point of the screen, before any screen effect.
/// @in at = context.screen_position  At most 64 pixels from this one.
/// @in context = context
fn node_scene_color(at: vec2f, context: Context) -> ColorAndAlpha {
    let texel = host_picture(within_reach(at, context));
    return ColorAndAlpha(without_alpha(texel), texel.a);
}
