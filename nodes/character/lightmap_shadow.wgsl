//! @title Lightmap shadow
//! @keywords folds, occlusion, deep shadow, three tones

struct LightmapShadow {
    /// 1 in the light, 0 in either shadow.
    lit: f32,
    /// 1 in the deep shadow that no light lifts.
    deep: f32,
}

/// Splits light from shade under a lightmap's shadow channel, so that painted folds fall dark early.
/// @in shadow = 0.5 in 0..1  0.5 is neutral. Below 0.1 is deep shadow, and from 0.9 up is always lit.
/// @in n_dot_l = context.n_dot_l
/// @in softness = 0 in 0..1
/// @in cast_shadow = context.shadow
fn node_lightmap_shadow(shadow: f32, n_dot_l: f32, softness: f32, cast_shadow: f32) -> LightmapShadow {
    let deep = 1.0 - clean_step(shadow, 0.1, 0.0);
    let lit = max(clean_step((n_dot_l + 1.0) * shadow * cast_shadow, 0.5, softness), clean_step(shadow, 0.9, 0.0));
    return LightmapShadow(lit * (1.0 - deep), deep);
}
