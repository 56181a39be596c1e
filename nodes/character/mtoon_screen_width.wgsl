//! @title MToon screen width
//! @keywords vrm, vroid, outline width, screen coordinates

struct MtoonScreenWidth {
    /// In pixels of a picture 1080 high.
    out: f32,
    /// The distance at which the picture is 2 m high.
    thin_beyond: f32,
}

/// The width of an MToon outline in screen coordinates, as UniVRM draws it: thinner where the surface faces the
/// camera, and from afar. Wire both results to Outline hull.
/// @in width = 0.003 in 0..0.02  A share of the picture's height.
/// @in normal = context.normal
/// @in context = context
fn node_mtoon_screen_width(width: f32, normal: vec3f, context: Context) -> MtoonScreenWidth {
    let facing = to_camera(normal, context).z;
    let thin_beyond = select(0.0, 2.0 / max(context.lens.y, 1e-12), context.lens.y > 0.0);
    return MtoonScreenWidth(1080.0 * width * saturate(1.0 - facing * facing), thin_beyond);
}
