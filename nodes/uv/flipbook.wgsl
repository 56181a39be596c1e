//! @title Flipbook
//! @keywords sprite sheet, atlas, frames, expression, sub uv

/// The coordinates of one cell of a sheet, counted along the rows from the top left.
/// @in frame = 0 in 0..63  It wraps round. Wire in the time to play the sheet.
/// @in cells = 4,4  Columns and rows.
/// @in uv = context.uv
fn node_flipbook(frame: f32, cells: vec2f, uv: vec2f) -> vec2f {
    let grid = max(round(cells), vec2f(1.0));
    let index = floor(frame + 1e-4);
    let row = floor((index + 0.5) / grid.x);
    return (uv + vec2f(index - row * grid.x, row - grid.y * floor((row + 0.5) / grid.y))) / grid;
}
