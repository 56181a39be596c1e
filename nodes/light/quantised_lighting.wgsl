//! @title Quantised lighting
//! @keywords quantized, phong, two levels, bright, dim

alias Quantised = i32;
const QUANTISED_TOTAL: Quantised = 0;
const QUANTISED_EACH_LIGHT: Quantised = 1;

/// Phong's diffuse and ambient terms, cut into two levels: either their total, or each light's N·L before they are
/// summed.
/// @in method = total
/// @in diffuse = 1 in 0..2  Multiplies each light's brightness.
/// @in ambient = 0 in 0..1  Added once.
/// @in edge = 0.5 in 0..1
/// @in bright = 1 in 0..1
/// @in dim = 0.4 in 0..1
/// @in normal = context.normal
/// @in lights = context.lights
fn node_quantised_lighting(
    method: Quantised,
    diffuse: f32,
    ambient: f32,
    edge: f32,
    bright: f32,
    dim: f32,
    normal: vec3f,
    lights: Lights,
) -> f32 {
    var total = ambient;
    var of_levels = ambient;
    for (var index = 0; index < MAX_LIGHTS; index++) {
        let light = light_at(lights, max(min(index, lights.count - 1), 0));
        let facing = mix(-1.0, dot(normal, light.direction), light.visibility);
        let strength = select(0.0, diffuse * luminance(light.color), index < lights.count);
        total += strength * saturate(facing);
        of_levels += strength * mix(dim, bright, clean_step(facing, edge, 0.0));
    }
    return select(mix(dim, bright, clean_step(total, edge, 0.0)), of_levels, method == QUANTISED_EACH_LIGHT);
}
