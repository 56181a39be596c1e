//! @title UV
//! @keywords texture coordinate, texcoord

/// The texture coordinates. 0, 0 is the top left of an image.
/// @in context = context
fn node_uv(context: Context) -> vec2f {
    return context.uv;
}
