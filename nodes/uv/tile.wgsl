//! @title Tile and offset
//! @keywords uv, tiling, scroll, scale, mapping

/// Scales texture coordinates, then moves them.
/// @in uv = context.uv
/// @in scale = 1,1
/// @in offset = 0,0
fn node_tile(uv: vec2f, scale: vec2f, offset: vec2f) -> vec2f {
    return uv * scale + offset;
}
