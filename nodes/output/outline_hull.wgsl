//! @title Outline hull
//! @keywords output, line, ink, contour, inverted hull, envelope
//! @output outline

/// Draws a line around the model, from its back faces pushed outwards. Every pin but colour and alpha is worked out per
/// vertex.
/// @in color = #1c1424
/// @in alpha = 1 in 0..1  Below 1, the line is blended.
/// @in width = 4 in 0..20  In pixels of a picture 1080 high, at any zoom. In world units it thins with distance.
/// @in units = pixels
/// @in mask = 1 in 0..1  Multiplies the width: wire a texture or a vertex colour to vary the line.
/// @in depth_offset = 0 in 0..0.5  Moves the line away from the camera, in world units, to hide inner lines.
/// @in thin_beyond = 0 in 0..20  The distance from which a line in pixels thins like the model. 0 is never.
/// @in direction = context.smooth_normal  The way that each vertex is pushed. Where it is 0 there is no line.
/// @in offset = 0,0,0  Moves the line's vertices and not the model's, in world units.
fn node_outline_hull(
    color: Color,
    alpha: f32,
    width: f32,
    units: Units,
    mask: f32,
    depth_offset: f32,
    thin_beyond: f32,
    direction: vec3f,
    offset: vec3f,
) {}
