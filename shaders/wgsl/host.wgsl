// The passes around a look, for the viewport and for the WGSL export alike. The compiler adds the
// `look_` functions, `BLENDED`, and the bindings of group 2.
//
// It repeats each `//each` line for every further attribute that the look reads, and keeps a `//tangent`
// line if that is one of them.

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
    lights: array<FrameLight, MAX_LIGHTS>,
}

/// Set for each draw.
struct Draw {
    model: mat4x4f,
    /// The inverse transpose of `model`.
    normal_matrix: mat4x4f,
    material_color: vec4f,
    head_forward: vec3f,
    head_up: vec3f,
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
    /// Above 0 where the outline pass draws.
    @location(4) has_line: f32,
    //each @location(LOCATION) NAME: TYPE,
}

fn is_orthographic() -> bool {
    return frame.projection[3].w == 1.0;
}

fn frame_light(index: i32, position: vec3f) -> Light {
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

fn material_color(in: Varyings) -> vec4f {
    return draw.material_color;
}

/// A blended surface is no more opaque than this.
fn material_alpha(context: Context) -> f32 {
    return 1.0;
}

fn world_tangent(tangent: vec4f) -> vec4f {
    let model = mat3x3f(draw.model[0].xyz, draw.model[1].xyz, draw.model[2].xyz);
    return vec4f(normalize(model * tangent.xyz), tangent.w * sign(determinant(model)));
}

fn make_context(in: Varyings, normal: vec3f, pixel: vec2f, visibility: f32) -> Context {
    let camera = transpose(frame.view);
    var context: Context;
    context.position = in.position;
    context.normal = normal;
    context.view = normalize(select(frame.camera_position - in.position, camera[2].xyz, is_orthographic()));
    context.head_forward = draw.head_forward;
    context.head_up = draw.head_up;
    context.uv = in.uv;
    context.vertex_color = in.color;
    //each context.NAME = in.NAME;
    context.material_color = material_color(in);
    context.pixel = pixel;
    context.picture_size = frame.picture_size;
    context.seconds = frame.seconds;
    context.lights.count = min(frame.light_count, MAX_LIGHTS);
    for (var index = 0; index < context.lights.count; index++) {
        context.lights.list[index] = frame_light(index, in.position);
    }
    context.lights.list[0].visibility = visibility;
    return context;
}

fn surface_context(in: Varyings, front: bool) -> Context {
    let normal = unit(select(-in.normal, in.normal, front));
    return make_context(in, normal, in.clip.xy + frame.tile_offset, key_light_visibility(in.position, normal));
}

fn unshadowed_context(in: Varyings) -> Context {
    return make_context(in, unit(in.normal), in.clip.xy + frame.tile_offset, 1.0);
}

fn world_normal(normal: vec3f) -> vec3f {
    return normalize((draw.normal_matrix * vec4f(normal, 0.0)).xyz);
}

fn place_vertex(vertex: Vertex) -> Varyings {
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

/// Pushes the model outwards. Only its back faces are drawn, so they show as a line around it.
@vertex
fn outline_vertex_main(vertex: Vertex) -> Varyings {
    var out = place_vertex(vertex);
    let pixel = (out.clip.xy / max(out.clip.w, 1e-12) * vec2f(0.5, -0.5) + 0.5) * frame.picture_size;
    let hull = look_hull(make_context(out, out.normal, pixel, 1.0));
    let width = max(hull.width, 0.0) * max(hull.mask, 0.0);
    let world_width = select(0.0, width, hull.units == UNITS_WORLD);
    let pixel_width = (width - world_width) * frame.picture_size.y / 1080.0;

    let is_card = all(vertex.smooth_normal == vec3f(0.0));
    let outwards = world_normal(select(vertex.smooth_normal, vertex.normal, is_card));
    let seen = (frame.view * vec4f(out.position + world_width * outwards, 1.0)).xyz;
    // Along the view ray, so that the offset hides inner lines and leaves the silhouette alone.
    let away = select(seen / max(-seen.z, 1e-12), vec3f(0.0, 0.0, -1.0), is_orthographic());
    // A hull that barely comes through the surface beside a crease would show as a broken hairline.
    let pixel_size = 2.0 * out.clip.w / (frame.projection[1].y * frame.picture_size.y);
    let clip = frame.projection * vec4f(seen + (hull.depth_offset + pixel_width * pixel_size) * away, 1.0);

    let facing = (frame.view * vec4f(outwards, 0.0)).xyz;
    let on_screen = unit(vec3f(facing.xy, 0.0)).xy;
    let thins = hull.thin_beyond > 0.0 && !is_orthographic();
    let reach = select(clip.w, min(clip.w, hull.thin_beyond), thins);
    // However large the offset, the hull stays this side of the far plane.
    let depth = min(clip.z, 0.999999 * clip.w);
    out.clip = vec4f(clip.xy + on_screen * 2.0 * pixel_width / frame.picture_size * reach, depth, clip.w);
    // Where the surface faces the camera, neighbours are pushed in opposite directions, and the
    // triangles that this turns over would show as specks.
    out.has_line = select(0.0, 0.9 - facing.z, width > 0.0 && !is_card);
    return out;
}

fn shade_outline(context: Context, has_line: f32) -> vec4f {
    let cutout = look_cutout(context);
    let ink = look_ink(context);
    if saturate(cutout.alpha) < cutout.cutoff || has_line <= 0.0 {
        discard;
    }
    return vec4f(max(ink.color, vec3f(0.0)), 1.0);
}

@fragment
fn outline_fragment_main(in: Varyings) -> @location(0) vec4f {
    return shade_outline(unshadowed_context(in), in.has_line);
}
