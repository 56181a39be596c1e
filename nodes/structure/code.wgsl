//! @title Code
//! @keywords custom function, expression, script, wgsl, hlsl, glsl, custom

/// Your own WGSL function. Its parameters are the input pins, and its result is the output.
/// @in normal = context.normal
/// @in count = 6 in 1..20
fn node_code(normal: vec3f, count: f32) -> f32 {
    return clean_step(sin(normal.y * count * 3.1416), 0.0, 0.0);
}
