//! @title Character lighting
//! @keywords anime lighting, lightmap, face map, sdf, all in one

struct CharacterLight {
    /// From 0 to 1, ready for a ramp. 0.5 is where the light grazes.
    out: f32,
    /// How strong a highlight may be: the lightmap's red times its blue, or 1 without a lightmap.
    gloss: f32,
}

/// Half-Lambert light that also obeys a material's lightmap and face map, where it has them. So one look suits a
/// painted character and a bare model alike. A dark scene keeps its bands: multiply by Light colour afterwards.
/// @in cast_level = 0.47 in 0..1  The amount in a cast shadow, and in the shadow of a face.
/// @in adapt = 1 in 0..1  At 0, weak light gives low amounts.
/// @in lightmap = Texture(slot: "lightmap", data: true) else 1,0.5,1,1  Green sets the shadow: 0.5 is neutral.
/// @in face_map = Texture(slot: "face_map", data: true) else -1  Mirrored, for 0 to 180°, in red.
/// @in uv = context.uv
/// @in normal = context.normal
/// @in context = context
fn node_character_lighting(
    cast_level: f32,
    adapt: f32,
    lightmap: Texture,
    face_map: Texture,
    uv: vec2f,
    normal: vec3f,
    context: Context,
) -> CharacterLight {
    let painted = read_texture(lightmap, uv);
    let head = head_light(context_light(context), context.head_forward, context.head_up, context);
    let here = read_texture(face_map, uv).r;
    let limit = select(read_texture(face_map, vec2f(1.0 - uv.x, uv.y)).r, here, head.from_left);
    // Steep, so that all of a ramp's borders on a face follow the painted one closely.
    let angle = (0.5 - 0.5 * head.facing) * head.guard;
    let on_face = clamp(0.58 + 12.0 * (limit - angle * 1.04 + 0.02), cast_level, 1.0);

    var relit = context.lights;
    relit.key.direction = select(relit.key.direction, normal * (2.0 * on_face - 1.0), here >= 0.0);
    let amount = combined_light(normal, relit, 1.0, adapt, cast_level);
    // Ramps need a slope to smooth their borders by, so the map's two limits are not hard.
    let folded = saturate(2.0 * amount * painted.g) * even_step(0.06, 0.14, painted.g);
    return CharacterLight(max(folded, even_step(0.8, 0.95, painted.g)), painted.r * painted.b);
}
