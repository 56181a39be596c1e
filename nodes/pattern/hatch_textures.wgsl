//! @title Hatch textures
//! @keywords tonal art map, tam, real-time hatching, pencil

/// 1 on ink, blended between six textures of ever denser strokes on white. Each holds all strokes of the one
/// before.
/// @in tone = context.half_lambert  0 is dark and 1 is light.
/// @in light = Texture(path: "maps/hatch_light.png", data: true)  The first three, in red, green and blue.
/// @in dark = Texture(path: "maps/hatch_dark.png", data: true)  The last three.
/// @in size = 360 in 32..1080  Of one tile, in pixels of a picture 1080 high.
/// @in at = context.screen_position
fn node_hatch_textures(tone: f32, light: Texture, dark: Texture, size: f32, at: vec2f) -> f32 {
    let level = 6.0 * (1.0 - saturate(tone));
    let first = saturate(1.0 - abs(level - vec3f(1.0, 2.0, 3.0)));
    let second = saturate(1.0 - abs(level - vec3f(4.0, 5.0, 6.0)));
    let uv = at / max(size, 1e-3);
    return saturate(level) - dot(first, read_texture(light, uv).rgb) - dot(second, read_texture(dark, uv).rgb);
}
