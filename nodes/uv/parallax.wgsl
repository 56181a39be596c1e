//! @title Parallax
//! @keywords eye depth, iris, bump offset, interior, fake depth

/// Shifts texture coordinates as if the image lay below the surface, as an iris does.
/// @in depth = 0.05 in -0.3..0.3  In images.
/// @in uv = context.uv
/// @in tangent = context.tangent
/// @in normal = context.normal
/// @in view = context.view
fn node_parallax(depth: f32, uv: vec2f, tangent: vec4f, normal: vec3f, view: vec3f) -> vec2f {
    let seen = view * tangent_frame(tangent, normal);
    return uv - depth * seen.xy * vec2f(1.0, -1.0) / max(seen.z, 0.25);
}
