// Draws a surface that has holes, or that its look moves, into the shadow map. The look still sees the scene's camera,
// so that what depends on that is the same in the shadow.

@group(3) @binding(0) var<uniform> to_light_clip: mat4x4f;

@vertex
fn shadow_vertex_main(vertex: Vertex) -> Varyings {
    var out = place_vertex(vertex);
    out.stroke = out.clip;
    out.clip = to_light_clip * vec4f(out.position, 1.0);
    return out;
}

@fragment
fn shadow_fragment_main(in: Varyings) {
    if is_hole(make_context(in, true, pixel_of(in.stroke))) {
        discard;
    }
}
