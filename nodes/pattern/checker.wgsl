//! @title Checker
//! @keywords chessboard, grid, squares, uv test

/// Squares of 0 and 1, anti-aliased.
/// @in size = 64 in 2..540  In pixels of a picture 1080 high.
/// @in at = context.screen_position
fn node_checker(size: f32, at: vec2f) -> f32 {
    let columns = strokes(at + 0.5 * size, 0.0, 2.0 * size, size);
    let rows = strokes(at + 0.5 * size, 0.25 * TAU, 2.0 * size, size);
    return columns + rows - 2.0 * columns * rows;
}
