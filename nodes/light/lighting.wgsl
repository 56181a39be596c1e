//! @title Lighting
//! @keywords lights, diffuse, shadow, half lambert

/// All lights and their shadows as one amount from 0 to 1, ready for a ramp. Lights are summed
/// before the ramp, so more lights move the bands but add no new tones.
/// @in wrap = 0 in 0..1  How far light reaches round the back. 1 is half-Lambert.
/// @in normal = context.normal
/// @in lights = context.lights
fn node_lighting(wrap: f32, normal: vec3f, lights: Lights) -> f32 {
    var sum = 0.0;
    for (var index = 0; index < lights.count; index++) {
        let light = lights.list[index];
        let facing = saturate((dot(normal, light.direction) + wrap) / max(1.0 + wrap, 1e-6));
        sum += facing * light.visibility * luminance(light.color);
    }
    return saturate(sum);
}
