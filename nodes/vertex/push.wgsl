//! @title Push
//! @keywords inflate, extrude, along normal, fatten, height, displace

/// An offset along the smoothed normal, which keeps hard edges closed. Wire it to Displacement.
/// @in amount = 0.01 in -0.1..0.1  In sizes of the model.
/// @in height = 1 in 0..1  Multiplies it: wire in noise or a texture.
/// @in normal = context.normal
/// @in context = context
fn node_push(amount: f32, height: f32, normal: vec3f, context: Context) -> vec3f {
    let outwards = select(context.smooth_normal, normal, all(context.smooth_normal == vec3f(0.0)));
    return outwards * amount * height * context_model_size(context);
}
