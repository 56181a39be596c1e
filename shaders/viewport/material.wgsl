// What the viewport adds to `host.wgsl` for a material with painted colours or a texture transform. As in
// the other files of this folder, a function replaces the one of its name there.

/// Set for each draw.
struct Material {
    /// The two columns of the matrix.
    uv_matrix: vec4f,
    uv_offset: vec2f,
    /// 0 if the first colour set is not the material's colour, 1 if it is in linear light, 2 if as sRGB.
    paint: i32,
    cutoff: f32,
    samples: u32,
    first_shadow_layer: i32,
    /// How near along the light an occluder may be and not count, on surface that turns from the light.
    shadow_slack: f32,
}

@group(1) @binding(1) var<uniform> material: Material;

/// From the first UV set to the one that the material's textures use.
var<private> uv_shift: vec2f;

fn material_uv(uv: vec2f) -> vec2f {
    return mat2x2f(material.uv_matrix.xy, material.uv_matrix.zw) * (uv + uv_shift) + material.uv_offset;
}

fn painted_color(in: Varyings) -> vec4f {
    let stored = max(in.color.rgb, vec3f(0.0));
    let paint = vec4f(select(stored, decode_srgb(stored), material.paint == 2), in.color.a);
    return draw.material_color * select(paint, vec4f(1.0), material.paint == 0);
}

/// Every pass calls this before it reads a texture.
fn material_color(in: Varyings) -> vec4f {
    uv_shift = mapped_uv(in) - in.uv;
    return painted_color(in);
}
