// One link of the chain that picks an output to show. See `src/compile/preview.rs`.

fn pick_output(before: vec4f, value: vec4f, index: f32, picked: vec2f) -> vec4f {
    return select(before, value, index == picked.x);
}
