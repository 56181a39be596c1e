//! @title With normal
//! @keywords override normal, replace normal, apply normal map

alias T = f32;

/// Works out all that is wired in with another normal, so that every unwired Normal pin there takes it.
/// @in shading = context.half_lambert
/// @in normal = context.normal
/// @in context = context
fn node_with_normal(shading: T, normal: vec3f, context: Context) -> T {
    var bent = context;
    bent.normal = unit(normal);
    return read_graph(shading, bent);
}
