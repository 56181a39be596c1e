//! @title Triplanar
//! @keywords box mapping, projection, no uv, world texture

/// Reads an image along each of the model's three axes and blends them by the normal, so it needs no UVs.
/// @in map = Texture(path: "maps/hatch_light.png", data: false)
/// @in scale = 2 in 0.1..16  How many tiles fit along the model.
/// @in sharpness = 6 in 1..32
/// @in at = context.box_position
/// @in normal = context.normal
/// @in context = context
fn node_triplanar(
    map: Texture,
    scale: f32,
    sharpness: f32,
    at: vec3f,
    normal: vec3f,
    context: Context,
) -> ColorAndAlpha {
    let facing = unit((vec4f(normal, 0.0) * context.model).xyz / max(length(context.model[0].xyz), 1e-18));
    let weights = vec3f(raised(abs(facing.x), sharpness), raised(abs(facing.y), sharpness), raised(abs(facing.z), sharpness));
    let sides = select(vec3f(-1.0), vec3f(1.0), facing >= vec3f(0.0));
    let point = at * scale;
    let sum = weights.x * read_texture(map, 0.5 + vec2f(-sides.x * point.z, -point.y))
        + weights.y * read_texture(map, 0.5 + vec2f(point.x, sides.y * point.z))
        + weights.z * read_texture(map, 0.5 + vec2f(sides.z * point.x, -point.y));
    return split_alpha(sum / max(weights.x + weights.y + weights.z, 1e-30));
}
