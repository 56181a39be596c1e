// For an engine without a geometry buffer, when nodes that read it are left out. They see only background.

fn host_geometry(pixel: vec2f) -> Geometry {
    return Geometry(vec3f(0.0), FAR, vec3f(0.0, 0.0, 1.0), vec3f(0.0, 0.0, 1.0), vec3f(0.0));
}
