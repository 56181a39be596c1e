//! @title ILM shading
//! @keywords guilty gear, arc system works, sss, shade tint, inner lines

struct IlmShading {
    out: Color,
    lit: f32,
}

/// Hard two-tone shading with a painted threshold, a highlight in the base colour, and inner lines. It goes with
/// the Guilty Gear packing.
/// @in base = #ffc9a8
/// @in shade_tint = LinearColor(0.5, 0.4, 0.6, 1.0)  Often a texture.
/// @in shadow = 0.9 in 0..1  The surface is lit where N·L is above 1 minus this.
/// @in strength = 0 in 0..1
/// @in size = 0 in 0..1
/// @in lines = 1 in 0..1
/// @in n_dot_l = context.n_dot_l
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
fn node_ilm_shading(
    base: Color,
    shade_tint: Color,
    shadow: f32,
    strength: f32,
    size: f32,
    lines: f32,
    n_dot_l: f32,
    normal: vec3f,
    view: vec3f,
    light: vec3f,
) -> IlmShading {
    let lit = clean_step(n_dot_l + shadow, 1.0, 0.0);
    let shine = clean_step(reflection_to_eye(normal, view, light) + size, 1.0, 0.0);
    return IlmShading(base * (mix(shade_tint, Color(1.0), lit) + 0.2 * strength * shine) * lines, lit);
}
