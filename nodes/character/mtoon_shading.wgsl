//! @title MToon shading
//! @keywords vrm, vroid, toony, shading shift, shade color, gi equalization

struct MtoonShading {
    out: Color,
    /// 1 where the key light shows the base colour, and 0 where it shows the shade.
    lit: f32,
}

/// The lit and shaded sides of VRM's MToon 1.0. Each light adds its colour times a blend from the shade to the base
/// colour, and the scene's ambient light adds to the base colour.
/// @in base = #ffffff  The lit side.
/// @in shade = #b9a6d9  Replaces the base colour on the dark side, and does not tint it.
/// @in toony = 0.9 in 0..1  1 is a hard border, and 0 blends over the whole model.
/// @in shift = 0 in -1..1  Above 0, the light reaches further round.
/// @in even_ambient = 0.9 in 0..1  MToon's GI equalization. At 1, every side gets the same ambient light.
/// @in normal = context.normal
/// @in context = context
fn node_mtoon_shading(
    base: Color,
    shade: Color,
    toony: f32,
    shift: f32,
    even_ambient: f32,
    normal: vec3f,
    context: Context,
) -> MtoonShading {
    // Browsers allow no derivative in the loop, so the other lights take the most that N·L can change in a pixel.
    let key_change = pixel_change(dot(normal, context_light(context)) + shift);
    let most_change = length(vec4f(pixel_change(normal.x), pixel_change(normal.y), pixel_change(normal.z), pixel_change(shift)));

    var shading = MtoonShading(base * ambient_light(normal * (1.0 - even_ambient), context), 0.0);
    for (var index = 0; index < context.lights.count; index++) {
        let light = light_at(context.lights, index);
        let width = max(2.0 - 2.0 * toony, select(most_change, key_change, index == 0));
        let lit = blend_step(dot(normal, light.direction) + shift, 0.0, width) * light.visibility;
        shading.out += mix(shade, base, lit) * light.color;
        shading.lit = select(shading.lit, lit, index == 0);
    }
    return shading;
}
