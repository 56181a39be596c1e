// The passes around a look, for the viewport and for the WGSL export alike. The compiler adds the
// `look_` functions, `BLENDED`, `MAX_LIGHTS`, and the bindings of group 2.
//
// The other files of this folder are added for the looks that need them, and their functions replace those of the
// same name here. The compiler repeats each `//each` line for every further attribute that the look reads, and each
// `//slot` line for every value that it works out per vertex. It keeps a `//tangent` line if that is read.
// It leaves out each line that sets a member of `context` or of the varyings `out` that nothing reads.

struct FrameLight {
    /// Unit length, against the way that the light shines.
    direction: vec3f,
    /// 0 for a directional light, and 1 for a point or spot light.
    is_lamp: f32,
    color: Color,
    /// Where a lamp has faded out. 0 is never.
    range: f32,
    position: vec3f,
    /// The cosines of a spot light's outer and inner half angles. 0, 0 for any other light.
    cone: vec2f,
}

/// Set once for a picture.
struct Frame {
    view: mat4x4f,
    /// To clip space with y up and depth from 0 to 1.
    projection: mat4x4f,
    camera_position: vec3f,
    seconds: f32,
    /// In pixels.
    picture_size: vec2f,
    /// Where the render target starts in the picture: 0 unless the picture is drawn in tiles.
    tile_offset: vec2f,
    light_count: i32,
    lights: array<FrameLight, 8>,
    /// The ambient light from above and from below.
    ambient_sky: Color,
    /// The geometry buffer's texels across one pixel. 0 counts as 1.
    geometry_scale: f32,
    ambient_ground: Color,
}

/// Set for each draw.
struct Draw {
    model: mat4x4f,
    /// The inverse transpose of `model`.
    normal_matrix: mat4x4f,
    material_color: vec4f,
    head_forward: vec3f,
    head_up: vec3f,
    head_position: vec3f,
    /// The model's box at rest, in its own space.
    model_low: vec3f,
    model_high: vec3f,
    /// The numbers of the model and of its material, from 1.
    id: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var<uniform> draw: Draw;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    /// The same for all vertices at one position, which keeps the outline closed at hard edges.
    /// 0 on a flat card, which has no outline.
    @location(2) smooth_normal: vec3f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
    //each @location(LOCATION) NAME: TYPE,
}

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    /// For the passes that draw lines.
    @location(4) stroke: vec4f,
    //each @location(LOCATION) NAME: TYPE,
    //slot @location(LOCATION) interpolated_INDEX: vec4f,
}

fn is_orthographic() -> bool {
    return frame.projection[3].w == 1.0;
}

fn host_light(index: i32, position: vec3f) -> Light {
    let light = frame.lights[index];
    let distance = length(light.position - position);
    let direction = select(light.direction, (light.position - position) / max(distance, 1e-18), light.is_lamp > 0.0);
    let spent = select(0.0, distance / max(light.range, 1e-18), light.range > 0.0);
    let fade = saturate(1.0 - spent * spent);
    let in_cone = saturate((dot(direction, light.direction) - light.cone.x) / max(light.cone.y - light.cone.x, 1e-6));
    return Light(direction, 1.0, light.color * fade * fade * select(1.0, in_cone, light.cone.y > 0.0));
}

/// 1 where the key light arrives and 0 in its cast shadow. Read your shadow map here.
fn key_light_visibility(position: vec3f, normal: vec3f) -> f32 {
    return 1.0;
}

/// Filtered and then cut, a shadow's edge is a smooth curve. A few pixels of slope let the look's own threshold
/// anti-alias it, and are too few for the bands between light and shade to show.
fn crisp_shadow(visible: f32) -> f32 {
    let width = clamp(5.0 * length(vec2f(dpdx(visible), dpdy(visible))), 0.01, 0.98);
    return smoothstep(0.0, 1.0, (visible - 0.5) / width + 0.5);
}

fn material_color(in: Varyings) -> vec4f {
    return draw.material_color;
}

/// A blended surface is no more opaque than this.
fn material_alpha(context: Context) -> f32 {
    return 1.0;
}

/// How much of a pixel the material's own alpha leaves.
fn material_coverage(context: Context) -> f32 {
    return 1.0;
}

/// Whether the look or the material cuts this pixel away, in a pass that cannot blend.
fn is_hole(context: Context) -> bool {
    let cutout = look_cutout(context);
    let opacity = min(select(1.0, min(cutout.alpha, material_alpha(context)), BLENDED), material_coverage(context));
    return saturate(cutout.alpha) < cutout.cutoff || opacity < 0.5;
}

/// -1 where the model is mirrored, else 1.
fn handedness() -> f32 {
    let turn = draw.normal_matrix;
    return select(1.0, -1.0, dot(turn[0].xyz, cross(turn[1].xyz, turn[2].xyz)) < 0.0);
}

