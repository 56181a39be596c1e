//! @title Voronoi
//! @keywords cells, worley, cellular, caustics, cracks, scales

struct Voronoi {
    /// The distance to the nearest point, in cells.
    out: f32,
    /// 0 on the borders between cells.
    border: f32,
    /// Three random numbers for each cell.
    cell: vec3f,
}

/// Cells around scattered points. Unwired, they stick to the model and suit any size of it.
/// @in scale = 8 in 0.1..64  How many cells fit along the model.
/// @in randomness = 1 in 0..1
/// @in offset = 0,0,0  Wire in the time to move it.
/// @in at = context.box_position
fn node_voronoi(scale: f32, randomness: f32, offset: vec3f, at: vec3f) -> Voronoi {
    let point = at * scale + offset;
    var nearest = vec2f(9.0);
    var own = vec3f(0.0);
    for (var index = 0; index < 27; index++) {
        let cell = floor(point) + vec3f(f32(index % 3 - 1), f32(index / 3 % 3 - 1), f32(index / 9 - 1));
        let random = cell_random(cell);
        let away = distance(point, cell + mix(vec3f(0.5), random, saturate(randomness)));
        own = select(own, random, away < nearest.x);
        nearest = vec2f(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    return Voronoi(nearest.x, nearest.y - nearest.x, own);
}
