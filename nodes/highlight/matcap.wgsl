//! @title Matcap
//! @keywords sphere map, lit sphere, sphere add, environment, metal

struct Matcap {
    out: Color,
    alpha: f32,
    /// Where the image is read.
    uv: vec2f,
}

/// Shades by a picture of a sphere: each point takes the colour of the sphere's point that faces the same way.
/// @in map = Texture(slot: "matcap", path: "maps/matcap.png", data: false, wrap: Clamp)
/// @in normal = context.normal
/// @in view = context.view
/// @in context = context
fn node_matcap(map: Texture, normal: vec3f, view: vec3f, context: Context) -> Matcap {
    let uv = matcap_place(normal, view, context);
    let texel = read_texture(map, uv);
    return Matcap(texel.rgb, texel.a, uv);
}
