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
    let frame = tangent_frame(tangent, normal);
    return TangentFrame(frame[0], frame[1]);
}
