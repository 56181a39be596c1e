//! @title Project
//! @keywords projection, rejection, flatten, onto plane

struct Projected {
    out: vec3f,
    /// The rest, at right angles to that.
    across: vec3f,
}

/// The part of a vector that lies along another.
/// @in value = context.normal
/// @in onto = 0,1,0
fn node_project(value: vec3f, onto: vec3f) -> Projected {
    let along = unit(onto) * dot(value, unit(onto));
    return Projected(along, value - along);
}
