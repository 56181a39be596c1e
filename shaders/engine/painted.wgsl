// For a material that its vertex colours tint.

fn material_color(in: Varyings) -> vec4f {
    return draw.material_color * max(in.color, vec4f(0.0));
}
