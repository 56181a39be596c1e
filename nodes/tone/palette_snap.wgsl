//! @title Palette snap
//! @keywords nearest colour, indexed colour, pixel art, limited palette, lospec

struct Snapped {
    out: Color,
    /// The next nearest colour, to dither with.
    second: Color,
    /// 0 on the nearest colour, and 0.5 halfway to the next.
    share: f32,
}

/// The colour of a palette that looks nearest. The palette is an image with its colours in a row.
/// @in color = #ff8a65
/// @in palette = Texture(path: "maps/palette.png", data: false, wrap: Clamp, filter: Nearest)
/// @in count = 32 in 2..64  How many colours are read along the row: at least as many as it has, and at most 256.
fn node_palette_snap(color: Color, palette: Texture, count: f32) -> Snapped {
    let wanted = to_oklab(color);
    let size = clamp(round(count), 1.0, 256.0);
    var best = vec4f(color, 1e30);
    var next = best;
    for (var index = 0.0; index < size; index += 1.0) {
        let entry = read_table(palette, vec2f((index + 0.5) / size, 0.5)).rgb;
        let tried = vec4f(entry, distance(to_oklab(entry), wanted));
        let is_new = any(entry != best.rgb);
        next = select(select(next, tried, is_new && tried.w < next.w), best, tried.w < best.w);
        best = select(best, tried, tried.w < best.w);
    }
    let along = to_oklab(next.rgb) - to_oklab(best.rgb);
    return Snapped(best.rgb, next.rgb, saturate(dot(wanted - to_oklab(best.rgb), along) / max(dot(along, along), 1e-9)));
}
