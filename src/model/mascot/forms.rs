//! The kinds of shape that the figure is made of.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec3};

use super::curve::{spline, zigzag};
use super::piece::Piece;

/// A turn in degrees about z, then x, then y, and then a move.
pub fn pose(position: [f32; 3], degrees: [f32; 3]) -> Affine3A {
    let [x, y, z] = degrees.map(f32::to_radians);
    Affine3A::from_rotation_translation(Quat::from_euler(EulerRot::YXZ, y, x, z), position.into())
}

/// Takes the origin to `from`, and +Y towards `to`.
pub fn aim(from: Vec3, to: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()), from)
}

/// x and z on a unit circle, with the front at u = 0.5.
pub fn around(u: f32) -> Vec2 {
    ((u - 0.5) * TAU).sin_cos().into()
}

/// A point on a ring of height, half width, front z and back z.
pub fn on_ring(ring: Vec4, direction: Vec2) -> Vec3 {
    vec3(ring.y * direction.x, ring.x, (ring.z + ring.w) / 2.0 + (ring.z - ring.w) / 2.0 * direction.y)
}

/// Through rings as for [`on_ring`].
pub fn loft(cells: [usize; 2], rings: &[[f32; 4]]) -> Piece {
    Piece::closed(cells, |uv| on_ring(spline(rings, uv.y), around(uv.x)))
}

/// About Y, from a profile of radius and height. `reshape` moves each point, given its UV.
pub fn lathe_with(cells: [usize; 2], profile: &[[f32; 2]], reshape: impl Fn(Vec3, Vec2) -> Vec3) -> Piece {
    Piece::closed(cells, |uv| {
        let at = spline(profile, uv.y);
        let point = on_ring(Vec4::new(at.y, at.x, at.x, -at.x), around(uv.x));
        if at.x == 0.0 { reshape(point, vec2(0.0, uv.y)) } else { reshape(point, uv) }
    })
}

pub fn lathe(columns: usize, profile: &[[f32; 2]]) -> Piece {
    lathe_with([columns, 2 * (profile.len() - 1)], profile, |point, _| point)
}

pub fn ball(radii: [f32; 3]) -> Piece {
    Piece::closed([12, 8], |uv| {
        let ring = around(uv.x) * (uv.y.min(1.0 - uv.y) * PI).sin();
        vec3(ring.x, (uv.y * PI).cos(), ring.y) * Vec3::from(radii)
    })
}

/// Along a path of position and radius, with round ends. It is `flatness` times as thick towards `facing`.
pub fn sweep(cells: [usize; 2], path: &[[f32; 4]], facing: Vec3, flatness: f32) -> Piece {
    let ends = [spline(path, 0.0), spline(path, 1.0)];
    Piece::closed(cells, |uv| {
        // Rows crowd at the ends, where it curves most.
        let t = 0.4 * uv.y + 0.6 * (0.5 - 0.5 * (uv.y * PI).cos());
        let at = spline(path, if uv.y == 1.0 { 1.0 } else { t });
        let rounding =
            |end: Vec4| (1.0 - (1.0 - at.xyz().distance(end.xyz()) / end.w).max(0.0).powi(2)).sqrt();
        let along = (spline(path, t + 0.01) - spline(path, t - 0.01)).xyz().normalize();
        let across = facing.cross(along).normalize();
        let offset = around(uv.x) * at.w * rounding(ends[0]).min(rounding(ends[1]));
        at.xyz() + across * offset.x + along.cross(across) * offset.y * flatness
    })
}

/// A cord round a loop in the XY plane, whose points come from [`around`].
pub fn hoop(columns: usize, radius: f32, path: impl Fn(Vec2) -> Vec2) -> Piece {
    Piece::closed([columns, 8], |uv| {
        let (center, section) = (path(around(uv.x)), around(uv.y.fract()) * radius);
        (center + center.normalize() * section.y).extend(section.x)
    })
}

/// A plump star of five points that faces +Z.
pub fn star(radius: f32) -> Piece {
    Piece::closed([30, 6], |uv| {
        let reach = radius * (0.55 + 0.45 * zigzag(5.0 * uv.x).powf(1.4));
        (around(uv.x) * reach * (uv.y.min(1.0 - uv.y) * PI).sin()).extend(0.36 * radius * (uv.y * PI).cos())
    })
}

/// Cloth with two sides that meet at its border. u goes across one side up to 0.5, and back across the other.
pub fn sheet([columns, rows]: [usize; 2], thickness: f32, surface: impl Fn(Vec2) -> Vec3) -> Piece {
    Piece::closed([2 * columns, rows], |uv| {
        // From whole numbers, so that both sides get the very same border.
        let at = vec2((zigzag(uv.x) * columns as f32).round() / columns as f32, uv.y);
        let slope = |step: Vec2| surface(at + step) - surface(at - step);
        let normal = slope(Vec2::Y * 1e-3).cross(slope(Vec2::X * 1e-3)).normalize();
        let is_border = at.min_element() == 0.0 || at.max_element() == 1.0;
        surface(at) + normal * if is_border { 0.0 } else { (thickness / 2.0).copysign(0.5 - uv.x) }
    })
}

/// One loop of a bow that faces +Z, about 100 long towards +X. u runs across it, and v from the knot.
pub fn bow_loop() -> Piece {
    let profile = [[0.0, 0.0], [15.0, 14.0], [35.0, 46.0], [47.0, 74.0], [36.0, 92.0], [0.0, 95.0]];
    let piece = lathe_with([16, 12], &profile, |point, _| point * vec3(1.0, 1.0, 0.5));
    piece
        .with_uvs(|vertex| vec2(0.5 + vertex.position.x / 100.0, vertex.position.y / 100.0))
        .placed(pose([0.0; 3], [0.0, 0.0, -78.0]))
}
