//! @title To OKLab
//! @keywords oklch, perceptual, lightness, chroma, lab

struct Oklab {
    /// L, a and b.
    out: vec3f,
    lightness: f32,
    chroma: f32,
    /// In turns.
    hue: f32,
}

/// A colour in OKLab, where equal steps look equal.
/// @in color = #ff8a65
fn node_to_oklab(color: Color) -> Oklab {
    let lab = to_oklab(color);
    let chroma = length(lab.yz);
    return Oklab(lab, lab.x, chroma, fract(atan2(lab.z, select(lab.y, 1.0, chroma < 1e-6)) / TAU));
}
