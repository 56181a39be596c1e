//! @title Toon specular
//! @keywords highlight, gloss, shine, blinn

/// A flat highlight where the surface mirrors the key light.
/// @in power = 20 in 1..400  Higher is smaller.
/// @in softness = 0 in 0..1
/// @in mask = 1 in 0..1  Multiplies the result: wire the lit mask to keep the highlight out of the shade.
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
/// @in shadow = context.shadow  There is no highlight where this is 0.
fn node_toon_specular(
    power: f32,
    softness: f32,
    mask: f32,
    normal: vec3f,
    view: vec3f,
    light: vec3f,
    shadow: f32,
) -> f32 {
    return clean_step(glint(normal, view, light, power) * shadow, 0.5, softness) * mask;
}
