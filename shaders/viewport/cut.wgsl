// For a material whose own alpha cuts. The cut covers a share of each pixel's samples, so that its edge is
// as smooth as a triangle's.

struct Covered {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

fn material_coverage(context: Context) -> f32 {
    let above = context.material_color.a * read_t_material_alpha(context.uv).a - material.cutoff;
    let change = length(vec2f(dpdx(above), dpdy(above)));
    return select(saturate(above / max(change, 1e-6) + 0.5), 1.0, material.cutoff <= 0.0 || (above >= 0.0 && change < 1e-6));
}

fn sample_mask(context: Context) -> u32 {
    return (1u << u32(round(material_coverage(context) * f32(material.samples)))) - 1u;
}

@fragment
fn surface_fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> Covered {
    let context = surface_context(in, front);
    let samples = sample_mask(context);
    return Covered(shade_surface(context), samples);
}

@fragment
fn outline_fragment_main(in: Varyings) -> Covered {
    let context = unshadowed_context(in);
    let samples = sample_mask(context);
    return Covered(shade_outline(context, in.stroke.x), samples);
}
