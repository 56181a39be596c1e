//! @title Three tones
//! @keywords soft shadow, deep shadow, tint, lightmap colours

/// A base colour, its cool soft shadow, and the deep shadow that no light lifts. Wire in Lightmap shadow.
/// @in base = #ffc9a8
/// @in soft_tint = LinearColor(0.6, 0.6, 0.8, 1.0)
/// @in deep_tint = LinearColor(0.3, 0.25, 0.4, 1.0)
/// @in lit = context.lit
/// @in deep = 0 in 0..1
fn node_three_tones(base: Color, soft_tint: Color, deep_tint: Color, lit: f32, deep: f32) -> Color {
    return base * mix(mix(soft_tint, Color(1.0), lit), deep_tint, deep);
}
