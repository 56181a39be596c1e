//! @title Near fade
//! @keywords camera fade, dither fade, proximity, distance fade, see through

struct NearFade {
    /// For a blended surface's alpha.
    out: f32,
    /// 0 or 1 in a fine pattern, for an opaque surface's alpha with a cutoff of 0.5.
    dithered: f32,
}

/// Fades a surface out as the camera comes close, so that it never blocks the view.
/// @in gone = 0.2 in 0..5  The depth up to which nothing shows, in world units.
/// @in whole = 0.6 in 0..5  The depth from which all does.
/// @in depth = context.depth
/// @in context = context
fn node_near_fade(gone: f32, whole: f32, depth: f32, context: Context) -> NearFade {
    let amount = even_step(gone, whole, depth);
    return NearFade(amount, step(bayer(context.pixel), amount));
}
