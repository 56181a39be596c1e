// Draws a surface without holes into the shadow map, whatever its look. It reads the start of `Draw`.

@group(1) @binding(0) var<uniform> model: mat4x4f;
@group(3) @binding(0) var<uniform> to_light_clip: mat4x4f;

@vertex
fn shadow_vertex_main(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return to_light_clip * (model * vec4f(position, 1.0));
}
