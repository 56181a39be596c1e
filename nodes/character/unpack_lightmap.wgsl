//! @title Unpack lightmap
//! @keywords ilm, packing, control map, genshin, star rail, guilty gear

alias Packing = i32;
const PACKING_BASIC: Packing = 0;
const PACKING_GENSHIN: Packing = 1;
const PACKING_STAR_RAIL: Packing = 2;
const PACKING_GUILTY_GEAR: Packing = 3;

struct Lightmap {
    /// Green: 0.5 is neutral.
    shadow: f32,
    /// How strong a highlight is.
    strength: f32,
    /// How large it is.
    size: f32,
    /// 1 on metal.
    metal: f32,
    /// The material id, or the ramp's row. Filtering blurs it at borders, where Material id does not.
    id: f32,
    /// 0 on inner lines, else 1.
    lines: f32,
}

/// Takes a lightmap apart by the meaning of its channels. An output that a packing lacks is neutral. The packings
/// come from fan recreations, and are never guessed from the image.
/// @in map = Texture(slot: "lightmap", data: true) else 0,0.5,0,1
/// @in packing = basic
/// @in metal_from = 0.9 in 0..1  The red from which the Genshin packing means metal.
/// @in uv = context.uv
fn node_unpack_lightmap(map: Texture, packing: Packing, metal_from: f32, uv: vec2f) -> Lightmap {
    let texel = read_texture(map, uv);
    let metal = clean_step(texel.r, metal_from, 0.0);
    return Lightmap(
        texel.g,
        texel.r * select(1.0, texel.b, packing == PACKING_BASIC),
        select(texel.b, 0.5, packing == PACKING_BASIC),
        select(0.0, metal, packing == PACKING_GENSHIN),
        select(0.0, texel.a, packing == PACKING_GENSHIN || packing == PACKING_STAR_RAIL),
        select(1.0, texel.a, packing == PACKING_GUILTY_GEAR),
    );
}
