//! @title Dot product
//! @keywords inner product, projection

alias T = f32;

/// The sum of the products of the components.
/// @in a = 0
/// @in b = 0
fn node_dot(a: T, b: T) -> f32 {
    return a * b;
}

fn node_dot_vec2(a: vec2f, b: vec2f) -> f32 {
    return dot(a, b);
}

fn node_dot_vec3(a: vec3f, b: vec3f) -> f32 {
    return dot(a, b);
}

fn node_dot_vec4(a: vec4f, b: vec4f) -> f32 {
    return dot(a, b);
}
