// For engines whose glue hands everything over as one list of vectors. The look's properties follow these.

/// The engine supplies this.
fn supplied_value(index: i32) -> vec4f {
    return vec4f(0.0);
}

/// Its columns: the direction against the light, and 1 for a lamp; colour and range; position and the power of
/// distance by which it fades; the cosines of a spot's outer and inner half angles.
fn supplied_light(index: i32) -> mat4x4f {
    let first = 9 + 4 * index;
    return mat4x4f(supplied_value(first), supplied_value(first + 1), supplied_value(first + 2), supplied_value(first + 3));
}

fn listed_frame(view: mat4x4f, projection: mat4x4f) -> Frame {
    let picture = supplied_value(0);
    return make_frame(view, projection, picture.xy, picture.z, i32(picture.w), supplied_light(0), supplied_value(1).rgb, supplied_value(2).rgb);
}

fn listed_shadow_texel() -> f32 {
    return supplied_value(1).w;
}

fn listed_draw(model: mat4x4f) -> Draw {
    let low = supplied_value(7);
    let high = supplied_value(8);
    return make_draw(model, supplied_value(3), supplied_value(4).xyz, supplied_value(5).xyz, supplied_value(6).xyz, low.xyz, high.xyz, vec2f(low.w, high.w));
}
