// Noise from whole numbers, so that every device gives the same.

fn scramble(bits: u32) -> u32 {
    let once = (bits ^ (bits >> 16u)) * 0x9e3779b1u;
    let twice = (once ^ (once >> 15u)) * 0x85ebca77u;
    return twice ^ (twice >> 16u);
}

/// Three numbers from 0 to 1 for a point with whole coordinates.
fn cell_random(cell: vec3f) -> vec3f {
    let whole = bitcast<vec3u>(vec3i(cell));
    let bits = scramble(whole.x * 0x01000193u + whole.y * 0x2c1b3c6du + whole.z * 0x5bd1e995u + 0x68e31da4u);
    return (vec3f(vec3u(bits, bits >> 10u, bits >> 20u) & vec3u(1023u)) + 0.5) / 1024.0;
}

/// Smooth, from about -1 to 1, and 0 at whole coordinates.
fn gradient_noise(point: vec3f) -> f32 {
    let cell = floor(point);
    let within = point - cell;
    let eased = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    var sum = 0.0;
    for (var index = 0u; index < 8u; index++) {
        let corner = vec3f(vec3u(index, index >> 1u, index >> 2u) & vec3u(1u));
        let weight = mix(1.0 - eased, eased, corner);
        sum += weight.x * weight.y * weight.z * dot(2.0 * cell_random(cell + corner) - 1.0, within - corner);
    }
    return 1.5 * sum;
}

/// Three smooth numbers from -1 to 1.
fn vector_noise(point: vec3f) -> vec3f {
    let cell = floor(point);
    let eased = smoothstep(vec3f(0.0), vec3f(1.0), point - cell);
    var sum = vec3f(0.0);
    for (var index = 0u; index < 8u; index++) {
        let corner = vec3f(vec3u(index, index >> 1u, index >> 2u) & vec3u(1u));
        let weight = mix(1.0 - eased, eased, corner);
        sum += weight.x * weight.y * weight.z * cell_random(cell + corner);
    }
    return 2.0 * sum - 1.0;
}

/// From 0 to 1 over 8 by 8 cells, with each next value as far as can be from those before.
fn bayer(cell: vec2f) -> f32 {
    let at = bitcast<vec2u>(vec2i(floor(cell)));
    var rank = 0u;
    for (var bit = 0u; bit < 3u; bit++) {
        rank = (rank << 2u) | ((((at.x ^ at.y) >> bit) & 1u) << 1u) | ((at.y >> bit) & 1u);
    }
    return (f32(rank) + 0.5) / 64.0;
}

/// Clouds over most of 0 to 1, which stick to the model.
fn context_clouds(context: Context) -> f32 {
    return 0.5 + 0.8 * gradient_noise(7.0 * context_box_position(context) + 0.4);
}
