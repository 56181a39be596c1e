//! @title Random
//! @keywords hash, white noise, seed, random range

/// A number between low and high that is always the same for one seed, and unrelated for any other.
/// @in seed = 0,0,0
/// @in low = 0
/// @in high = 1
fn node_random(seed: vec3f, low: f32, high: f32) -> f32 {
    let bits = bitcast<vec3u>(seed + 0.0);
    return mix(low, high, f32(scramble(bits.x + scramble(bits.y + scramble(bits.z + 1u))) >> 8u) / 16777216.0);
}
