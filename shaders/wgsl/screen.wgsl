// Screen effects. Each pass covers its target with one triangle. The compiler adds a binding, a reader and an entry
// point for each buffer, and `IS_SCREEN_FINE`, which tells whether the last pass reads the geometry buffer.

/// Set for each pass.
struct ScreenStep {
    /// A flood's step in pixels, or a blur's radius in pixels of a picture 1080 high.
    amount: f32,
    /// 1 for the second pass of a blur.
    is_vertical: f32,
}

@group(3) @binding(0) var<uniform> screen_step: ScreenStep;
@group(3) @binding(1) var scene_picture: texture_2d<f32>;
/// What the pass before drew.
@group(3) @binding(2) var previous: texture_2d<f32>;

@vertex
fn screen_vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn clamped_load(buffer: texture_2d<f32>, texel: vec2f) -> vec4f {
    return textureLoad(buffer, vec2i(clamp(texel, vec2f(0.0), vec2f(textureDimensions(buffer) - 1u))), 0);
}

fn host_picture(pixel: vec2f) -> vec4f {
    return clamped_load(scene_picture, min(pixel, frame.picture_size - 0.5) - frame.tile_offset);
}

/// With no geometry buffer, a surface that faces the camera.
fn seen_context(pixel: vec2f) -> Context {
    let back = transpose(frame.view)[2].xyz;
    var context = context_at(frame.camera_position - back, pixel);
    context.normal = back;
    return context;
}

fn screen_context(pixel: vec2f) -> Context {
    var context = seen_context(pixel);
    context.uv = pixel / frame.picture_size;
    context.front = 1.0;
    context.lights = lights_at(context.position, context.normal);
    return context;
}

/// How many points across a pixel are worked out, to make use of a finer geometry buffer.
fn points_across() -> i32 {
    return 1;
}

/// One of `across` by `across` points spread evenly over a square of size 1, from its centre.
fn spread_point(index: i32, across: i32) -> vec2f {
    return (vec2f(f32(index % across), f32(index / across)) + 0.5) / f32(across) - 0.5;
}

@fragment
fn screen_fragment_main(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    let across = select(1, points_across(), IS_SCREEN_FINE);
    var sum = vec4f(0.0);
    for (var index = 0; index < across * across; index++) {
        let screen = look_screen(screen_context(texel.xy + frame.tile_offset + spread_point(index, across)));
        let scene = vec4f(max(screen.color, vec3f(0.0)), 1.0) * saturate(screen.alpha);
        let lined = mix(scene, vec4f(max(screen.line_color, vec3f(0.0)), 1.0), saturate(screen.lines));
        // On a clear background, a glow is as opaque as it is bright.
        let glow = max(screen.glow, vec3f(0.0));
        sum += vec4f(lined.rgb + glow, mix(lined.a, 1.0, saturate(brightest_channel(glow))));
    }
    return sum / f32(across * across);
}

/// Sums a pixel's marked points: their offsets from its centre, their reach, and their number.
fn seed_share(seed: Seed, offset: vec2f) -> vec4f {
    let reach = max(seed.width, 0.0) * saturate(seed.weight) * frame.picture_size.y / 1080.0;
    return vec4f(offset, reach, 1.0) * step(0.5, seed.mask);
}

/// A pixel that is partly marked starts from the middle of that part, which keeps the line smooth.
fn seed_texel(sum: vec4f, pixel: vec2f, across: i32) -> vec4f {
    let mean = sum / max(sum.w, 1.0);
    return vec4f(pixel + mean.xy, mean.z + 0.5 * sum.w / f32(across * across), mean.w * f32(all(pixel < frame.picture_size)));
}

/// Keeps the seed whose line reaches furthest past this pixel.
@fragment
fn flood_fragment_main(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    var best = vec4f(0.0);
    var least = 1e30;
    for (var index = 0; index < 9; index++) {
        let seed = clamped_load(previous, texel.xy + vec2f(f32(index % 3 - 1), f32(index / 3 - 1)) * screen_step.amount);
        let gap = distance(seed.xy, texel.xy + frame.tile_offset) - seed.z;
        let is_better = seed.w > 0.0 && gap < least;
        best = select(best, seed, is_better);
        least = select(least, gap, is_better);
    }
    return best;
}

/// The size of a blur's buffers. They hold the whole picture, also when that is drawn in tiles.
fn blur_size() -> vec2f {
    return vec2f(textureDimensions(previous));
}

/// The part of a colour that is above the threshold.
fn glow_share(glow: Glow, pixel: vec2f) -> vec4f {
    let color = clamp(glow.color, vec3f(0.0), vec3f(1e4));
    let share = blend_step(brightest_channel(color), glow.threshold, glow.softness);
    return vec4f(color, 1.0) * host_picture(pixel).a * select(share, 1.0, glow.threshold <= 0.0);
}

/// A Gaussian whose standard deviation is half the radius.
@fragment
fn blur_fragment_main(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    let deviation = max(0.5 * screen_step.amount * blur_size().y / 1080.0, 0.01);
    let stride = ceil(deviation / 32.0);
    let way = vec2f(1.0 - screen_step.is_vertical, screen_step.is_vertical);
    let count = i32(ceil(3.0 * deviation / stride));
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var index = -count; index <= count; index++) {
        let away = f32(index) * stride;
        let weight = exp(-0.5 * (away / deviation) * (away / deviation));
        sum += weight * clamped_load(previous, texel.xy + way * away);
        total += weight;
    }
    return sum / total;
}

fn blurred_at(buffer: texture_2d<f32>, pixel: vec2f) -> vec4f {
    let place = pixel / frame.picture_size * vec2f(textureDimensions(buffer)) - 0.5;
    let corner = floor(place);
    let above = mix(clamped_load(buffer, corner), clamped_load(buffer, corner + vec2f(1.0, 0.0)), place.x - corner.x);
    let below = mix(clamped_load(buffer, corner + vec2f(0.0, 1.0)), clamped_load(buffer, corner + 1.0), place.x - corner.x);
    return mix(above, below, place.y - corner.y);
}
