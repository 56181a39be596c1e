//! @title Tangent
//! @keywords bitangent, binormal, tbn, mikktspace

struct TangentFrame {
    /// The way that u grows.
    out: vec3f,
    /// Towards the top of the image.
    bitangent: vec3f,
}

/// The unit directions along the surface that the first UV set runs in: the file's tangents, or else MikkTSpace's.
/// @in tangent = context.tangent
/// @in normal = context.normal
fn node_tangent(tangent: vec4f, normal: vec3f) -> TangentFrame {
    let along = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
    return TangentFrame(along, cross(normal, along) * select(1.0, -1.0, tangent.w < 0.0));
}
