//! @title Ambient
//! @keywords environment, sky, gi, indirect, hemisphere

/// The scene's sky light on what faces up, and its ground light on what faces down. Both are black until you set
/// them.
/// @in flatten = 0 in 0..1  At 1 every side gets their mean, which keeps flat bands flat.
/// @in normal = context.normal
/// @in context = context
fn node_ambient(flatten: f32, normal: vec3f, context: Context) -> Color {
    return ambient_light(normal * (1.0 - flatten), context);
}
