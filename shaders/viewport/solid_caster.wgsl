// Draws a surface without holes into the shadow map, whatever its look. It reads the start of `Frame` and `Draw`.

struct Frame {
    view: mat4x4f,
    projection: mat4x4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var<uniform> model: mat4x4f;

@vertex
fn surface_vertex_main(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return frame.projection * (frame.view * (model * vec4f(position, 1.0)));
}
