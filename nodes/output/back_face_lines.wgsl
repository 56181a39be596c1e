//! @title Back-face lines
//! @keywords output, line, ink, wireframe, contour, nehe
//! @output lines

/// Draws the edges of the triangles that face away. The surface hides the inner half of each, which leaves a line
/// of even width around the model.
/// @in color = #000000
/// @in alpha = 1 in 0..1  Below 1, the line is blended.
/// @in width = 3 in 0..20  In pixels of a picture 1080 high, of which half shows. It is worked out per vertex.
/// @in antialias = true  Blends the line's edges.
fn node_back_face_lines(color: Color, alpha: f32, width: f32, antialias: bool) {}
