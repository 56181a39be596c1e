//! The neck and the limbs, with their sleeves and boots. One hand waves, and one foot is kicked up.

use glam::{Affine3A, Vec3, vec3};

use super::brush::GRIP;
use super::figure::Figure;
use super::forms::{aim, ball, lathe, loft, pose, sweep};
use super::skeleton::Bone;
use super::swatches::Swatch;

pub const WAVING_SHOULDER: Vec3 = vec3(-62.0, 548.0, 8.0);

pub fn add(figure: &mut Figure) {
    let neck = [[0.0, 670.0], [38.0, 660.0], [36.0, 620.0], [40.0, 580.0], [0.0, 570.0]];
    figure.wear(Swatch::Neck, Bone::Spine, lathe(14, &neck));

    let wrist = vec3(-222.0, 578.0, 88.0);
    add_sleeve(figure, Bone::WavingArm, [WAVING_SHOULDER, vec3(-152.0, 524.0, 48.0), wrist]);
    add_open_hand(figure, pose(wrist.into(), [14.0, 8.0, 36.0]));
    add_sleeve(
        figure,
        Bone::Spine,
        [vec3(62.0, 548.0, 8.0), vec3(136.0, 488.0, 40.0), GRIP - vec3(30.0, 0.0, 18.0)],
    );
    add_fist(figure);

    let standing = pose([46.0, 0.0, 0.0], [0.0, 10.0, 0.0]);
    add_leg(figure, [vec3(58.0, 370.0, 0.0), vec3(50.0, 240.0, 6.0)], standing);
    let kicked = pose([-168.0, 92.0, -72.0], [36.0, 0.0, -30.0]);
    add_leg(figure, [vec3(-34.0, 370.0, 0.0), vec3(-58.0, 246.0, 26.0)], kicked);
}

fn add_sleeve(figure: &mut Figure, bone: Bone, [shoulder, elbow, wrist]: [Vec3; 3]) {
    let path = [shoulder.extend(30.0), elbow.extend(39.0), wrist.extend(42.0)].map(Into::into);
    figure.wear(Swatch::Sleeve, bone, sweep([16, 16], &path, Vec3::Z, 1.0));
    let cuff = [[0.0, -16.0], [29.0, -15.0], [33.0, -8.0], [34.0, 3.0], [29.0, 8.0], [0.0, 8.0]];
    figure.wear(Swatch::Ribbon, bone, lathe(16, &cuff).placed(aim(wrist, 2.0 * wrist - elbow)));
}

/// A mitten along +Y with its palm to +Z.
fn add_open_hand(figure: &mut Figure, wrist: Affine3A) {
    let palm = [[0.0, -8.0, 0.0, 22.0], [0.0, 38.0, 0.0, 33.0], [0.0, 84.0, 6.0, 30.0]];
    let thumb = [[6.0, 22.0, 4.0, 15.0], [30.0, 36.0, 9.0, 14.0], [50.0, 54.0, 12.0, 12.0]];
    for piece in [sweep([14, 14], &palm, Vec3::Z, 0.66), sweep([10, 10], &thumb, Vec3::Z, 1.0)] {
        figure.wear(Swatch::Skin, Bone::WavingArm, piece.placed(wrist));
    }
}

fn add_fist(figure: &mut Figure) {
    let grip = pose(GRIP.into(), [0.0, 0.0, -14.0]);
    let thumb = ball([22.0, 13.0, 14.0]).placed(pose([-6.0, 19.0, 23.0], [0.0, -20.0, 10.0]));
    for piece in [ball([37.0, 33.0, 34.0]), thumb] {
        figure.wear(Swatch::Skin, Bone::Spine, piece.placed(grip));
    }
}

/// `sole` places a boot that stands on the origin.
fn add_leg(figure: &mut Figure, [hip, knee]: [Vec3; 2], sole: Affine3A) {
    let shin = |height: f32| sole.transform_point3(Vec3::Y * height);
    let path = [hip.extend(48.0), knee.extend(42.0), shin(150.0).extend(35.0), shin(80.0).extend(28.0)];
    figure.wear(Swatch::Leg, Bone::Root, sweep([14, 16], &path.map(Into::into), Vec3::X, 1.0));
    let boot = [
        [140.0, 0.0, 0.0, 0.0],
        [134.0, 42.0, 42.0, -42.0],
        [105.0, 41.0, 42.0, -41.0],
        [80.0, 40.0, 46.0, -40.0],
        [64.0, 43.0, 74.0, -43.0],
        [44.0, 48.0, 96.0, -46.0],
        [22.0, 49.0, 101.0, -47.0],
        [14.0, 51.0, 104.0, -49.0],
        [3.0, 50.0, 103.0, -48.0],
        [0.5, 40.0, 90.0, -38.0],
        [0.0, 0.0, 20.0, 20.0],
    ];
    let cuff = [[0.0, 160.0], [42.0, 162.0], [52.0, 152.0], [54.0, 134.0], [50.0, 120.0], [0.0, 118.0]];
    figure.wear(Swatch::Boot, Bone::Root, loft([20, 20], &boot).placed(sole));
    figure.wear(Swatch::Sock, Bone::Root, lathe(20, &cuff).placed(sole));
    figure.wear(
        Swatch::Gold,
        Bone::Root,
        ball([10.0, 10.0, 7.0]).placed(sole * pose([0.0, 96.0, 43.0], [0.0; 3])),
    );
}
