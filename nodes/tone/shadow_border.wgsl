//! @title Shadow border
//! @keywords liltoon, border, blur, soft threshold

/// A threshold by border and blur, as lilToon has it: the blend stays within 0 to 1, and grows by a pixel on its
/// lit side.
/// @in value = context.half_lambert
/// @in border = 0.5 in 0..1
/// @in blur = 0.1 in 0..1
fn node_shadow_border(value: f32, border: f32, blur: f32) -> f32 {
    return even_step(saturate(border - 0.5 * blur), saturate(border + 0.5 * blur) + pixel_change(value), value);
}
