//! @title Model
//! @keywords object position, object space, bounds, bounding box, generated, height, size

struct ModelSpace {
    /// This point in the model's own space.
    position: vec3f,
    /// From 0 to 1 across the model's box at rest, along each axis.
    in_box: vec3f,
    /// From 0 at its foot to 1 at its top.
    height: f32,
    /// The box's longest side, in the world.
    size: f32,
    origin: vec3f,
    /// The depth of the box's middle in front of the camera.
    depth: f32,
}

/// This point within its model, and the model's size. With these a look suits a model of any scale.
/// @in context = context
fn node_model(context: Context) -> ModelSpace {
    let position = context_model_position(context);
    let in_box = (position - context.model_low) / max(context.model_high - context.model_low, vec3f(1e-18));
    let middle = context.camera * (context.model * vec4f(0.5 * (context.model_low + context.model_high), 1.0));
    return ModelSpace(position, in_box, in_box.y, context_model_size(context), context.model[3].xyz, -middle.z);
}
