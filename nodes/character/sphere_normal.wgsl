//! @title Sphere normal
//! @keywords spherize, proxy normal, normal edit, face normals, foliage, blob

alias Hub = i32;
const HUB_HEAD: Hub = 0;
const HUB_MODEL: Hub = 1;

/// Blends the normal towards that of a ball, so that a face, a head of hair or a bush is shaded as one clean shape.
/// @in amount = 0.7 in 0..1
/// @in center = head  The head bone, or the middle of the model's box.
/// @in offset = 0,0.08,0  From there to the ball's centre, in sizes of the model, along the head's or the model's axes.
/// @in normal = context.normal
/// @in context = context
fn node_sphere_normal(amount: f32, center: Hub, offset: vec3f, normal: vec3f, context: Context) -> vec3f {
    let head_axes = head_frame(context);
    let of_head = context.head_position + head_axes * offset * context_model_size(context);
    let in_box = 0.5 * (context.model_low + context.model_high) + offset * longest_side(context);
    let middle = select(of_head, (context.model * vec4f(in_box, 1.0)).xyz, center == HUB_MODEL);
    return unit(mix(normal, unit((context.position - middle) / context_model_size(context)), amount));
}
