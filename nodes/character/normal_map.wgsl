//! @title Normal map
//! @keywords bump, tangent space normal, unpack normal, detail

/// The normal that a tangent-space map gives. Wire it to the Normal pin of the nodes that should see it, or to With
/// normal.
/// @in map = Texture(slot: "normal", data: true) else 0.5,0.5,1,1
/// @in strength = 1 in 0..2
/// @in flip_green = false  For a map made for DirectX, whose green points down.
/// @in uv = context.uv
/// @in tangent = context.tangent
/// @in normal = context.normal
fn node_normal_map(map: Texture, strength: f32, flip_green: bool, uv: vec2f, tangent: vec4f, normal: vec3f) -> vec3f {
    let stored = 2.0 * read_texture(map, uv).xyz - 1.0;
    let bent = unit(tangent_frame(tangent, normal) * (stored * vec3f(strength, select(strength, -strength, flip_green), 1.0)));
    return select(bent, normal, all(bent == vec3f(0.0)));
}
