//! The built-in models' geometry. Each is centred on the origin and about 2 units across.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Mesh, Vertex};

/// A unit sphere. The middle of its texture faces +Z, upright and not mirrored.
pub fn sphere() -> Mesh {
    grid(128, 64, [true, false], |uv| {
        let (around, down) = ((uv.x - 0.5) * TAU, uv.y * PI);
        // Exactly zero at the poles, so that their vertices weld.
        let ring = if uv.y == 1.0 { 0.0 } else { down.sin() };
        let normal = vec3(ring * around.sin(), down.cos(), ring * around.cos());
        (normal, normal)
    })
}

/// From -1 to 1 on each axis, with the whole texture on each face.
pub fn cube() -> Mesh {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z * normal.y };
        let right = up.cross(normal);
        indices.extend([0, 2, 1, 1, 2, 3].map(|corner| vertices.len() as u32 + corner));
        vertices.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|uv| {
            Vertex::new(normal + right * (2.0 * uv.x - 1.0) + up * (1.0 - 2.0 * uv.y), normal, uv)
        }));
    }
    Mesh::new(vertices, indices)
}

/// A ring whose hole faces +Z.
pub fn torus() -> Mesh {
    tube(128, 0.3, |angle| vec3(angle.sin(), angle.cos(), 0.0) * 0.7)
}

/// A trefoil knot, which shows bands, highlights and inner lines from every side.
pub fn knot() -> Mesh {
    tube(320, 0.185, |angle| {
        let x = angle.sin() + 1.9 * (2.0 * angle).sin();
        let y = 1.9 * (2.0 * angle).cos() - angle.cos();
        vec3(x, y, 0.95 * (3.0 * angle).sin()) * 0.3
    })
}

/// A tube around a closed curve that never runs along Z.
fn tube(segments: u32, radius: f32, curve: impl Fn(f32) -> Vec3) -> Mesh {
    grid(segments, 48, [true, true], |uv| {
        let along = uv.x * TAU;
        let tangent = (curve(along + 1e-2) - curve(along - 1e-2)).normalize();
        let side = Vec3::Z.cross(tangent).normalize();
        let (sin, cos) = (uv.y * TAU).sin_cos();
        let normal = side * sin - tangent.cross(side) * cos;
        (curve(along) + normal * radius, normal)
    })
}

/// A surface from a function of texture coordinates that gives position and normal. Along an axis that
/// `wraps`, the last row is placed exactly on the first.
fn grid(columns: u32, rows: u32, wraps: [bool; 2], surface: impl Fn(Vec2) -> (Vec3, Vec3)) -> Mesh {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            let (position, normal) = surface(Vec2::select(wraps.into(), uv.fract(), uv));
            if row < rows && column < columns {
                let (here, below) = (vertices.len() as u32, vertices.len() as u32 + columns + 1);
                indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
            vertices.push(Vertex::new(position, normal, uv));
        }
    }
    Mesh::new(vertices, indices)
}

/// A disc of radius 1 that faces +Y.
pub fn disc() -> Mesh {
    grid(192, 1, [true, false], |uv| {
        let (sin, cos) = (uv.x * TAU).sin_cos();
        (vec3(sin, 0.0, cos) * uv.y, Vec3::Y)
    })
}
