//! @title View direction
//! @keywords eye, camera, incoming

/// The unit direction to the eye, in world space.
/// @in context = context
fn node_view_direction(context: Context) -> vec3f {
    return context.view;
}
