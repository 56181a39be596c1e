//! @title Depth fade
//! @keywords soft particles, intersection, foam, shore, water depth

/// 0 where this surface meets what is behind it, rising to 1 further off. The surface itself must not write depth.
/// @in distance = 0.1 in 0..2  In world units.
/// @in context = context
fn node_depth_fade(distance: f32, context: Context) -> f32 {
    return even_step(0.0, distance, host_geometry(context.pixel).depth - context_depth(context));
}
