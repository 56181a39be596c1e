//! @title Warm and cool ramps
//! @keywords star rail, shadow ramp, two ramps

struct WarmCoolRamps {
    /// Multiply the base colour by it.
    out: Color,
    /// Where the images are read.
    uv: vec2f,
}

/// A tint from a warm and a cool ramp image, mixed. It goes with the Star Rail packing.
/// @in shadow = 0.5 in 0..1  The lightmap's green.
/// @in row = 0 in 0..1  The lightmap's alpha, unfiltered.
/// @in warmth = 1 in 0..1
/// @in warm = Texture(slot: "warm_ramp", path: "maps/warm_ramp.png", data: false, wrap: Clamp)
/// @in cool = Texture(slot: "cool_ramp", path: "maps/cool_ramp.png", data: false, wrap: Clamp)
/// @in value = context.half_lambert
/// @in cast_shadow = context.shadow
fn node_warm_cool_ramps(
    shadow: f32,
    row: f32,
    warmth: f32,
    warm: Texture,
    cool: Texture,
    value: f32,
    cast_shadow: f32,
) -> WarmCoolRamps {
    let free = mix(0.2, 0.25 + 0.75 * min(1.0, 2.0 * value * shadow), cast_shadow);
    let across = mix(free * clean_step(shadow, 0.05, 0.0), 1.0, clean_step(shadow, 0.95, 0.0));
    let uv = vec2f(across, 0.95 - row);
    return WarmCoolRamps(mix(read_table(cool, uv), read_table(warm, uv), warmth).rgb, uv);
}
