//! @title Displacement
//! @keywords output, vertex offset, vertex position, world position offset, deform
//! @output displacement

/// Moves the vertices, in every pass: the outline and the shadow follow.
/// @in offset = 0,0,0  In world units.
/// @in normal = context.normal  The normal after the move.
fn node_displacement(offset: vec3f, normal: vec3f) {}
