// The types and helpers that every node can use. A look's module holds only those that it needs.
//
// `name_vertex` replaces `name` in the vertex stage, and `name_vec2`, `name_vec3` and `name_vec4`
// replace it in a maths node whose `T` is that wide.

/// Linear RGB.
alias Color = vec3f;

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

/// The first light is the key light.
struct Lights {
    list: array<Light, MAX_LIGHTS>,
    count: i32,
}

/// All that a look knows of the point it shades. Positions and directions are in world space.
struct Context {
    position: vec3f,
    normal: vec3f,
    /// Unit length, towards the eye.
    view: vec3f,
    head_forward: vec3f,
    head_up: vec3f,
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
    material_color: vec4f,
    /// From the top left of the whole picture.
    pixel: vec2f,
    picture_size: vec2f,
    seconds: f32,
    lights: Lights,
}

/// What a look gives the surface pass.
struct Surface {
    color: Color,
    alpha: f32,
    cutoff: f32,
    emission: Color,
}

/// The part of the surface that every pass obeys.
struct Cutout {
    alpha: f32,
    cutoff: f32,
}

/// What a look gives the outline pass for each pixel.
struct Ink {
    color: Color,
}

alias Units = i32;
const UNITS_PIXELS: Units = 0;
const UNITS_WORLD: Units = 1;

/// What a look gives the outline pass for each vertex.
struct Hull {
    width: f32,
    units: Units,
    mask: f32,
    depth_offset: f32,
    thin_beyond: f32,
}

struct ColorAndAlpha {
    out: Color,
    alpha: f32,
}

fn split_alpha(color: vec4f) -> ColorAndAlpha {
    return ColorAndAlpha(color.rgb, color.a);
}

alias Channel = i32;
const CHANNEL_RED: Channel = 0;
const CHANNEL_GREEN: Channel = 1;
const CHANNEL_BLUE: Channel = 2;
const CHANNEL_ALPHA: Channel = 3;

fn pick_channel(texel: vec4f, channel: Channel) -> f32 {
    let red_or_green = select(texel.r, texel.g, channel == CHANNEL_GREEN);
    let blue_or_alpha = select(texel.b, texel.a, channel == CHANNEL_ALPHA);
    return select(red_or_green, blue_or_alpha, channel >= CHANNEL_BLUE);
}

/// The direction to the key light.
fn context_light(context: Context) -> vec3f {
    return context.lights.list[0].direction;
}

/// 1 where the key light arrives, 0 in its cast shadow.
fn context_shadow(context: Context) -> f32 {
    return context.lights.list[0].visibility;
}

fn context_n_dot_l(context: Context) -> f32 {
    return dot(context.normal, context_light(context));
}

/// `normalize`, but 0 for a vector with no length.
fn unit(v: vec3f) -> vec3f {
    let size = length(v);
    return v * select(1.0 / max(size, 1e-6), 0.0, size < 1e-6);
}

fn luminance(color: Color) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

/// How much `x` changes across one pixel.
fn pixel_change(x: f32) -> f32 {
    return length(vec2f(dpdx(x), dpdy(x)));
}

fn pixel_change_vertex(x: f32) -> f32 {
    return 0.0;
}

/// 0 below `edge` and 1 from it up, with an even blend of `width` centred on it.
fn blend_step(x: f32, edge: f32, width: f32) -> f32 {
    return select(saturate((x - edge) / max(width, 1e-6) + 0.5), step(edge, x), width < 1e-6);
}

/// A step that is `softness` wide, and never narrower than one pixel.
fn clean_step(x: f32, edge: f32, softness: f32) -> f32 {
    return blend_step(x, edge, max(softness, pixel_change(x)));
}

fn component_sum(v: f32) -> f32 {
    return v;
}

fn component_sum_vec2(v: vec2f) -> f32 {
    return v.x + v.y;
}

fn component_sum_vec3(v: vec3f) -> f32 {
    return v.x + v.y + v.z;
}

fn component_sum_vec4(v: vec4f) -> f32 {
    return v.x + v.y + v.z + v.w;
}

// The rest only lets a node file be checked on its own. The compiler replaces each call of a reader
// with a call of a function made for that one texture or ramp.

alias Texture = i32;
alias Ramp = i32;

fn read_texture(map: Texture, uv: vec2f) -> vec4f {
    return vec4f();
}

/// No edge between stops is narrower than `width`.
fn read_ramp(ramp: Ramp, x: f32, width: f32) -> vec4f {
    return vec4f();
}
