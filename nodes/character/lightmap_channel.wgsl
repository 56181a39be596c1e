//! @title Lightmap channel
//! @keywords ilm, mask, packed, control map, shadow map

/// One channel of a painted lightmap, exactly as stored. In the usual packing, red says where
/// highlights may appear, green sets the shadow (0.5 is neutral), and blue is the highlight's intensity.
/// @in map = Texture(slot: "lightmap", data: true) else 0,0.5,0,1
/// @in channel = green
/// @in uv = context.uv
fn node_lightmap_channel(map: Texture, channel: Channel, uv: vec2f) -> f32 {
    return pick_channel(read_texture(map, uv), channel);
}
