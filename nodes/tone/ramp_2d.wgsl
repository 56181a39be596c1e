//! @title 2-D ramp
//! @keywords x-toon, xtoon, two dimensional ramp, level of detail

/// Reads an image with the light running to the right and the detail running up.
/// @in value = context.n_dot_l
/// @in detail = 1 in 0..1  1 is the top row. Wire in Detail.
/// @in map = Texture(slot: "ramp_2d", path: "maps/ramp_2d.png", data: false, wrap: Clamp)
fn node_ramp_2d(value: f32, detail: f32, map: Texture) -> ColorAndAlpha {
    return split_alpha(read_table(map, saturate(vec2f(value, 1.0 - detail))));
}
