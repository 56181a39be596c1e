//! @title Normal lines
//! @keywords crease, hard edges, inner lines, edge detect

/// 1 on the nearer side of a crease.
/// @in angle = 60 in 1..180  In degrees. A gentler crease has no line.
/// @in spacing = 0 in 0..16  How far off the neighbours are, in pixels of a picture 1080 high. 0 is the next real pixel.
/// @in at = context.screen_position
/// @in context = context
fn node_normal_lines(angle: f32, spacing: f32, at: vec2f, context: Context) -> f32 {
    let here = host_geometry(within_reach(at, context));
    var is_line = false;
    for (var index = 0; index < 4; index++) {
        let there = host_geometry(neighbour(at, index, spacing, context));
        is_line |= here.depth <= there.depth && there.id.x > 0.0 && dot(here.normal, there.normal) < cos(radians(angle));
    }
    return f32(is_line);
}
