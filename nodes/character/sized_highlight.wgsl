//! @title Sized highlight
//! @keywords genshin, star rail, lightmap specular, metal

struct SizedHighlight {
    out: f32,
    /// Without a threshold and times the size, for metal: multiply it by the base colour and a matcap.
    metal: f32,
}

/// A highlight whose size and strength are painted in a lightmap.
/// @in strength = 1 in 0..1  The lightmap's red.
/// @in size = 0.5 in 0..1  The lightmap's blue.
/// @in power = 20 in 1..400
/// @in edge = 1.1 in 1..1.5  1.1 for the Genshin packing, and 1.03 for Star Rail.
/// @in softness = 0 in 0..0.5
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
/// @in shadow = context.shadow
fn node_sized_highlight(
    strength: f32,
    size: f32,
    power: f32,
    edge: f32,
    softness: f32,
    normal: vec3f,
    view: vec3f,
    light: vec3f,
    shadow: f32,
) -> SizedHighlight {
    let shine = glint(normal, view, light, power) * shadow;
    return SizedHighlight(strength * clean_step(shine + size, edge, softness), shine * size);
}
