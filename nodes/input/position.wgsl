//! @title Position
//! @keywords world position, geometry

/// The position in world space.
/// @in context = context
fn node_position(context: Context) -> vec3f {
    return context.position;
}
