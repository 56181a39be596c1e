// For screen effects that read the geometry buffer.

fn seen_context(pixel: vec2f) -> Context {
    let seen = host_geometry(pixel);
    var context = context_at(seen.position, pixel);
    context.normal = seen.normal;
    return context;
}

fn points_across() -> i32 {
    return i32(max(frame.geometry_scale, 1.0));
}
