//! @title Dot product
//! @keywords inner product, projection

alias T = f32;

/// The sum of the products of the components.
/// @in a = 0
/// @in b = 0
fn node_dot(a: T, b: T) -> f32 {
    return component_sum(a * b);
}
