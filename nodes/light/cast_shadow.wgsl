//! @title Cast shadow
//! @keywords shadow attenuation, visibility, receive shadows, self shadow
//! @surface

/// 0 where something stands between the surface and the key light, else 1. Multiply a ramp's input by it.
/// @in strength = 1 in 0..1
/// @in shadow = context.shadow
fn node_cast_shadow(strength: f32, shadow: f32) -> f32 {
    return mix(1.0, shadow, strength);
}
