//! @title Normal
//! @keywords world normal, geometry

/// The unit normal in world space. On the back of a double-sided face it is turned round.
/// @in context = context
fn node_normal(context: Context) -> vec3f {
    return context.normal;
}
