//! The neck and the limbs, with their sleeves and boots. One hand waves a V, and one foot is kicked up.

use glam::{Affine3A, Vec3, vec3};

use super::brush::{self, GRIP};
use super::figure::Figure;
use super::forms::{aim, ball, lathe, loft, pose, sweep};
use super::skeleton::Bone;
use super::swatches::Swatch;

pub const WAVING_SHOULDER: Vec3 = vec3(-62.0, 548.0, 8.0);

pub fn add(figure: &mut Figure) {
    let neck = [[0.0, 670.0], [38.0, 660.0], [36.0, 620.0], [40.0, 580.0], [0.0, 570.0]];
    figure.wear(Swatch::Neck, Bone::Spine, lathe(14, &neck));

    let wrist = vec3(-208.0, 566.0, 112.0);
    add_sleeve(figure, Bone::WavingArm, [WAVING_SHOULDER, vec3(-146.0, 514.0, 56.0), wrist]);
    add_victory_sign(figure, pose(wrist.into(), [14.0, 12.0, 28.0]));
    let wrist = GRIP - vec3(38.0, -4.0, 14.0);
    add_sleeve(figure, Bone::Spine, [vec3(62.0, 548.0, 8.0), vec3(138.0, 488.0, 30.0), wrist]);
    add_fist(figure);

    let standing = pose([34.0, 0.0, 0.0], [0.0, 8.0, 0.0]);
    add_leg(figure, [vec3(62.0, 380.0, 0.0), vec3(46.0, 240.0, 6.0)], standing);
    let kicked = pose([-186.0, 122.0, -74.0], [38.0, 0.0, -46.0]);
    add_leg(figure, [vec3(-36.0, 380.0, 0.0), vec3(-50.0, 250.0, 34.0)], kicked);
}

fn add_sleeve(figure: &mut Figure, bone: Bone, [shoulder, elbow, wrist]: [Vec3; 3]) {
    let path = [shoulder.extend(30.0), elbow.extend(39.0), wrist.extend(42.0)].map(Into::into);
    figure.wear(Swatch::Sleeve, bone, sweep([16, 16], &path, Vec3::Z, 1.0));
    let cuff = [[0.0, -16.0], [29.0, -15.0], [33.0, -8.0], [34.0, 3.0], [29.0, 8.0], [0.0, 8.0]];
    figure.wear(Swatch::Cuff, bone, lathe(16, &cuff).placed(aim(wrist, 2.0 * wrist - elbow)));
}

/// A hand along +Y with its palm to +Z.
fn add_victory_sign(figure: &mut Figure, wrist: Affine3A) {
    let digit = |from: [f32; 3], to: [f32; 3]| {
        let path = [Vec3::from(from).extend(14.0), Vec3::from(to).extend(12.5)];
        sweep([10, 10], &path.map(Into::into), Vec3::Z, 1.0)
    };
    let pieces = [
        sweep([14, 12], &[[0.0, -4.0, 0.0, 29.0], [0.0, 68.0, 0.0, 34.0]], Vec3::Z, 0.8),
        digit([6.0, 38.0, 0.0], [32.0, 108.0, 4.0]),
        digit([-5.0, 38.0, 0.0], [-20.0, 113.0, 4.0]),
        digit([30.0, 18.0, 12.0], [-8.0, 44.0, 36.0]),
    ];
    pieces.into_iter().for_each(|piece| figure.wear(Swatch::Skin, Bone::WavingArm, piece.placed(wrist)));
}

fn add_fist(figure: &mut Figure) {
    let palm = ball([30.0, 35.0, 30.0]).placed(pose([-12.0, 0.0, -3.0], [0.0; 3]));
    let thumb = ball([23.0, 13.0, 14.0]).placed(pose([-14.0, 22.0, 22.0], [0.0, -24.0, 16.0]));
    let finger = |height: f32| ball([29.0, 14.0, 31.0]).placed(pose([8.0, height, 4.0], [0.0; 3]));
    for piece in [palm, thumb].into_iter().chain([-19.0, 0.0, 19.0].map(finger)) {
        figure.wear(Swatch::Skin, Bone::Spine, piece.placed(brush::held()));
    }
}

/// `sole` places a boot that stands on the origin.
fn add_leg(figure: &mut Figure, [hip, knee]: [Vec3; 2], sole: Affine3A) {
    let shin = |height: f32| sole.transform_point3(Vec3::Y * height);
    let path = [hip.extend(50.0), knee.extend(40.0), shin(135.0).extend(33.0), shin(70.0).extend(26.0)];
    figure.wear(Swatch::Leg, Bone::Root, sweep([14, 16], &path.map(Into::into), Vec3::X, 1.0));
    let boot = [
        [126.0, 0.0, 0.0, 0.0],
        [120.0, 39.0, 39.0, -39.0],
        [96.0, 37.0, 38.0, -37.0],
        [74.0, 35.0, 40.0, -35.0],
        [58.0, 38.0, 66.0, -38.0],
        [40.0, 43.0, 86.0, -41.0],
        [21.0, 44.0, 91.0, -42.0],
        [14.0, 47.0, 95.0, -45.0],
        [3.0, 46.0, 94.0, -44.0],
        [0.5, 36.0, 80.0, -34.0],
        [0.0, 0.0, 20.0, 20.0],
    ];
    let cuff = [[0.0, 140.0], [39.0, 143.0], [48.0, 135.0], [50.0, 120.0], [46.0, 108.0], [0.0, 106.0]];
    figure.wear(Swatch::Boot, Bone::Root, loft([20, 20], &boot).placed(sole));
    figure.wear(Swatch::Sock, Bone::Root, lathe(20, &cuff).placed(sole));
    figure.wear(
        Swatch::Gold,
        Bone::Root,
        ball([10.0, 10.0, 7.0]).placed(sole * pose([0.0, 85.0, 40.0], [0.0; 3])),
    );
}
