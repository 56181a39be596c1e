//! @title Detail
//! @keywords x-toon, xtoon, abstraction, level of detail, attribute map

alias DetailBy = i32;
const DETAIL_ORIENTATION: DetailBy = 0;
const DETAIL_DEPTH: DetailBy = 1;
const DETAIL_HIGHLIGHT: DetailBy = 2;

/// The second axis of a 2-D ramp: 1 where the surface faces the eye, is near, or mirrors the light.
/// @in by = orientation
/// @in falloff = 2 in 0..32  The exponent, by orientation or highlight.
/// @in nearest = 1 in 0..20  The depth up to which the detail is full, in world units.
/// @in range = 8 in 1..32  How many times further than that it is gone.
/// @in depth = context.depth
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
fn node_detail(
    by: DetailBy,
    falloff: f32,
    nearest: f32,
    range: f32,
    depth: f32,
    normal: vec3f,
    view: vec3f,
    light: vec3f,
) -> f32 {
    let spent = log(max(depth, 1e-12) / max(nearest, 1e-12)) / log(max(range, 1.0001));
    let cosine = select(dot(normal, view), reflection_to_eye(normal, view, light), by == DETAIL_HIGHLIGHT);
    return select(raised(min(abs(cosine), 1.0), falloff), saturate(1.0 - spent), by == DETAIL_DEPTH);
}
