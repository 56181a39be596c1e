// The picked output as a colour, or as one of the two parts that the probe reads. See `src/compile/preview.rs`.

fn show_output(value: vec4f, picked: vec2f) -> Color {
    let signs = dot(vec4f(value < vec4f(0.0)), vec4f(1.0, 2.0, 4.0, 8.0));
    return select(select(value.rgb, abs(value.rgb), picked.y == 1.0), vec3f(abs(value.w), signs, 1000.0), picked.y == 2.0);
}
