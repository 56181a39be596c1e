//! @title Depth rim
//! @keywords screen space rim, even rim, edge light, offset rim

/// A rim of even width, on flat faces too: 1 where the scene a little further out lies well behind.
/// A surface that writes no depth has none.
/// @in width = 4 in 0..30  In pixels of a picture 1080 high.
/// @in near_gap = 0.05 in 0..1  The gap in depth at which it starts, in world units.
/// @in far_gap = 0.1 in 0..1  The gap from which it is full.
/// @in scale = 1 in 0..10  Multiplies both gaps: wire in the model's size.
/// @in mask = 1 in 0..1
/// @in normal = context.normal
/// @in context = context
fn node_depth_rim(
    width: f32,
    near_gap: f32,
    far_gap: f32,
    scale: f32,
    mask: f32,
    normal: vec3f,
    context: Context,
) -> f32 {
    let outwards = to_camera(normal, context).xy * vec2f(1.0, -1.0);
    let pixel = within_reach(context_screen_position(context) + width * outwards, context);
    var sum = 0.0;
    for (var index = 0; index < 4; index++) {
        let gap = host_geometry(pixel + quarter_offset(index)).depth - context_depth(context);
        sum += even_step(near_gap * scale, far_gap * scale, gap);
    }
    // A surface that writes no depth would find a gap everywhere.
    let is_in_buffer = host_geometry(context.pixel - sign(outwards)).depth - context_depth(context) <= near_gap * scale
        || host_geometry(context.pixel).depth - context_depth(context) <= near_gap * scale;
    return 0.25 * sum * select(0.0, mask, width > 0.0 && is_in_buffer);
}
