//! @title MToon rim
//! @keywords vrm, vroid, parametric rim, fresnel, matcap, sphere add

/// The rim light and the matcap of VRM's MToon 1.0. Add it to the shaded colour.
/// @in color = #ffffff
/// @in power = 5 in 0..20  Higher keeps the rim nearer to the silhouette.
/// @in lift = 0 in -1..1  Above 0, the rim reaches further in.
/// @in matcap = #000000  Added to the rim. Wire in a Matcap.
/// @in mask = #ffffff  Multiplies both.
/// @in lighting_mix = 1 in 0..1  At 1 they take the colour of the scene's light, and at 0 they glow in the dark.
/// @in normal = context.normal
/// @in view = context.view
/// @in context = context
fn node_mtoon_rim(
    color: Color,
    power: f32,
    lift: f32,
    matcap: Color,
    mask: Color,
    lighting_mix: f32,
    normal: vec3f,
    view: vec3f,
    context: Context,
) -> Color {
    var lighting = ambient_light(normal, context);
    for (var index = 0; index < context.lights.count; index++) {
        lighting += light_at(context.lights, index).color;
    }
    let rim = matcap + color * raised(saturate(1.0 - dot(normal, view) + lift), power);
    return rim * mask * mix(Color(1.0), lighting, lighting_mix);
}
