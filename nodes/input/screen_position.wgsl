//! @title Screen position
//! @keywords pixel, frag coord, window

/// The position from the picture's top left, in pixels of a picture 1080 high.
/// @in context = context
fn node_screen_position(context: Context) -> vec2f {
    return context_screen_position(context);
}
