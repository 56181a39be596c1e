//! @title Surface
//! @keywords output, master, unlit, material
//! @output surface

/// Draws the model in this colour, with no further lighting or tone mapping.
/// @in color = #9a9fb5
/// @in alpha = 1 in 0..1  Compared with the cutoff. It also fades the surface, unless the look's blend is Opaque.
/// @in cutoff = 0 in 0..1  Where alpha is below this, nothing is drawn, in any pass.
/// @in emission = #000000  Added to the colour.
fn node_surface(color: Color, alpha: f32, cutoff: f32, emission: Color) {}
