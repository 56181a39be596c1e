//! @title Fresnel edge
//! @keywords rim, silhouette, facing

/// 1 where the surface turns away from the viewer, else 0.
/// @in width = 0.3 in 0..1  How far in from the silhouette the edge reaches.
/// @in softness = 0 in 0..1
/// @in mask = 1 in 0..1  Multiplies the result: wire the lit mask to keep the rim out of the shade.
/// @in normal = context.normal
/// @in view = context.view
fn node_fresnel_edge(width: f32, softness: f32, mask: f32, normal: vec3f, view: vec3f) -> f32 {
    // At the silhouette N·V dips below 0, where a clamp would flatten the slope that smooths the edge.
    let edge = clean_step(1.0 - dot(normal, view), 1.0 - width, softness);
    return select(edge, 0.0, width <= 0.0) * mask;
}
