//! @title Transform
//! @keywords change space, world to view, object to world, view space normal
//! @meshless camera, world

alias Space = i32;
const SPACE_WORLD: Space = 0;
const SPACE_CAMERA: Space = 1;
const SPACE_MODEL: Space = 2;
const SPACE_HEAD: Space = 3;

/// The axes and the origin of a space, in the world. It is square, since Godot has no other matrices.
fn space_axes(space: Space, context: Context) -> mat4x4f {
    let turn = transpose(mat3x3f(context.camera[0].xyz, context.camera[1].xyz, context.camera[2].xyz));
    var spaces = array(
        space_of(mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0), vec3f(0.0)),
        space_of(turn, -(turn * context.camera[3].xyz)),
        context.model,
        space_of(head_frame(context), context.head_position),
    );
    return spaces[space];
}

fn space_of(axes: mat3x3f, origin: vec3f) -> mat4x4f {
    return mat4x4f(vec4f(axes[0], 0.0), vec4f(axes[1], 0.0), vec4f(axes[2], 0.0), vec4f(origin, 1.0));
}

/// A direction or a point in another space. The camera looks down its -Z, and the head along its +Z.
/// @in value = context.normal
/// @in source = world
/// @in destination = camera
/// @in is_point = false  A point also moves with the origin.
/// @in context = context
fn node_transform(value: vec3f, source: Space, destination: Space, is_point: bool, context: Context) -> vec3f {
    let axes = space_axes(destination, context);
    let in_world = (space_axes(source, context) * vec4f(value, f32(is_point)) - axes[3] * f32(is_point)).xyz;
    return select(in_world * mat3x3f(axes[0].xyz, axes[1].xyz, axes[2].xyz), to_model(in_world, context), destination == SPACE_MODEL);
}
