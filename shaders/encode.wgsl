// Turns a premultiplied, linear picture into sRGB with straight alpha. The renderer adds `Picture` and `mean_at`.

@group(0) @binding(0) var picture: Picture;

/// One triangle that covers the target.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment_main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = mean_at(vec2i(pixel.xy));
    let linear = saturate(texel.rgb / max(texel.a, 1e-6));
    let encoded = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
    return vec4f(encoded, texel.a);
}
