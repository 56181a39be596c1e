//! @title Transform
//! @keywords change space, world to view, object to world, view space normal
//! @meshless camera, world

alias Space = i32;
const SPACE_WORLD: Space = 0;
const SPACE_CAMERA: Space = 1;
const SPACE_MODEL: Space = 2;
const SPACE_HEAD: Space = 3;

/// The axes and the origin of a space, in the world.
fn space_axes(space: Space, context: Context) -> mat4x3f {
    let turn = transpose(mat3x3f(context.camera[0].xyz, context.camera[1].xyz, context.camera[2].xyz));
    var spaces = array(
        mat4x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0),
        mat4x3f(turn[0], turn[1], turn[2], -(turn * context.camera[3].xyz)),
        mat4x3f(context.model[0].xyz, context.model[1].xyz, context.model[2].xyz, context.model[3].xyz),
        mat4x3f(head_frame(context)[0], context.head_up, context.head_forward, context.head_position),
    );
    return spaces[space];
}

/// A direction or a point in another space. The camera looks down its -Z, and the head along its +Z.
/// @in value = context.normal
/// @in source = world
/// @in destination = camera
/// @in is_point = false  A point also moves with the origin.
/// @in context = context
fn node_transform(value: vec3f, source: Space, destination: Space, is_point: bool, context: Context) -> vec3f {
    let axes = space_axes(destination, context);
    let in_world = space_axes(source, context) * vec4f(value, f32(is_point)) - axes[3] * f32(is_point);
    return select(in_world * mat3x3f(axes[0], axes[1], axes[2]), to_model(in_world, context), destination == SPACE_MODEL);
}
