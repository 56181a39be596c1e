// Pieces of toon shading that several nodes share.

fn light_share(normal: vec3f, light: Light, wrap: f32, cast_level: f32) -> f32 {
    let facing = saturate((dot(normal, light.direction) + wrap) / max(1.0 + wrap, 1e-6));
    return mix(min(facing, cast_level), facing, light.visibility) * luminance(light.color);
}

/// All lights as one amount from 0 to 1. The pins of the `lighting` node tell what the numbers mean.
fn combined_light(normal: vec3f, lights: Lights, wrap: f32, adapt: f32, cast_level: f32) -> f32 {
    var sum = light_share(normal, lights.key, wrap, cast_level);
    var strongest = max(luminance(lights.key.color), 1e-6);
    for (var index = 1; index < lights.count; index++) {
        let light = light_at(lights, index);
        sum += light_share(normal, light, wrap, cast_level);
        strongest = max(strongest, luminance(light.color));
    }
    return saturate(sum / mix(1.0, strongest, saturate(adapt)));
}

/// The context of a scene that has only this one of its lights, in white.
fn under_one_light(context: Context, index: i32) -> Context {
    var alone = context;
    alone.lights.key = light_at(context.lights, index);
    alone.lights.key.color = Color(1.0);
    alone.lights.count = 1;
    return alone;
}

/// The ambient light on a surface that faces this way.
fn ambient_light(normal: vec3f, context: Context) -> Color {
    return mix(context.ambient_ground, context.ambient_sky, 0.5 * normal.y + 0.5);
}

/// Blinn's highlight, before any threshold.
fn glint(normal: vec3f, view: vec3f, light: vec3f, power: f32) -> f32 {
    return raised(saturate(dot(normal, unit(light + view))), power);
}

fn reflection_to_eye(normal: vec3f, view: vec3f, light: vec3f) -> f32 {
    return dot(2.0 * dot(normal, light) * normal - light, view);
}

/// Where a light stands, seen from above a head.
struct HeadLight {
    /// The cosine of its angle from the front.
    facing: f32,
    from_left: bool,
    /// A light overhead has no side, so the shadow fades out with this before it can flip.
    guard: f32,
}

fn head_light(light: vec3f, forward: vec3f, up: vec3f, context: Context) -> HeadLight {
    let level = light - dot(light, unit(up)) * unit(up);
    let from_left = dot(cross(up, forward), level) * context.model_handedness >= 0.0;
    return HeadLight(dot(unit(forward), unit(level)), from_left, saturate(length(level) / 0.1));
}

/// Built from the direction to the eye, so that it holds at the picture's edges and when the camera rolls.
fn matcap_place(normal: vec3f, view: vec3f, context: Context) -> vec2f {
    let level = vec3f(view.z, 0.0, -view.x);
    let right = unit(select(level, transpose(context.camera)[0].xyz, length(level) < 1e-6));
    return 0.5 + 0.495 * vec2f(dot(right, normal), -dot(cross(view, right), normal));
}

/// 1 on parallel strokes. Too dense for the pixels, they fade to their mean.
fn strokes(at: vec2f, angle: f32, period: f32, width: f32) -> f32 {
    let across = dot(at, vec2f(cos(angle), sin(angle)));
    let spacing = max(period, 1e-6);
    let pixel = max(pixel_change(across), 1e-6);
    let half = 0.5 * clamp(width, 0.0, spacing);
    // The nearest stroke and the next, since a wide one meets its neighbour.
    let nearest = abs(fract(across / spacing) - 0.5) * spacing;
    let away = vec2f(nearest, spacing - nearest);
    let ink = saturate((half - away) / pixel + 0.5) - saturate((-half - away) / pixel + 0.5);
    return mix(2.0 * half / spacing, ink.x + ink.y, even_step(2.0, 3.0, spacing / pixel));
}

/// 1 on the half that faces the key light.
fn context_lit(context: Context) -> f32 {
    return clean_step(context_half_lambert(context) * context_shadow(context), 0.5, 0.0);
}
