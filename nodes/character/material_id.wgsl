//! @title Material id
//! @keywords region, id map, material index, ramp row

struct MaterialId {
    /// 0 to 4.
    out: f32,
    /// The stored value, unfiltered.
    value: f32,
}

/// Which of five regions a texel of a map lies in, read without filtering so that no false id shows at a border.
/// @in map = Texture(slot: "lightmap", data: true, filter: Nearest) else 0,0.5,0,1
/// @in channel = alpha
/// @in cuts = 0.2,0.4,0.6,0.8  Where each next region starts.
/// @in uv = context.uv
fn node_material_id(map: Texture, channel: Channel, cuts: vec4f, uv: vec2f) -> MaterialId {
    let value = pick_channel(read_table(map, uv), channel);
    return MaterialId(dot(step(cuts, vec4f(value)), vec4f(1.0)), value);
}
