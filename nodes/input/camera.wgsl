//! @title Camera
//! @keywords view depth, eye depth, distance, camera direction, aspect, resolution

struct Camera {
    /// How far in front of the camera this point is, along its axis.
    depth: f32,
    position: vec3f,
    forward: vec3f,
    /// The picture's size in pixels of a picture 1080 high.
    size: vec2f,
    /// The size in the world of one of those pixels here.
    pixel: f32,
}

/// The camera and its picture, in world units.
/// @in context = context
fn node_camera(context: Context) -> Camera {
    let depth = context_depth(context);
    let position = -(vec4f(context.camera[3].xyz, 0.0) * context.camera).xyz;
    let scale = pixel_scale(context);
    return Camera(depth, position, -transpose(context.camera)[2].xyz, context.picture_size / scale, pixel_size_at(depth, context) * scale);
}
