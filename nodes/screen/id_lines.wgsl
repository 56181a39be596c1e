//! @title Id lines
//! @keywords material borders, object outline, section lines, edge detect

/// 1 on the nearer side of a border between models, materials or painted ids.
/// @in models = true  Also against the background.
/// @in materials = true
/// @in painted = true  From the Painted id node of each material's look.
/// @in spacing = 0 in 0..16  How far off the neighbours are, in pixels of a picture 1080 high. 0 is the next real pixel.
/// @in at = context.screen_position
/// @in context = context
fn node_id_lines(models: bool, materials: bool, painted: bool, spacing: f32, at: vec2f, context: Context) -> f32 {
    let here = host_geometry(within_reach(at, context));
    var is_line = false;
    for (var index = 0; index < 4; index++) {
        let there = host_geometry(neighbour(at, index, spacing, context));
        let differs = there.id != here.id;
        let is_border = select((differs.y && materials) || (differs.z && painted), models, differs.x);
        is_line |= here.depth <= there.depth && is_border;
    }
    return f32(is_line);
}
