// Edges and arithmetic that give no NaN.

const TAU: f32 = 6.283185307;

/// `normalize`, but 0 for a vector with no length.
fn unit(v: vec3f) -> vec3f {
    let size = length(v);
    return v * select(1.0 / max(size, 1e-6), 0.0, size < 1e-6);
}

/// `pow`, but 0 for a base at or below 0.
fn raised(base: f32, exponent: f32) -> f32 {
    return select(pow(max(base, 1e-30), max(exponent, 1e-5)), 0.0, base <= 0.0);
}

/// An even rise from 0 at `low` to 1 at `high`. Unless `high` is above `low`, a step at `low`.
fn even_step(low: f32, high: f32, x: f32) -> f32 {
    return select(saturate((x - low) / max(high - low, 1e-6)), step(low, x), high - low < 1e-6);
}

fn eased_step(low: f32, high: f32, x: f32) -> f32 {
    let t = even_step(low, high, x);
    return t * t * (3.0 - 2.0 * t);
}

/// How much `x` changes across one pixel.
fn pixel_change(x: f32) -> f32 {
    return length(vec2f(dpdx(x), dpdy(x)));
}

fn pixel_change_vertex(x: f32) -> f32 {
    return 0.0;
}

/// 0 below `edge` and 1 from it up, with an even blend of `width` centred on it.
fn blend_step(x: f32, edge: f32, width: f32) -> f32 {
    return select(saturate((x - edge) / max(width, 1e-6) + 0.5), step(edge, x), width < 1e-6);
}

/// A step that is `softness` wide, and never narrower than one pixel.
fn clean_step(x: f32, edge: f32, softness: f32) -> f32 {
    return blend_step(x, edge, max(softness, pixel_change(x)));
}

/// Which of `count` equal bands from 0 to 1 holds `x`, from 0, with anti-aliased borders.
fn band_index(x: f32, count: f32) -> f32 {
    let border = clamp(round(x * count), 1.0, max(count - 1.0, 1.0));
    return border - 1.0 + clean_step(x * count, border, 0.0);
}

/// From x towards y.
fn turned(point: vec2f, angle: f32) -> vec2f {
    return vec2f(point.x * cos(angle) - point.y * sin(angle), point.x * sin(angle) + point.y * cos(angle));
}

/// Right-handed, about a unit axis.
fn turned_about(v: vec3f, axis: vec3f, angle: f32) -> vec3f {
    return v * cos(angle) + cross(axis, v) * sin(angle) + axis * dot(axis, v) * (1.0 - cos(angle));
}

/// The unit vector that two numbers from -1 to 1 stand for on an unfolded octahedron.
fn from_octahedron(point: vec2f) -> vec3f {
    let z = 1.0 - abs(point.x) - abs(point.y);
    return unit(vec3f(point + select(vec2f(1.0), vec2f(-1.0), point >= vec2f(0.0)) * max(-z, 0.0), z));
}

/// The tangent, the bitangent towards the top of the image, and the normal.
fn tangent_frame(tangent: vec4f, normal: vec3f) -> mat3x3f {
    let along = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
    return mat3x3f(along, cross(normal, along) * select(1.0, -1.0, tangent.w < 0.0), normal);
}

/// Which drawing shows, of `rate` a second.
fn drawing_at(seconds: f32, rate: f32) -> f32 {
    // A time that is typed as a whole number of drawings must not fall just short of it.
    return floor(seconds * rate + 1e-4);
}

fn component_sum(v: f32) -> f32 {
    return v;
}

fn component_sum_vec2(v: vec2f) -> f32 {
    return v.x + v.y;
}

fn component_sum_vec3(v: vec3f) -> f32 {
    return v.x + v.y + v.z;
}

fn component_sum_vec4(v: vec4f) -> f32 {
    return v.x + v.y + v.z + v.w;
}

/// What one point of a curve adds to its height. `span` is where that starts, and one over its width.
fn curve_rise(x: f32, cubic: vec4f, span: vec4f) -> f32 {
    let t = saturate((x - span.x) * span.y);
    return cubic.x + t * (cubic.y + t * (cubic.z + t * cubic.w));
}
