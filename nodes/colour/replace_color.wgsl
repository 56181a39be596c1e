//! @title Replace colour
//! @keywords color mask, key, chroma key, swap colour, select by colour

struct Replaced {
    out: Color,
    /// 1 where the colour was near enough.
    mask: f32,
}

/// Swaps the colours near one for another.
/// @in color = #ff8a65
/// @in old = #ff8a65
/// @in replacement = #65c7ff
/// @in range = 0.1 in 0..1  As a distance in OKLab, where black to white is 1.
/// @in softness = 0.02 in 0..0.5
fn node_replace_color(color: Color, old: Color, replacement: Color, range: f32, softness: f32) -> Replaced {
    let mask = 1.0 - clean_step(distance(to_oklab(color), to_oklab(old)), range, softness);
    return Replaced(mix(color, replacement, mask), mask);
}
