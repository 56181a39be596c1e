//! @title Noise
//! @keywords perlin, gradient noise, fbm, fractal, clouds, simplex

/// Smooth clouds from 0 to 1 around 0.5. Unwired, they stick to the model and suit any size of it.
/// @in scale = 6 in 0.1..64  How many blobs fit along the model.
/// @in detail = 2 in 1..6  How many ever finer layers are added.
/// @in roughness = 0.5 in 0..1  How strong each is beside the one before.
/// @in offset = 0,0,0  Wire in the time to move it.
/// @in at = context.box_position
fn node_noise(scale: f32, detail: f32, roughness: f32, offset: vec3f, at: vec3f) -> f32 {
    var point = at * scale + offset;
    var weight = 1.0;
    var sum = vec2f(0.0);
    for (var layer = 0.0; layer < clamp(detail, 1.0, 8.0); layer += 1.0) {
        sum += vec2f(gradient_noise(point), 1.0) * weight * saturate(max(detail, 1.0) - layer);
        point = 2.0 * point.yzx + 17.3;
        weight *= saturate(roughness);
    }
    return saturate(0.5 + 0.5 * sum.x / sum.y);
}
