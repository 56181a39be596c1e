//! @title Screen
//! @keywords output, post process, fullscreen, compositor, screen effects
//! @output screen

/// Draws the whole picture again, once the scene is drawn. Lines and glow also show on a transparent background.
/// @in color = context.scene_color
/// @in alpha = context.scene_alpha
/// @in lines = 0 in 0..1  Where the line colour covers the picture.
/// @in line_color = #1c1424
/// @in glow = #000000  Added over all that.
fn node_screen(color: Color, alpha: f32, lines: f32, line_color: Color, glow: Color) {}
