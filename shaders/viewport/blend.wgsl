// For a material whose own alpha blends.

fn material_alpha(context: Context) -> f32 {
    return context.material_color.a * read_t_material_alpha(context.uv).a;
}
