//! @title Split
//! @keywords separate, components, xyz, rgba, channels

struct Components {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

/// Takes a vector or colour apart. For a colour, x, y and z are linear red, green and blue.
/// @in value = 0,0,0
fn node_split(value: vec4f) -> Components {
    return Components(value.x, value.y, value.z, value.w);
}
