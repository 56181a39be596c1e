//! @title Base colour
//! @keywords color, albedo, diffuse, material, main texture

/// The colour of the model's own material, times its texture. One look then suits every material.
/// @in tint = #ffffff
/// @in map = Texture(slot: "base_color", data: false)  Used where the material has no texture of its own.
/// @in uv = context.uv
/// @in context = context
fn node_base_color(tint: vec4f, map: Texture, uv: vec2f, context: Context) -> ColorAndAlpha {
    return split_alpha(tint * context.material_color * read_texture(map, uv));
}