fn world_tangent(tangent: vec4f) -> vec4f {
    return vec4f(normalize((draw.model * vec4f(tangent.xyz, 0.0)).xyz), tangent.w * handedness());
}

/// The part of the context that needs no mesh.
fn context_at(position: vec3f, pixel: vec2f) -> Context {
    var context: Context;
    context.position = position;
    context.view = normalize(select(frame.camera_position - position, transpose(frame.view)[2].xyz, is_orthographic()));
    context.camera = frame.view;
    context.lens = select(vec2f(0.0, 2.0), vec2f(2.0, 0.0), is_orthographic()) / frame.projection[1].y;
    context.pixel = pixel;
    context.picture_size = frame.picture_size;
    context.seconds = frame.seconds;
    context.ambient_sky = frame.ambient_sky;
    context.ambient_ground = frame.ambient_ground;
    return context;
}

/// With no light at all, the key light is right behind every point, so that whatever reads it is at its darkest.
fn lights_at(position: vec3f, normal: vec3f) -> Lights {
    let key = host_light(0, position);
    let is_lit = frame.light_count > 0;
    let count = select(min(frame.light_count, MAX_LIGHTS), 1, MAX_LIGHTS == 1);
    return Lights(Light(select(-normal, key.direction, is_lit), f32(is_lit), key.color * f32(is_lit)), position, count);
}

fn make_context(in: Varyings, front: bool, pixel: vec2f) -> Context {
    var context = context_at(in.position, pixel);
    context.normal = unit(select(-in.normal, in.normal, front));
    context.smooth_normal = context.normal;
    context.front = f32(front);
    context.head_forward = draw.head_forward;
    context.head_up = draw.head_up;
    context.head_position = draw.head_position;
    context.model_handedness = handedness();
    context.uv = in.uv;
    context.vertex_color = in.color;
    //each context.NAME = in.NAME;
    //slot context.interpolated[INDEX] = in.interpolated_INDEX;
    context.material_color = material_color(in);
    context.model = draw.model;
    context.model_low = draw.model_low;
    context.model_high = draw.model_high;
    context.model_id = (max(draw.id, vec2f(1.0)) - 1.0) % 4095.0 + 1.0;
    context.lights = lights_at(context.position, context.normal);
    return context;
}

fn surface_context(in: Varyings, front: bool) -> Context {
    var context = make_context(in, front, in.clip.xy + frame.tile_offset);
    context.lights.key.visibility *= key_light_visibility(in.position, context.normal);
    return context;
}

fn unshadowed_context(in: Varyings) -> Context {
    return make_context(in, true, in.clip.xy + frame.tile_offset);
}

fn pixel_of(clip: vec4f) -> vec2f {
    return (clip.xy / max(clip.w, 1e-12) * vec2f(0.5, -0.5) + 0.5) * frame.picture_size;
}

fn vertex_context(in: Varyings, smooth_normal: vec3f) -> Context {
    var context = make_context(in, true, pixel_of(in.clip));
    context.smooth_normal = smooth_normal;
    return context;
}

fn world_normal(normal: vec3f) -> vec3f {
    let direction = (draw.normal_matrix * vec4f(normal, 0.0)).xyz;
    return direction / max(length(direction), 1e-18);
}

fn undisplaced(vertex: Vertex) -> Varyings {
    let position = draw.model * vec4f(vertex.position, 1.0);
    var out: Varyings;
    out.clip = frame.projection * (frame.view * position);
    out.position = position.xyz;
    out.normal = world_normal(vertex.normal);
    out.uv = vertex.uv;
    out.color = vertex.color;
    //each out.NAME = vertex.NAME;
    //tangent out.tangent = world_tangent(vertex.tangent);
    return out;
}

fn displaced(vertex: Vertex) -> Varyings {
    return undisplaced(vertex);
}

fn displaced_smooth_normal(vertex: Vertex) -> vec3f {
    return world_normal(vertex.smooth_normal);
}

fn place_vertex(vertex: Vertex) -> Varyings {
    var out = displaced(vertex);
    //slot out.interpolated_INDEX = look_per_vertex_INDEX(vertex_context(out, displaced_smooth_normal(vertex)));
    return out;
}

@vertex
fn surface_vertex_main(vertex: Vertex) -> Varyings {
    return place_vertex(vertex);
}

/// Gives linear colour, premultiplied by alpha.
fn shade_surface(context: Context) -> vec4f {
    let surface = look_surface(context);
    let alpha = select(1.0, saturate(min(surface.alpha, material_alpha(context))), BLENDED);
    if saturate(surface.alpha) < surface.cutoff {
        discard;
    }
    return vec4f(max(surface.color + surface.emission, vec3f(0.0)) * alpha, alpha);
}

@fragment
fn surface_fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade_surface(surface_context(in, front));
}
