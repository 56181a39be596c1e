// The prelude: the types and helpers that every node can use. A look's module holds only those that it needs.
//
// `name_vertex` replaces `name` in the vertex stage, and `name_vec2`, `name_vec3` and `name_vec4`
// replace it in a maths node whose `T` is that wide.
//
// This file: what a look knows. A pin can default to any member of `Context`, or to any `context_` function.

/// Linear RGB.
alias Color = vec3f;

/// The host sets this. With one light, drivers leave the loops over the others out.
const MAX_LIGHTS: i32 = 8;

/// One light, as it arrives at a point of the surface.
struct Light {
    /// Unit length, towards the light.
    direction: vec3f,
    /// 1 where the light arrives, 0 in its cast shadow.
    visibility: f32,
    /// After falloff.
    color: Color,
}

/// `light_at` gives each. A list of them all would cost every pixel far more than working one out when it is read.
struct Lights {
    key: Light,
    /// The point that they shine on.
    point: vec3f,
    count: i32,
}

fn host_light(index: i32, point: vec3f) -> Light {
    return Light();
}

/// The first is the key light.
fn light_at(lights: Lights, index: i32) -> Light {
    if MAX_LIGHTS == 1 || index == 0 {
        return lights.key;
    }
    return host_light(index, lights.point);
}

/// All that a look knows of the point it shades. Positions and directions are in world space.
struct Context {
    position: vec3f,
    normal: vec3f,
    /// Unit length, towards the eye.
    view: vec3f,
    /// Per vertex, the normal that keeps an outline closed, or 0 on a flat card. Per pixel, `normal`.
    smooth_normal: vec3f,
    /// 1 on the front of a face, and 0 on its back.
    front: f32,
    head_forward: vec3f,
    head_up: vec3f,
    head_position: vec3f,
    /// -1 on a model that is mirrored, else 1.
    model_handedness: f32,
    uv: vec2f,
    vertex_color: vec4f,
    /// These are filled only if a pin defaults to one, or chooses the option of its name.
    tangent: vec4f,
    uv_2: vec2f,
    uv_3: vec2f,
    uv_4: vec2f,
    color_2: vec4f,
    color_3: vec4f,
    color_4: vec4f,
    color_5: vec4f,
    color_6: vec4f,
    color_7: vec4f,
    color_8: vec4f,
    /// What the look worked out per vertex.
    interpolated: mat4x4f,
    material_color: vec4f,
    /// From the model's space to the world, and the model's box at rest in its own space.
    model: mat4x4f,
    model_low: vec3f,
    model_high: vec3f,
    /// The numbers of the model and of its material, as in `Geometry`.
    model_id: vec2f,
    /// From the world to the camera's space, which looks down -Z.
    camera: mat4x4f,
    /// The picture's height in the world is x + y · depth.
    lens: vec2f,
    /// From the top left of the whole picture.
    pixel: vec2f,
    picture_size: vec2f,
    seconds: f32,
    ambient_sky: Color,
    ambient_ground: Color,
    lights: Lights,
}

/// The direction to the key light.
fn context_light(context: Context) -> vec3f {
    return context.lights.key.direction;
}

/// 1 where the key light arrives, 0 in its cast shadow.
fn context_shadow(context: Context) -> f32 {
    return context.lights.key.visibility;
}

fn context_n_dot_l(context: Context) -> f32 {
    return dot(context.normal, context_light(context));
}

fn context_half_lambert(context: Context) -> f32 {
    return 0.5 * context_n_dot_l(context) + 0.5;
}

/// The distance in front of the camera, along its axis.
fn context_depth(context: Context) -> f32 {
    return min(-(context.camera * vec4f(context.position, 1.0)).z, FAR);
}

fn to_camera(direction: vec3f, context: Context) -> vec3f {
    return (context.camera * vec4f(direction, 0.0)).xyz;
}

/// How many real pixels one pixel of a picture 1080 high is.
fn pixel_scale(context: Context) -> f32 {
    return context.picture_size.y / 1080.0;
}

/// A length in pixels of a picture 1080 high, as a whole number of real pixels.
fn whole_pixels(size: f32, context: Context) -> f32 {
    return max(round(size * pixel_scale(context)), 1.0);
}

/// The size in the world of one real pixel at this depth.
fn pixel_size_at(depth: f32, context: Context) -> f32 {
    return max(context.lens.x + context.lens.y * depth, 1e-20) / context.picture_size.y;
}

/// From the picture's top left, in pixels of a picture 1080 high.
fn context_screen_position(context: Context) -> vec2f {
    return context.pixel / pixel_scale(context);
}

fn to_model(direction: vec3f, context: Context) -> vec3f {
    let size = max(length(context.model[0].xyz), 1e-18);
    let x = context.model[0].xyz / size;
    let y = context.model[1].xyz / size;
    let z = context.model[2].xyz / size;
    let volume = dot(x, cross(y, z));
    return direction * mat3x3f(cross(y, z), cross(z, x), cross(x, y)) / select(volume * size, 1.0, volume == 0.0);
}

fn context_model_position(context: Context) -> vec3f {
    return to_model(context.position - context.model[3].xyz, context);
}

fn longest_side(context: Context) -> f32 {
    let size = context.model_high - context.model_low;
    return max(max(size.x, size.y), max(size.z, 1e-18));
}

/// From the middle of the model's box, in lengths of its longest side. A pattern on it suits a model of any size.
fn context_box_position(context: Context) -> vec3f {
    return (context_model_position(context) - 0.5 * (context.model_low + context.model_high)) / longest_side(context);
}

/// The longest side of the model's box, in the world.
fn context_model_size(context: Context) -> f32 {
    let scales = vec3f(length(context.model[0].xyz), length(context.model[1].xyz), length(context.model[2].xyz));
    let sides = scales * (context.model_high - context.model_low);
    return max(max(sides.x, sides.y), max(sides.z, 1e-18));
}

/// The character's own left, up and forward.
fn head_frame(context: Context) -> mat3x3f {
    return mat3x3f(cross(context.head_up, context.head_forward) * context.model_handedness, context.head_up, context.head_forward);
}
