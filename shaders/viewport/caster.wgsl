// Draws a surface that has holes into the shadow map. `frame` then holds the light's view.

fn material_coverage(context: Context) -> f32 {
    return 1.0;
}

@fragment
fn shadow_fragment_main(in: Varyings) {
    let context = unshadowed_context(in);
    let cutout = look_cutout(context);
    let opacity = min(select(1.0, min(cutout.alpha, material_alpha(context)), BLENDED), material_coverage(context));
    if saturate(cutout.alpha) < cutout.cutoff || opacity < 0.5 {
        discard;
    }
}
