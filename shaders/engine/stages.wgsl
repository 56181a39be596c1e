// What an engine's own shader calls. These replace the entry points of `../wgsl/`, and take what those find in
// bindings. The exporter passes `frame`, `draw` and `screen_step` on to the functions that read them, and turns each
// `discard` into a result whose alpha is below 0, since only an engine's own functions can discard.

struct Frame {
    view: mat4x4f,
    /// To clip space with y up, and depth as the engine has it.
    projection: mat4x4f,
    camera_position: vec3f,
    seconds: f32,
    picture_size: vec2f,
    tile_offset: vec2f,
    light_count: i32,
    /// As `supplied_light` gives the others.
    key_light: mat4x4f,
    ambient_sky: Color,
    geometry_scale: f32,
    ambient_ground: Color,
}

/// Lamps fade as in glTF, which the engines follow.
fn host_light(index: i32, position: vec3f) -> Light {
    var light = supplied_light(index);
    if index == 0 {
        light = frame.key_light;
    }
    let is_lamp = light[0].w > 0.0;
    let away = length(light[2].xyz - position);
    let direction = select(light[0].xyz, (light[2].xyz - position) / max(away, 1e-18), is_lamp);
    let spent = select(0.0, away / max(light[1].w, 1e-18), light[1].w > 0.0);
    let window = saturate(1.0 - spent * spent * spent * spent);
    let fade = select(1.0, window * window * pow(max(away, 0.1), -light[2].w), is_lamp);
    let in_cone = saturate((dot(direction, light[0].xyz) - light[3].x) / max(light[3].y - light[3].x, 1e-6));
    return Light(direction, 1.0, light[1].rgb * fade * select(1.0, in_cone, light[3].y > 0.0));
}

fn make_frame(
    view: mat4x4f,
    projection: mat4x4f,
    picture_size: vec2f,
    seconds: f32,
    light_count: i32,
    key_light: mat4x4f,
    sky: Color,
    ground: Color,
) -> Frame {
    let eye = -vec3f(dot(view[0].xyz, view[3].xyz), dot(view[1].xyz, view[3].xyz), dot(view[2].xyz, view[3].xyz));
    return Frame(view, projection, eye, seconds, picture_size, vec2f(0.0), light_count, key_light, sky, 1.0, ground);
}

/// With no `head_forward`, the head is the model's middle. With no box, the model is 2 across.
fn make_draw(
    model: mat4x4f,
    color: vec4f,
    head_forward: vec3f,
    head_up: vec3f,
    head_position: vec3f,
    low: vec3f,
    high: vec3f,
    id: vec2f,
) -> Draw {
    let size = max(length(model[0].xyz), 1e-18);
    let x = model[0].xyz / size;
    let y = model[1].xyz / size;
    let z = model[2].xyz / size;
    let side = select(1.0, -1.0, dot(x, cross(y, z)) < 0.0);
    let has_head = dot(head_forward, head_forward) > 0.0;
    let room = select(1.0, 0.0, distance(low, high) > 0.0);
    return Draw(
        model,
        mat4x4f(vec4f(cross(y, z) * side, 0.0), vec4f(cross(z, x) * side, 0.0), vec4f(cross(x, y) * side, 0.0), vec4f(0.0, 0.0, 0.0, 1.0)),
        color,
        unit(select(z, head_forward, has_head)),
        unit(select(y, head_up, has_head)),
        select((model * vec4f(0.5 * (low + high), 1.0)).xyz, head_position, has_head),
        low - room,
        high + room,
        id,
    );
}

/// `outline` is the smoothed normal in tangent space, less 0, 0, 1. So it follows the engine's skinning, and a mesh
/// without it is outlined along its normals.
fn make_vertex(
    position: vec3f,
    normal: vec3f,
    outline_tangent: vec4f,
    outline: vec3f,
    uv: vec2f,
    color: vec4f,
    //each NAME: TYPE,
) -> Vertex {
    var vertex: Vertex;
    vertex.position = position;
    vertex.normal = normal;
    vertex.smooth_normal = unit(tangent_frame(outline_tangent, unit(normal)) * (outline + vec3f(0.0, 0.0, 1.0)));
    vertex.uv = uv;
    vertex.color = color;
    //each vertex.NAME = NAME;
    return vertex;
}

/// `pixel` is from the render target's top left.
fn make_varyings(
    pixel: vec2f,
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    stroke: vec4f,
    //each NAME: TYPE,
    //slot interpolated_INDEX: vec4f,
) -> Varyings {
    var out: Varyings;
    out.clip = vec4f(pixel, 0.0, 1.0);
    out.position = position;
    out.normal = normal;
    out.uv = uv;
    out.color = color;
    out.stroke = stroke;
    //each out.NAME = NAME;
    //slot out.interpolated_INDEX = interpolated_INDEX;
    return out;
}

/// Where to read a shadow map of back faces, so that a body is not in its own shadow. `texel` is in world units.
fn shadow_lookup(frame: Frame, draw: Draw, in: Varyings, front: bool, texel: f32) -> vec3f {
    let normal = unit(select(-in.normal, in.normal, front));
    let light = host_light(0, in.position).direction;
    let radius = 0.5 * length((draw.model * vec4f(draw.model_high - draw.model_low, 0.0)).xyz);
    let turned_away = 1.0 - smoothstep(0.05, 0.25, dot(normal, light));
    return in.position + 2.0 * texel * light + turned_away * (0.03 * radius * light - 2.5 * texel * normal);
}

fn stage_place(frame: Frame, draw: Draw, vertex: Vertex) -> Varyings {
    return place_vertex(vertex);
}

/// `shadow` is what the engine's shadow map says of the key light.
fn stage_surface(frame: Frame, draw: Draw, in: Varyings, front: bool, shadow: f32) -> vec4f {
    var context = make_context(in, front, in.clip.xy + frame.tile_offset);
    context.lights.key.visibility *= crisp_shadow(shadow);
    return unless_cut(shade_surface(context), context);
}

fn unless_cut(color: vec4f, context: Context) -> vec4f {
    return select(color, vec4f(-1.0), material_coverage(context) < 0.5);
}

fn stage_is_hole(frame: Frame, draw: Draw, in: Varyings) -> bool {
    return is_hole(unshadowed_context(in));
}

fn stage_place_outline(frame: Frame, draw: Draw, vertex: Vertex) -> Varyings {
    return outline_vertex_main(vertex);
}

fn stage_outline(frame: Frame, draw: Draw, in: Varyings) -> vec4f {
    let context = unshadowed_context(in);
    return unless_cut(shade_outline(context, in.stroke.x), context);
}

/// All zeros for a hole.
fn stage_geometry(frame: Frame, draw: Draw, in: Varyings, front: bool) -> vec4u {
    return geometry_fragment_main(in, front);
}
