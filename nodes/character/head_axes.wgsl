//! @title Head axes
//! @keywords bone, face direction, forward, up

struct HeadAxes {
    forward: vec3f,
    up: vec3f,
    /// The character's own left.
    left: vec3f,
}

/// The unit axes of the head bone in world space, which follow the pose. Without a head, the model's own.
/// @in context = context
fn node_head_axes(context: Context) -> HeadAxes {
    return HeadAxes(context.head_forward, context.head_up, head_frame(context)[0]);
}
