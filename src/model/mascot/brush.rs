//! The big paintbrush in the left hand.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3, vec3};

use super::curve::ease;
use super::figure::Figure;
use super::forms::{lathe, lathe_with, pose};
use super::skeleton::Bone;
use super::swatches::Swatch;

/// Where the hand holds it. Its parts are measured from here.
pub const GRIP: Vec3 = vec3(262.0, 472.0, 84.0);

pub fn held() -> Affine3A {
    pose(GRIP.into(), [-5.0, 0.0, -19.0])
}

pub fn add(figure: &mut Figure) {
    let handle = [
        [0.0, -280.00],
        [9.0, -332.0],
        [11.0, -280.0],
        [15.0, -160.0],
        [19.0, 20.0],
        [20.0, 130.0],
        [0.0, 150.0],
    ];
    let ferrule = [
        [0.0, 118.0],
        [24.0, 120.0],
        [29.0, 128.0],
        [25.0, 137.0],
        [30.0, 146.0],
        [27.0, 155.0],
        [31.0, 180.0],
        [37.0, 206.0],
        [42.0, 215.0],
        [37.0, 224.0],
        [0.0, 224.0],
    ];
    let finial =
        [[0.0, -356.0], [13.0, -350.0], [17.0, -336.0], [12.0, -322.0], [15.0, -312.0], [0.0, -308.0]];
    let tuft = [
        [0.0, 210.0],
        [36.0, 222.0],
        [60.0, 268.0],
        [61.0, 318.0],
        [40.0, 368.0],
        [16.0, 410.0],
        [0.0, 446.0],
    ];
    let bristles = lathe_with([27, 16], &tuft, |point, uv| {
        let groove = 1.0 - 0.04 * (uv.x * 9.0 * TAU).cos() * ease(0.7, 0.3, uv.y);
        point * vec3(groove, 1.0, groove) + Vec3::X * 44.0 * ease(300.0, 520.0, point.y)
    });
    for (swatch, piece) in [
        (Swatch::Wood, lathe(12, &handle)),
        (Swatch::Gold, lathe(18, &ferrule)),
        (Swatch::Gold, lathe(12, &finial)),
        (Swatch::Bristles, bristles),
    ] {
        figure.wear(swatch, Bone::Spine, piece.placed(held()));
    }
}
