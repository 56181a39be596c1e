// The benchmark's looks as one would write them by hand, for the bindings of an exported module.

struct Lamp {
    direction: vec3f,
    is_lamp: f32,
    color: vec3f,
    range: f32,
    position: vec3f,
    cone: vec2f,
}

struct Frame {
    view: mat4x4f,
    projection: mat4x4f,
    eye: vec4f,
    size: vec2f,
    tile: vec2f,
    count: i32,
    lights: array<Lamp, 8>,
}

struct Draw {
    model: mat4x4f,
    normals: mat4x4f,
}

struct Passed {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

struct Stroke {
    @builtin(position) clip: vec4f,
    @location(0) shown: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var<uniform> draw: Draw;

fn towards(index: i32, position: vec3f) -> vec3f {
    return select(frame.lights[index].direction, normalize(frame.lights[index].position - position), frame.lights[index].is_lamp > 0.0);
}

fn key_light(normal: vec3f, position: vec3f) -> f32 {
    return dot(normal, towards(0, position));
}

fn all_lights(normal: vec3f, position: vec3f) -> f32 {
    var sum = 0.0;
    for (var index = 0; index < frame.count; index++) {
        let lamp = frame.lights[index];
        let direction = towards(index, position);
        let spent = select(0.0, distance(lamp.position, position) / lamp.range, lamp.range > 0.0);
        let fade = saturate(1.0 - spent * spent);
        let cone = select(1.0, saturate((dot(direction, lamp.direction) - lamp.cone.x) / (lamp.cone.y - lamp.cone.x)), lamp.cone.y > 0.0);
        sum += saturate(dot(normal, direction)) * fade * fade * cone * max(lamp.color.r, max(lamp.color.g, lamp.color.b));
    }
    return saturate(sum);
}

fn two_bands(light: f32) -> vec3f {
    let split = saturate((light - 0.2) / max(length(vec2f(dpdx(light), dpdy(light))), 1e-6) + 0.5);
    return mix(vec3f(0.04, 0.05, 0.15), vec3f(1.0, 0.7, 0.4), split);
}

@vertex
fn surface_vertex_main(@location(0) position: vec3f, @location(1) normal: vec3f) -> Passed {
    let world = draw.model * vec4f(position, 1.0);
    return Passed(frame.projection * (frame.view * world), world.xyz, normalize((draw.normals * vec4f(normal, 0.0)).xyz));
}

@fragment
fn surface_fragment_main(in: Passed) -> @location(0) vec4f {
    // STATEMENTS
    return vec4f(color, 1.0);
}

@vertex
fn outline_vertex_main(@location(0) position: vec3f, @location(2) smooth_normal: vec3f) -> Stroke {
    let seen = (frame.view * (draw.model * vec4f(position, 1.0))).xyz;
    let pixels = 4.0 * frame.size.y / 1080.0;
    let clip = frame.projection * vec4f(seen * (1.0 + 2.0 * pixels / (frame.projection[1].y * frame.size.y)), 1.0);
    let facing = normalize((frame.view * (draw.normals * vec4f(smooth_normal, 0.0))).xyz);
    return Stroke(vec4f(clip.xy + normalize(facing.xy) * 2.0 * pixels / frame.size * clip.w, clip.zw), 0.9 - facing.z);
}

@fragment
fn outline_fragment_main(in: Stroke) -> @location(0) vec4f {
    if in.shown <= 0.0 {
        discard;
    }
    return vec4f(0.01, 0.01, 0.01, 1.0);
}
