//! @title Depth lines
//! @keywords silhouette, contour, edge detect, post process outline, malt

alias DepthTest = i32;
const DEPTH_PLANE: DepthTest = 0;
const DEPTH_RATIO: DepthTest = 1;

/// 1 on the nearer side of a step in depth. Wire it to Wide outline for any width.
/// @in test = plane  Plane measures from the surface's own plane, so a sloping floor has no lines. Ratio compares the depths alone.
/// @in threshold = 1 in 0..20  In pixels from the plane, or in percent of the depth. The test by ratio marks both sides.
/// @in spacing = 0 in 0..16  How far off the neighbours are, in pixels of a picture 1080 high. 0 is the next real pixel.
/// @in at = context.screen_position
/// @in context = context
fn node_depth_lines(test: DepthTest, threshold: f32, spacing: f32, at: vec2f, context: Context) -> f32 {
    let here = host_geometry(within_reach(at, context));
    var is_line = false;
    for (var index = 0; index < 4; index++) {
        let there = host_geometry(neighbour(at, index, spacing, context));
        let off_plane = abs(dot(here.face_normal, there.position - here.position)) / pixel_size_at(there.depth, context);
        let is_step = here.depth <= there.depth && here.id.x > 0.0 && (off_plane > threshold || there.id.x == 0.0);
        is_line |= select(is_step, 100.0 * abs(there.depth - here.depth) > threshold * abs(here.depth), test == DEPTH_RATIO);
    }
    return f32(is_line);
}
