//! @title Mix colours
//! @keywords color, lerp, blend, two tone, shade

/// The first colour where the mask is 0, and the second where it is 1.
/// @in a = #5b4b8a
/// @in b = #ffe3c2
/// @in mask = 0.5 in 0..1
fn node_mix_color(a: Color, b: Color, mask: f32) -> Color {
    return mix(a, b, saturate(mask));
}
