//! @title Vertex colour
//! @keywords color, paint, attribute

/// The colour that is painted on the vertices, exactly as stored. White if there is none.
/// @in context = context
fn node_vertex_color(context: Context) -> ColorAndAlpha {
    return split_alpha(context.vertex_color);
}
