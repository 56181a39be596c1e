//! A blouse, a pleated skirt with a belt, and a cape with a collar.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::curve::{ease, spline, zigzag};
use super::figure::Figure;
use super::forms::{around, ball, bow_loop, hoop, lathe, lathe_with, loft, pose, sheet, star};
use super::piece::Piece;
use super::skeleton::Bone;
use super::swatches::Swatch;
use crate::mesh::Vertex;

const PLEATS: f32 = 12.0;
pub const CAPE_FOLDS: f32 = 5.0;
/// The body's depth for each unit of its width.
const OVAL: Vec3 = vec3(1.0, 1.0, 0.86);

pub fn add(figure: &mut Figure) {
    // The hips swing out over the standing leg.
    let lean = pose([0.0, 600.0, 0.0], [0.0, 0.0, 4.0]) * Affine3A::from_translation(Vec3::Y * -600.0);
    let mut wear = |swatch: Swatch, piece: Piece| figure.wear(swatch, Bone::Spine, piece.placed(lean));
    wear(Swatch::Blouse, blouse());
    wear(Swatch::Skirt, skirt());
    wear(Swatch::Frill, petticoat());
    wear(Swatch::Cape, cape());
    wear(Swatch::Gold, star(42.0).placed(pose([-3.0, 432.0, -166.0], [-27.0, 180.0, 0.0])));
    wear(Swatch::Collar, collar());

    let belt = [
        [0.0, 444.0],
        [82.0, 444.0],
        [89.0, 439.0],
        [91.0, 426.0],
        [94.0, 413.0],
        [88.0, 408.0],
        [0.0, 408.0],
    ];
    wear(Swatch::Leather, lathe(28, &belt).placed(Affine3A::from_scale(OVAL)));
    let buckle = hoop(24, 5.5, |at| at.signum() * at.abs().powf(0.55) * vec2(24.0, 19.0));
    wear(Swatch::Gold, buckle.placed(pose([0.0, 426.0, 82.0], [-6.0, 0.0, 0.0])));
    wear(Swatch::Gold, ball([15.0, 4.0, 4.0]).placed(pose([-9.0, 426.0, 85.0], [0.0; 3])));
    wear(Swatch::Gold, ball([8.0, 8.0, 5.0]).placed(pose([0.0, 478.0, 76.0], [0.0; 3])));

    let throat = pose([0.0, 552.0, 94.0], [-14.0, 0.0, 0.0]);
    for side in [1.0, -1.0] {
        wear(
            Swatch::NeckBow,
            bow_loop().placed(throat * Affine3A::from_scale(vec3(0.78 * side, -0.64, 0.7))),
        );
    }
    wear(Swatch::Gold, star(29.0).placed(throat * pose([0.0, 0.0, 15.0], [0.0; 3])));
}

fn blouse() -> Piece {
    let rings = [
        [602.0, 0.0, 0.0, 0.0],
        [592.0, 46.0, 40.0, -40.0],
        [560.0, 76.0, 62.0, -58.0],
        [510.0, 80.0, 74.0, -66.0],
        [462.0, 82.0, 75.0, -70.0],
        [430.0, 76.0, 64.0, -62.0],
        [420.0, 0.0, 0.0, 0.0],
    ];
    loft([24, 14], &rings)
}

/// How far the hem rises as the skirt swings.
fn swing(point: Vec3) -> Vec3 {
    Vec3::Y * ease(420.0, 296.0, point.y) * (0.0003 * point.x * point.x - 0.04 * point.x + 0.05 * point.z)
}

fn skirt() -> Piece {
    let profile = [
        [0.0, 425.0],
        [84.0, 420.0],
        [116.0, 393.0],
        [148.0, 356.0],
        [172.0, 320.0],
        [177.0, 305.0],
        [161.0, 312.0],
        [90.0, 360.0],
        [0.0, 370.0],
    ];
    let pleated = |point: Vec3, uv: Vec2| {
        let fullness = 1.03 - 0.11 * ease(0.62, 0.0, zigzag(uv.x * PLEATS)) * ease(425.0, 330.0, point.y);
        point * OVAL * vec3(fullness, 1.0, fullness) + swing(point)
    };
    let cone = |vertex: &Vertex| {
        let level = around(vertex.uv.x);
        vec3(level.x, 0.85 - 3.0 * ease(0.6, 0.8, vertex.uv.y), level.y)
    };
    // All pleats share one strip of paint, which keeps their edges crisp.
    lathe_with([6 * PLEATS as usize, 16], &profile, pleated)
        .shaded_like(0.75, cone)
        .with_uvs(|vertex| vertex.uv.with_x(0.2 * zigzag(vertex.uv.x * PLEATS)))
}

fn petticoat() -> Piece {
    let profile =
        [[0.0, 360.0], [115.0, 338.0], [151.0, 302.0], [154.0, 286.0], [116.0, 306.0], [0.0, 335.0]];
    lathe_with([96, 5], &profile, |point, uv| {
        let scallop = (uv.x * 8.0 * TAU).sin().abs() * ease(312.0, 288.0, point.y);
        point * OVAL * (1.0 + 0.045 * scallop * vec3(1.0, -1.0, 1.0)) + swing(point)
    })
}

/// A point of cloth that hangs round the back, from a profile of radius, height and degrees to each side.
fn draped(profile: &[[f32; 3]], at: Vec2, ripple: f32) -> Vec3 {
    let ring = spline(profile, at.y.clamp(0.0, 1.0));
    let level = around((2.0 * at.x - 1.0) * ring.z / 360.0) * (ring.x + ripple);
    vec3(level.x, ring.y, level.y) * OVAL
}

fn cape() -> Piece {
    let profile = [
        [60.0, 585.0, 72.0],
        [122.0, 522.0, 66.0],
        [172.0, 428.0, 68.0],
        [222.0, 330.0, 74.0],
        [280.0, 236.0, 78.0],
    ];
    let piece = sheet([40, 12], 8.0, |at| {
        let fold = -(at.x * CAPE_FOLDS * TAU).cos() * at.y;
        let point = draped(&profile, at, 22.0 * fold);
        let rise = 0.0004 * point.x * point.x - 0.06 * point.x - 12.0 * fold;
        point + vec3(-26.0, rise, -14.0) * at.y.powi(3)
    });
    piece.shaded_like(0.45, |vertex| {
        let outwards = vertex.position.with_y(0.0).normalize() + 0.4 * Vec3::Y;
        outwards * outwards.dot(vertex.normal)
    })
}

fn collar() -> Piece {
    let profile = [[42.0, 612.0, 172.0], [84.0, 596.0, 164.0], [116.0, 566.0, 152.0], [134.0, 528.0, 140.0]];
    sheet([28, 6], 9.0, |at| {
        let point = draped(&profile, at, 4.0 * (at.x * 7.0 * TAU).cos() * at.y);
        point + Vec3::Y * 0.0018 * point.x * point.x * at.y
    })
}
