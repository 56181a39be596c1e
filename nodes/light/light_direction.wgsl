//! @title Light direction
//! @keywords key light, sun, main light

/// The unit direction to the key light, in world space.
/// @in context = context
fn node_light_direction(context: Context) -> vec3f {
    return context_light(context);
}
