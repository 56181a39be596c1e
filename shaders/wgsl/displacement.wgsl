// For a look that moves its vertices.

fn displaced(vertex: Vertex) -> Varyings {
    var out = undisplaced(vertex);
    let moved = look_displacement(vertex_context(out, world_normal(vertex.smooth_normal)));
    out.position += moved.offset;
    out.normal = unit(moved.normal);
    out.clip = frame.projection * (frame.view * vec4f(out.position, 1.0));
    return out;
}

/// The look turns it as it does the shading normal, so the outline keeps its width and stays closed.
fn displaced_smooth_normal(vertex: Vertex) -> vec3f {
    var rest = undisplaced(vertex);
    rest.normal = world_normal(vertex.smooth_normal);
    return unit(look_displacement(vertex_context(rest, rest.normal)).normal) * length(rest.normal);
}
