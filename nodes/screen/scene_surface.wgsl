//! @title Scene surface
//! @keywords scene depth, scene normal, depth buffer, g-buffer, object id, material id

struct SceneSurface {
    /// Along the camera's axis, in world units. The background is very far.
    depth: f32,
    normal: vec3f,
    position: vec3f,
    /// 1 on a model, and 0 on the background.
    mask: f32,
    /// The model's place in the scene, and the material's in the model, both from 1.
    model: f32,
    material: f32,
    /// From Painted id.
    painted: f32,
}

/// The nearest surface that writes depth, at a point of the screen. It also works on a model.
/// @in at = context.screen_position  At most 64 pixels from this one.
/// @in context = context
fn node_scene_surface(at: vec2f, context: Context) -> SceneSurface {
    let seen = host_geometry(within_reach(at, context));
    return SceneSurface(seen.depth, seen.normal, seen.position, min(seen.id.x, 1.0), seen.id.x, seen.id.y, seen.id.z / 255.0);
}
