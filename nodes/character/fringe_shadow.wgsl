//! @title Fringe shadow
//! @keywords hair shadow, bangs, offset shadow, screen space shadow, drop shadow

/// 0 under a copy of whatever other material of this model lies just in front, shifted away from the light; else 1.
/// On a face, that is a shadow with the exact shape of the fringe.
/// @in distance = 0.015 in 0..0.1  How far it is shifted, in world units. On screen, that stops at 64 pixels of a picture 1080 high.
/// @in drop = 0.5 in 0..1  At 1 it falls straight down, whatever the light.
/// @in reach = 0.12 in 0..1  How far in front something can be and still count, in world units.
/// @in scale = 1 in 0..10  Multiplies both lengths: wire in the model's size.
/// @in light = context.light
/// @in context = context
fn node_fringe_shadow(distance: f32, drop: f32, reach: f32, scale: f32, light: vec3f, context: Context) -> f32 {
    let depth = context_depth(context);
    let towards = to_camera(mix(light, context.head_up, drop), context).xy * vec2f(1.0, -1.0);
    let shift = towards * distance * scale / pixel_size_at(depth, context) / pixel_scale(context);
    let pixel = within_reach(context_screen_position(context) + shift, context);
    var covered = 0.0;
    for (var index = 0; index < 4; index++) {
        let there = host_geometry(pixel + quarter_offset(index));
        let gap = depth - there.depth;
        // A fringe slopes back, so its upper part can be a little behind the skin below it.
        let is_near = gap > -distance * scale && gap < reach * scale;
        covered += f32(is_near && there.id.x == context.model_id.x && there.id.y != context.model_id.y);
    }
    return 1.0 - 0.25 * covered;
}
