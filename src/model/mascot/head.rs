//! The shape of the head and the brows, and how the face's maps lie on it.

use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec3};

use super::curve::{bell, ease, spline};
use super::figure::Figure;
use super::forms::{around, on_ring};
use super::materials::Stuff;
use super::piece::Piece;
use super::skeleton::Bone;
use crate::mesh::Vertex;

/// The face, its paint and the hair are all measured from here.
pub const CENTER: Vec3 = vec3(0.0, 850.0, 0.0);
pub const CHIN: f32 = -232.0;
pub const NOSE: f32 = -126.0;
/// The side of the square that the face's maps cover, seen from the front.
pub const MAP_SIDE: f32 = 500.0;

/// Height, half width, front and back.
const RINGS: [[f32; 4]; 11] = [
    [225.0, 0.0, -5.0, -5.0],
    [198.0, 105.0, 95.0, -105.0],
    [125.0, 185.0, 170.0, -180.0],
    [35.0, 218.0, 200.0, -210.0],
    [-40.0, 221.0, 201.0, -205.0],
    [-92.0, 214.0, 199.0, -182.0],
    [-136.0, 201.0, 202.0, -145.0],
    [-173.0, 167.0, 195.0, -98.0],
    [-203.0, 110.0, 180.0, -40.0],
    [-224.0, 46.0, 160.0, 40.0],
    [CHIN, 0.0, 122.0, 122.0],
];
/// Above 2, the face is flatter than an ellipse, which keeps the eyes in view.
const SQUARENESS: f32 = 2.3;

pub fn add(figure: &mut Figure) {
    figure.add(Stuff::Face, Bone::Head, in_place(skull()));
    for side in [1.0, -1.0] {
        figure.add(Stuff::Brows, Bone::Head, in_place(brow().on_side(side)));
    }
}

pub fn in_place(piece: Piece) -> Piece {
    piece.placed(Affine3A::from_translation(CENTER))
}

/// The place on the face, from the front, that a UV of its maps shows.
pub fn point_of(uv: Vec2) -> Vec2 {
    (uv - 0.5) * vec2(MAP_SIDE, -MAP_SIDE)
}

pub fn uv_of(point: Vec2) -> Vec2 {
    point / vec2(MAP_SIDE, -MAP_SIDE) + 0.5
}

pub fn half_width(height: f32) -> f32 {
    ring_at(height).y
}

fn ring_at(height: f32) -> Vec4 {
    let halve = |(above, below): (f32, f32), _| {
        let middle = above.midpoint(below);
        if spline(&RINGS, middle).x > height { (middle, below) } else { (above, middle) }
    };
    spline(&RINGS, (0..16).fold((0.0, 1.0), halve).0)
}

/// The point of a ring at x = `across` half widths, on the front.
fn on_face(ring: Vec4, across: f32) -> Vec3 {
    let point =
        on_ring(ring, vec2(across, (1.0 - across.abs().powf(SQUARENESS)).max(0.0).powf(1.0 / SQUARENESS)));
    let nose = bell(0.0, 17.0, point.x) * bell(NOSE, if point.y > NOSE { 26.0 } else { 14.0 }, point.y);
    point + Vec3::Z * 8.0 * nose
}

fn skull() -> Piece {
    // Columns crowd at the front, for the nose.
    let direction = |u: f32| {
        let from_front = (u - 0.5).abs();
        around(0.5 + from_front * (0.45 + 1.1 * from_front)) * vec2(1.0_f32.copysign(u - 0.5), 1.0)
    };
    let surface = |uv: Vec2| {
        let (ring, direction) = (spline(&RINGS, uv.y), direction(uv.x));
        let across = if uv.x == 0.0 { 0.0 } else { direction.x };
        if direction.y > 0.0 { on_face(ring, across) } else { on_ring(ring, direction.with_x(across)) }
    };
    // Behind the widest point the map goes on outwards, so that the face is not repeated on the back.
    let unwrap = |vertex: &Vertex| {
        let direction = direction(vertex.uv.x);
        let behind = (spline(&RINGS, vertex.uv.y).y * (1.0 - 0.12 * direction.y)).copysign(vertex.uv.x - 0.5);
        uv_of(vec2(if direction.y > 0.0 { vertex.position.x } else { behind }, vertex.position.y))
    };
    // Shaded as an upright column, the face takes no blotches round the nose and the jaw.
    let column = |vertex: &Vertex| {
        let Vec3 { x, y, z } = vertex.position;
        vec3(0.75 * x, 250.0 * ease(40.0, 225.0, y), z + 20.0)
    };
    Piece::closed([48, 40], surface).shaded_like(0.94, column).with_uvs(unwrap)
}

/// A flat card, since those get no outline.
fn brow() -> Piece {
    const STEPS: u32 = 12;
    /// x, y and half the thickness.
    const ARCH: [[f32; 3]; 4] =
        [[56.0, 19.0, 1.0], [82.0, 28.0, 4.4], [112.0, 27.0, 3.9], [142.0, 13.0, 0.5]];
    let middle = spline(&ARCH, 0.5);
    let skin = |x: f32, y: f32| on_face(ring_at(y), x / half_width(y));
    let touch = skin(middle.x, middle.y);
    let normal =
        (skin(middle.x + 5.0, middle.y) - touch).cross(skin(middle.x, middle.y + 5.0) - touch).normalize();
    let corner = |index: u32| {
        let uv = vec2((index / 2) as f32 / STEPS as f32, (index % 2) as f32);
        let at = spline(&ARCH, uv.x);
        let point = vec2(at.x, at.y + at.z * (1.0 - 2.0 * uv.y));
        let depth = touch.z + 2.0 - (point - touch.truncate()).dot(normal.truncate()) / normal.z;
        Vertex::new(point.extend(depth), vec3(0.3, 0.0, 1.0).normalize(), uv)
    };
    Piece {
        vertices: (0..2 * STEPS + 2).map(corner).collect(),
        quads: (0..STEPS).map(|step| [0, 1, 3, 2].map(|corner| 2 * step + corner)).collect(),
    }
}
