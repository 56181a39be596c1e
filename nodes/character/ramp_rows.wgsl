//! @title Ramp rows
//! @keywords genshin, shadow ramp, day, night, ramp by material

struct RampRows {
    /// Multiply the base colour by it. It is white in the light.
    out: Color,
    lit: f32,
    /// Where the image is read.
    uv: vec2f,
}

/// The shade's tint from an image of ten rows: five materials by day above, and the same by night below. It goes
/// with the Genshin packing.
/// @in shadow = 0.5 in 0..1  The lightmap's green, times the vertex colour's red if that is painted.
/// @in id = 0 in 0..4  From Material id.
/// @in day = 1 in 0..1  0 is night.
/// @in softness = 0.1 in 0..0.5  How much of the shade the row is spread over.
/// @in map = Texture(slot: "ramp_rows", path: "maps/ramp_rows.png", data: false, wrap: Clamp)
/// @in rows = 4,1,2,0  The rows of ids 0 to 3, from the bottom of a half.
/// @in last_row = 3 in 0..4  That of id 4.
/// @in value = context.half_lambert
fn node_ramp_rows(
    shadow: f32,
    id: f32,
    day: f32,
    softness: f32,
    map: Texture,
    rows: vec4f,
    last_row: f32,
    value: f32,
) -> RampRows {
    let amount = 2.0 * value * shadow;
    let lit = max(clean_step(amount, 0.5, 0.0), clean_step(shadow, 0.9, 0.0)) * clean_step(shadow, 0.1, 0.0);
    let row = select(rows[i32(clamp(round(id), 0.0, 3.0))], last_row, id >= 3.5);
    let night = vec2f(eased_step(0.5 - softness, 0.5, amount), 1.0 - (row + 0.5) / 10.0);
    let tint = mix(read_table(map, night), read_table(map, night - vec2f(0.0, 0.5)), day).rgb;
    return RampRows(mix(tint, Color(1.0), lit), lit, night - vec2f(0.0, 0.5 * day));
}
