//! @title Shade table
//! @keywords shad, 1d ramp, nehe, grey table, 32 greys

/// One of the 32 greys of a .shad file, by N·L, with anti-aliased borders. Wire it to Grey overlay.
/// @in value = context.n_dot_l
/// @in table = Texture(path: "maps/three_greys.shad", data: true, wrap: Clamp, filter: Nearest)
fn node_shade_table(value: f32, table: Texture) -> f32 {
    let change = pixel_change(value);
    // Only the borders within this pixel can blend.
    let first = clamp(floor(32.0 * (value - 0.5 * change)), 0.0, 31.0);
    let last = clamp(floor(32.0 * (value + 0.5 * change)), 0.0, 31.0);
    var grey = 0.0;
    var before = 0.0;
    for (var index = first; index <= last; index += 1.0) {
        let entry = read_table(table, vec2f((index + 0.5) / 32.0, 0.5)).r;
        grey += (entry - before) * select(blend_step(value, index / 32.0, change), 1.0, index == first);
        before = entry;
    }
    return grey;
}
