//! @title Wide outline
//! @keywords jump flood, jfa, dilate, thicken, selection outline, sticker, stroke

struct WideOutline {
    /// 1 on the mask and within the width of it.
    out: f32,
    /// To the mask, in pixels of a picture 1080 high. It is only known within the width.
    distance: f32,
    /// The screen position of the nearest point of the mask, to take a line's colour from.
    nearest: vec2f,
}

/// Widens a mask or detected lines to any width, with round corners, by jump flooding.
/// @in mask = context.scene_mask  Marked from 0.5 up.
/// @in width = 4 in 0..64  On each side, in pixels of a picture 1080 high. It takes no wire.
/// @in weight = 1 in 0..1  The share of the width at each marked pixel. Where lines meet, the widest wins.
/// @in behind_nearer = true  Hides it behind other models that are nearer than what it surrounds.
/// @in context = context
fn node_wide_outline(mask: f32, width: f32, weight: f32, behind_nearer: bool, context: Context) -> WideOutline {
    let pixel = floor(context.pixel) + 0.5;
    let seed = read_flood(mask, pixel);
    let away = distance(seed.xy, pixel);
    let here = host_geometry(context.pixel);
    let origin = host_geometry(seed.xy);
    let is_hidden = behind_nearer && origin.id.x > 0.0 && here.id.x != origin.id.x && here.depth < origin.depth;
    let cover = select(saturate(seed.z + 0.5 - away) * seed.w, 0.0, is_hidden);
    return WideOutline(cover, select(1e6, away / pixel_scale(context), seed.w > 0.0), select(pixel, seed.xy, seed.w > 0.0) / pixel_scale(context));
}
