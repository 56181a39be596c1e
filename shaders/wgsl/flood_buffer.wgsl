// Repeated for each jump flood. INDEX is its number among the buffers.

@group(3) @binding(BINDING) var buffer_INDEX: texture_2d<f32>;

fn host_buffer_INDEX(pixel: vec2f) -> vec4f {
    return clamped_load(buffer_INDEX, pixel - frame.tile_offset);
}

@fragment
fn source_INDEX_fragment_main(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    let pixel = texel.xy + frame.tile_offset;
    let across = points_across();
    var sum = vec4f(0.0);
    for (var index = 0; index < across * across; index++) {
        let offset = spread_point(index, across);
        sum += seed_share(look_source_INDEX(screen_context(pixel + offset)), offset);
    }
    return seed_texel(sum, pixel, across);
}
