//! @title glTF shading
//! @keywords pbr, metallic, roughness, ggx, lambert, standard, realistic

/// The light that rough facets bounce between them, as a share of what they reflect at once. A least-squares fit of
/// 1 / albedo - 1 for white GGX.
fn ggx_bounced_share(alpha: f32, n_dot_v: f32) -> f32 {
    let fit = mat3x3f(1.39, -3.535, 2.299, -2.623, 13.633, -8.93, 1.12, -8.522, 7.427);
    return alpha * dot(vec3f(1.0, alpha, alpha * alpha), fit * vec3f(1.0, n_dot_v, n_dot_v * n_dot_v));
}

/// The metallic and roughness material of plain glTF, for the parts of a model that are not toon shaded. Its
/// dark side is black until the scene has ambient light.
/// @in base = #ffffff
/// @in metallic = 0 in 0..1
/// @in roughness = 0.6 in 0..1  Higher gives a wider, dimmer highlight.
/// @in occlusion = 1 in 0..1  Multiplies the ambient light.
/// @in normal = context.normal
/// @in view = context.view
/// @in context = context
fn node_gltf_shading(
    base: Color,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
    normal: vec3f,
    view: vec3f,
    context: Context,
) -> Color {
    // A highlight that is smaller than a pixel would sparkle.
    let seen = to_camera(normal, context);
    let curvature = max(max(pixel_change(seen.x), pixel_change(seen.y)), pixel_change(seen.z));
    let alpha = pow(min(max(roughness, 0.045) + curvature, 1.0), 2.0);
    let squared = alpha * alpha;
    let n_dot_v = saturate(dot(normal, view));
    let diffuse = 0.96 * base * (1.0 - metallic);
    let head_on = mix(Color(0.04), base, metallic);
    // three.js reads this from a table, whose last row and column stand for 0.97.
    let bounced = ggx_bounced_share(min(alpha, 0.94), min(n_dot_v, 0.97));
    let gain = 1.0 + head_on * bounced;

    let mirrored = unit(mix(reflect(-view, normal), normal, squared));
    let reflected = head_on / (1.0 + bounced * saturate(1.0 - head_on));
    var sum = occlusion * (diffuse * ambient_light(normal, context) + reflected * ambient_light(mirrored, context));
    for (var index = 0; index < context.lights.count; index++) {
        let light = light_at(context.lights, index);
        let halfway = unit(light.direction + view);
        let n_dot_l = saturate(dot(normal, light.direction));
        let n_dot_h = saturate(dot(normal, halfway));
        let grazing = raised(1.0 - dot(view, halfway), 5.0);
        let spread = mix(1.0 - n_dot_h * n_dot_h, 1.0, squared);
        let hiding = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, squared)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, squared));
        let highlight = mix(head_on, Color(1.0), grazing) * gain * 0.5 * squared / max(spread * spread * hiding, 1e-12);
        sum += (diffuse * (1.0 - grazing) + highlight) * n_dot_l * light.visibility * light.color;
    }
    return sum;
}
