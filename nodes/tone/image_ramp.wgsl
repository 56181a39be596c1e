//! @title Image ramp
//! @keywords ramp texture, gradient map, lookup, lut, toon ramp

/// Turns an amount into a colour from one row of an image, from its left at 0 to its right at 1. Hard steps in the
/// image come out anti-aliased.
/// @in value = context.half_lambert
/// @in map = Texture(slot: "ramp", path: "maps/ramp.png", data: false, wrap: Clamp)
/// @in row = 0.5 in 0..1  From the top of the image.
fn node_image_ramp(value: f32, map: Texture, row: f32) -> ColorAndAlpha {
    let change = pixel_change(value);
    var sum = vec4f(0.0);
    for (var tap = 0; tap < 6; tap++) {
        sum += read_table(map, vec2f(value + change * (f32(tap) - 2.5) / 6.0, row));
    }
    return split_alpha(sum / 6.0);
}
