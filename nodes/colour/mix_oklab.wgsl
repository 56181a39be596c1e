//! @title Mix in OKLab
//! @keywords perceptual mix, gradient, lerp, blend

/// Blends two colours in steps that look even, without a muddy middle.
/// @in a = #3b4bd8
/// @in b = #ffe066
/// @in mask = 0.5 in 0..1
fn node_mix_oklab(a: Color, b: Color, mask: f32) -> Color {
    return from_oklab(mix(to_oklab(a), to_oklab(b), saturate(mask)));
}
