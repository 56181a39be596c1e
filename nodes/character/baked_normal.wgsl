//! @title Baked normal
//! @keywords smoothed normal, outline normal, decode, bake normals

alias Baked = i32;
const BAKED_COLOR: Baked = 0;
const BAKED_UV: Baked = 1;

/// The smoothed normal that `celgraph bake normals` stored in a colour or UV set, for the outline's direction.
/// @in value = 0.5,0.5,1  Wire in that set.
/// @in stored_in = color
/// @in tangent = context.tangent
/// @in normal = context.normal
fn node_baked_normal(value: vec3f, stored_in: Baked, tangent: vec4f, normal: vec3f) -> vec3f {
    return unit(tangent_frame(tangent, normal) * select(2.0 * value - 1.0, from_octahedron(value.xy), stored_in == BAKED_UV));
}
