//! @title Two shades
//! @keywords unity toon shader, uts, first shade, second shade, deep shadow, feather

struct TwoShades {
    out: Color,
    /// 1 where the base colour shows.
    lit: f32,
}

/// A base colour, a shade, and a deep shade within that. Each feather lies wholly on the dark side of its step, and
/// a cast shadow gives the first shade.
/// @in base = #ffe3c2
/// @in shade = #d9939f
/// @in deep_shade = #7d5a96
/// @in shade_step = 0.55 in 0..1
/// @in shade_feather = 0 in 0..0.5
/// @in deep_step = 0.3 in 0..1
/// @in deep_feather = 0 in 0..0.5
/// @in value = context.half_lambert
/// @in shadow = context.shadow
fn node_two_shades(
    base: Color,
    shade: Color,
    deep_shade: Color,
    shade_step: f32,
    shade_feather: f32,
    deep_step: f32,
    deep_feather: f32,
    value: f32,
    shadow: f32,
) -> TwoShades {
    let lit = clean_step(value * (0.5 + 0.5 * shadow), shade_step - 0.5 * shade_feather, shade_feather);
    let not_deep = clean_step(value, deep_step - 0.5 * deep_feather, deep_feather);
    return TwoShades(mix(mix(deep_shade, shade, not_deep), base, lit), lit);
}
