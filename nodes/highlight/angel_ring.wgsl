//! @title Angel ring
//! @keywords hair ring, halo, tenshi no wa, hair shine

struct AngelRing {
    out: Color,
    alpha: f32,
    /// Where the image is read.
    uv: vec2f,
}

/// A ring of shine that stays at one height of the hair as the camera moves. Add it, or blend it by its alpha.
/// @in map = Texture(slot: "angel_ring", path: "maps/angel_ring.png", data: false, wrap: Clamp)
/// @in offset_u = 0 in 0..1  Holds it still from side to side.
/// @in offset_v = 0.3 in 0..1  At 1 it follows the normal alone, as it does without a second UV set.
/// @in projection = context.uv_2  The hair seen from the front.
/// @in normal = context.normal
/// @in context = context
fn node_angel_ring(
    map: Texture,
    offset_u: f32,
    offset_v: f32,
    projection: vec2f,
    normal: vec3f,
    context: Context,
) -> AngelRing {
    // Measured from the world's up, so that it does not turn when the camera rolls.
    let back = transpose(context.camera)[2].xyz;
    let level = (matcap_place(normal, back, context) - 0.5) / 0.495 * (1.0 - offset_u);
    let uv = vec2f(0.5 + 0.5 * level.x, mix(projection.y, 0.5 + 0.5 * level.y, select(offset_v, 1.0, all(projection == vec2f(0.0)))));
    let texel = read_texture(map, uv);
    return AngelRing(texel.rgb, texel.a, uv);
}
