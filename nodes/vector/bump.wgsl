//! @title Bump
//! @keywords normal from height, height map, emboss

/// The normal of a surface that is raised by a height. It works only per pixel.
/// @in height = 0  Wire in noise or a texture.
/// @in scale = 0.01 in -0.1..0.1  What a height of 1 is in world units.
/// @in normal = context.normal
/// @in position = context.position
fn node_bump(height: f32, scale: f32, normal: vec3f, position: vec3f) -> vec3f {
    let size = max(length(dpdx(position)) + length(dpdy(position)), 1e-18);
    let right = cross(dpdy(position) / size, normal);
    let down = cross(normal, dpdx(position) / size);
    let area = dot(dpdx(position) / size, right);
    let slope = (dpdx(height) * right + dpdy(height) * down) * scale / size;
    return unit(normal - slope / select(area, 1.0, abs(area) < 1e-9));
}
