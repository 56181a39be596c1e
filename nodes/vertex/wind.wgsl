//! @title Wind
//! @keywords sway, foliage, grass, tree, leaves, flutter

/// Sways the model from its foot, with a quick flutter on top. Wire it to Displacement.
/// @in sway = 0.025 in 0..0.2  How far the top moves, in sizes of the model.
/// @in flutter = 0.004 in 0..0.05
/// @in speed = 1 in 0..4
/// @in direction = 1,0,0.3
/// @in mask = 1 in 0..1  Wire in a vertex colour to hold the trunk still.
/// @in context = context
fn node_wind(sway: f32, flutter: f32, speed: f32, direction: vec3f, mask: f32, context: Context) -> vec3f {
    let time = context.seconds * speed;
    let height = saturate((context_model_position(context).y - context.model_low.y) / max(context.model_high.y - context.model_low.y, 1e-18));
    let size = context_model_size(context);
    let phase = 1.7 * time - dot(context.position / size, unit(direction));
    let gust = 0.7 * sin(phase) + 0.3 * sin(2.3 * phase);
    let shiver = vector_noise(9.0 * context_box_position(context) + 2.0 * sin(time * vec3f(1.3, 1.7, 0.9)));
    return (unit(direction) * sway * gust * height * height + flutter * shiver * height) * size * mask;
}
