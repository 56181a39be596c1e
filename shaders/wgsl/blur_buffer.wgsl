// Repeated for each blur. INDEX is its number among the buffers.

@group(3) @binding(BINDING) var buffer_INDEX: texture_2d<f32>;

fn host_buffer_INDEX(pixel: vec2f) -> vec4f {
    return blurred_at(buffer_INDEX, pixel);
}

@fragment
fn source_INDEX_fragment_main(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    let scale = frame.picture_size / blur_size();
    let across = i32(min(ceil(scale.y), 8.0));
    var sum = vec4f(0.0);
    for (var index = 0; index < across * across; index++) {
        let pixel = floor((texel.xy + spread_point(index, across)) * scale) + 0.5;
        sum += glow_share(look_source_INDEX(screen_context(pixel)), pixel);
    }
    return sum / f32(across * across);
}
