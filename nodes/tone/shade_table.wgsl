//! @title Shade table
//! @keywords shad, 1d ramp, nehe, grey table, 32 greys

/// One of the 32 greys of a .shad file, by N·L, with anti-aliased borders. Wire it to Grey overlay.
/// @in value = context.n_dot_l
/// @in table = Texture(path: "maps/three_greys.shad", data: true, wrap: Clamp, filter: Nearest)
fn node_shade_table(value: f32, table: Texture) -> f32 {
    let index = band_index(value, 32.0);
    let darker = read_table(table, vec2f((floor(index) + 0.5) / 32.0, 0.5)).r;
    let lighter = read_table(table, vec2f((ceil(index) + 0.5) / 32.0, 0.5)).r;
    return mix(darker, lighter, fract(index));
}
