//! @title Per vertex
//! @keywords gouraud, vertex interpolator, varying, custom interpolator, vertex lighting

alias T = f32;

/// Works out all that is wired in at each vertex, and blends the results across the triangles. Cast shadows do not
/// reach a vertex.
/// @in value = 0
/// @in context = context
fn node_per_vertex(value: T, context: Context) -> T {
    return read_per_vertex(value, context);
}
