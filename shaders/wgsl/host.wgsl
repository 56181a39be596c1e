// The passes around a look, for the viewport and for the WGSL export alike. The compiler adds the
// `look_` functions, `BLENDED`, and the bindings of group 2.

struct FrameLight {
    /// Unit length, towards the light.
    direction: vec3f,
    color: Color,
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
    @location(2) smooth_normal: vec3f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
}

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    /// Above 0 where the outline pass draws.
    @location(4) has_line: f32,
}

fn is_orthographic() -> bool {
    return frame.projection[3].w == 1.0;
}

fn frame_light(index: i32) -> Light {
    return Light(frame.lights[index].direction, 1.0, frame.lights[index].color);
}

fn make_context(in: Varyings, normal: vec3f, pixel: vec2f) -> Context {
    let camera = transpose(frame.view);
    var context: Context;
    context.position = in.position;
    context.normal = unit(normal);
    context.view = normalize(select(frame.camera_position - in.position, camera[2].xyz, is_orthographic()));
    context.head_forward = draw.head_forward;
    context.head_up = draw.head_up;
    context.uv = in.uv;
    context.vertex_color = in.color;
    context.material_color = draw.material_color;
    context.pixel = pixel;
    context.picture_size = frame.picture_size;
    context.seconds = frame.seconds;
    context.lights.count = min(frame.light_count, MAX_LIGHTS);
    context.lights.list = array(
        frame_light(0), frame_light(1), frame_light(2), frame_light(3),
        frame_light(4), frame_light(5), frame_light(6), frame_light(7),
    );
    return context;
}

fn world_normal(normal: vec3f) -> vec3f {
    return normalize((draw.normal_matrix * vec4f(normal, 0.0)).xyz);
}

fn place_vertex(vertex: Vertex) -> Varyings {
    let position = draw.model * vec4f(vertex.position, 1.0);
    let clip = frame.projection * (frame.view * position);
    return Varyings(clip, position.xyz, world_normal(vertex.normal), vertex.uv, vertex.color, 0.0);
}

@vertex
fn surface_vertex_main(vertex: Vertex) -> Varyings {
    return place_vertex(vertex);
}

/// Gives linear colour, premultiplied by alpha.
@fragment
fn surface_fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let normal = select(-in.normal, in.normal, front);
    let surface = look_surface(make_context(in, normal, in.clip.xy + frame.tile_offset));
    if saturate(surface.alpha) < surface.cutoff {
        discard;
    }
    let alpha = select(1.0, saturate(surface.alpha), BLENDED);
    return vec4f(max(surface.color + surface.emission, vec3f(0.0)) * alpha, alpha);
}

/// Pushes the model outwards. Only its back faces are drawn, so they show as a line around it.
@vertex
fn outline_vertex_main(vertex: Vertex) -> Varyings {
    var out = place_vertex(vertex);
    let pixel = (out.clip.xy / max(out.clip.w, 1e-12) * vec2f(0.5, -0.5) + 0.5) * frame.picture_size;
    let hull = look_hull(make_context(out, out.normal, pixel));
    let width = max(hull.width, 0.0) * max(hull.mask, 0.0);
    let world_width = select(0.0, width, hull.units == UNITS_WORLD);
    let pixel_width = (width - world_width) * frame.picture_size.y / 1080.0;

    let outwards = world_normal(vertex.smooth_normal);
    let seen = (frame.view * vec4f(out.position + world_width * outwards, 1.0)).xyz;
    // Along the view ray, so that the offset hides inner lines and leaves the silhouette alone.
    let away = select(seen / max(-seen.z, 1e-12), vec3f(0.0, 0.0, -1.0), is_orthographic());
    let clip = frame.projection * vec4f(seen + hull.depth_offset * away, 1.0);

    let facing = (frame.view * vec4f(outwards, 0.0)).xyz;
    let on_screen = unit(vec3f(facing.xy, 0.0)).xy;
    let thins = hull.thin_beyond > 0.0 && !is_orthographic();
    let reach = select(clip.w, min(clip.w, hull.thin_beyond), thins);
    // However large the offset, the hull stays this side of the far plane.
    let depth = min(clip.z, 0.999999 * clip.w);
    out.clip = vec4f(clip.xy + on_screen * 2.0 * pixel_width / frame.picture_size * reach, depth, clip.w);
    // Where the surface faces the camera, neighbours are pushed in opposite directions, and the
    // triangles that this turns over would show as specks.
    out.has_line = select(0.0, 0.9 - facing.z, width > 0.0);
    return out;
}

@fragment
fn outline_fragment_main(in: Varyings) -> @location(0) vec4f {
    let context = make_context(in, in.normal, in.clip.xy + frame.tile_offset);
    let cutout = look_cutout(context);
    let ink = look_ink(context);
    if saturate(cutout.alpha) < cutout.cutoff || in.has_line <= 0.0 {
        discard;
    }
    return vec4f(max(ink.color, vec3f(0.0)), 1.0);
}
