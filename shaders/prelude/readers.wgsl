// These only let a node file be checked on its own. Each takes one of the node's pins, and the compiler replaces
// the call with that of a function made for what is on that pin.

alias Texture = i32;
alias Ramp = i32;
alias Curve = i32;

fn read_texture(map: Texture, uv: vec2f) -> vec4f {
    return vec4f();
}

/// Without mipmaps, which would mix the rows of a table.
fn read_table(map: Texture, uv: vec2f) -> vec4f {
    return vec4f();
}

/// No edge between stops is narrower than `width`.
fn read_ramp(ramp: Ramp, x: f32, width: f32) -> vec4f {
    return vec4f();
}

fn read_curve(curve: Curve, x: f32) -> f32 {
    return x;
}

/// All that is wired into the pin, worked out in another context.
fn read_graph(pin: f32, context: Context) -> f32 {
    return pin;
}

fn read_color_graph(pin: Color, context: Context) -> Color {
    return pin;
}

/// The pin, worked out per vertex and interpolated.
fn read_per_vertex(pin: f32, context: Context) -> f32 {
    return pin;
}

/// After a jump flood from the node's `Seed` pins: the nearest seed's pixel, its reach, and 1 if there is one.
fn read_flood(mask: f32, pixel: vec2f) -> vec4f {
    return vec4f();
}

/// The node's `Glow` pins, blurred by its pin `radius`.
fn read_blur(color: Color, pixel: vec2f) -> vec4f {
    return vec4f();
}
