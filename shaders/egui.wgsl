// Draws egui's meshes. egui blends in sRGB with premultiplied alpha, so nothing here is decoded.

/// The target's size in points, in x and y.
@group(0) @binding(0) var<uniform> screen: vec4f;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex_main(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Varyings {
    return Varyings(vec4f((point / screen.xy - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), uv, color);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    return in.color * textureSample(image, image_sampler, in.uv);
}
