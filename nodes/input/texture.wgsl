//! @title Texture
//! @keywords image, sample, map, picture

/// Reads an image. Mark it as data if it holds masks or numbers, so that it is not decoded from sRGB.
/// @in map = Texture(data: false)
/// @in uv = context.uv
fn node_texture(map: Texture, uv: vec2f) -> ColorAndAlpha {
    return split_alpha(read_texture(map, uv));
}
