//! A bob with a fringe, twin tails and a cowlick, measured from the centre of the head.

use glam::{Affine3A, Vec2, Vec3, Vec4Swizzles, vec2, vec3};

use super::curve::{ease, spline};
use super::figure::Figure;
use super::forms::{around, ball, bow_loop, pose, star, sweep};
use super::head::{CENTER, CHIN, in_place};
use super::materials::Stuff;
use super::piece::Piece;
use super::skeleton::Bone;
use super::strands::Strand;
use super::swatches::Swatch;
use crate::mesh::Vertex;

/// Where the left tail starts.
pub const TIE: Vec3 = vec3(200.0, 150.0, -55.0);
pub const COWLICK_ROOT: Vec3 = vec3(0.0, 245.0, 30.0);

/// The half width, height and depth of the dome that the clumps lie on.
const DOME: Vec3 = vec3(243.0, 246.0, 232.0);
const DOME_CENTER: Vec3 = vec3(0.0, 10.0, -6.0);
const TOP: f32 = DOME_CENTER.y + DOME.y + 20.0;
/// The drop at which v is 1.
const LONGEST_DROP: f32 = 160.0;

/// Hair that falls from the crown. Bearings are degrees to the figure's left, and drops are degrees down.
#[derive(Clone, Copy)]
struct Clump {
    bearing: f32,
    half_angle: f32,
    drop: f32,
    /// How far its middle, and its tip, swing to the left.
    swing: [f32; 2],
    /// Above the dome, along its length and at its tip.
    lift: f32,
    flick: f32,
}

const fn clump(bearing: f32, half_angle: f32, drop: f32, swing: [f32; 2], lift: f32, flick: f32) -> Clump {
    Clump { bearing, half_angle, drop, swing, lift, flick }
}

const FRINGE: [Clump; 7] = [
    clump(-1.0, 13.0, 107.0, [-5.0, 5.0], 15.0, -20.0),
    clump(-20.0, 13.5, 99.0, [-6.0, -5.0], 6.0, -12.0),
    clump(21.0, 13.5, 99.0, [1.0, 12.0], 7.0, -12.0),
    clump(-37.0, 11.0, 109.0, [-7.0, -10.0], -1.0, 0.0),
    clump(39.0, 11.0, 110.0, [5.0, 10.0], -1.0, 0.0),
    clump(-8.0, 7.0, 102.0, [-6.0, -3.0], -3.0, -10.0),
    clump(9.0, 7.5, 100.0, [-1.0, 6.0], -2.0, -10.0),
];

/// The left half of the rest: the lock beside the cheek, and from there to the nape.
const LOCK: Clump = clump(56.0, 14.0, 153.0, [8.0, -12.0], 13.0, -14.0);
const BOB: [Clump; 5] = [
    clump(77.0, 15.5, 141.0, [4.0, -7.0], 2.0, 20.0),
    clump(100.0, 16.0, 148.0, [4.0, -11.0], 10.0, -16.0),
    clump(122.0, 17.0, 145.0, [1.0, -11.0], 0.0, 16.0),
    clump(146.0, 16.0, 151.0, [-4.0, 8.0], 10.0, -20.0),
    clump(168.0, 16.0, 149.0, [-2.0, 5.0], 0.0, -14.0),
];

/// The middle of the left tail, and its radius.
const TAIL: [[f32; 4]; 8] = [
    [185.0, 135.0, -55.0, 22.0],
    [268.0, 192.0, -70.0, 34.0],
    [352.0, 165.0, -88.0, 56.0],
    [396.0, 60.0, -104.0, 72.0],
    [388.0, -62.0, -116.0, 70.0],
    [362.0, -180.0, -122.0, 54.0],
    [372.0, -280.0, -118.0, 32.0],
    [440.0, -338.0, -104.0, 2.0],
];

pub fn add(figure: &mut Figure) {
    let mut grow = |strand: Strand, bone: Bone, piece: Piece| {
        figure.add(Stuff::Hair, bone, in_place(piece.with_uvs(|vertex| strand.uv(vertex.uv))));
    };
    grow(Strand::Under, Bone::Head, cap());
    FRINGE.iter().for_each(|clump| grow(Strand::Crown, Bone::Head, clump.piece(45.0)));
    grow(Strand::Loose, Bone::Cowlick, cowlick());
    let half: Vec<Piece> = BOB.iter().map(|clump| clump.piece(42.0)).chain([LOCK.piece(67.0)]).collect();
    let tail = tail();
    for (side, bone) in [(1.0, Bone::LeftTail), (-1.0, Bone::RightTail)] {
        half.iter().for_each(|piece| grow(Strand::Crown, Bone::Head, piece.clone().on_side(side)));
        tail.iter().for_each(|piece| grow(Strand::Loose, bone, piece.clone().on_side(side)));
    }
    add_ornaments(figure);
}

/// The figure seen from the front, with v from the top of the head to the chin.
pub fn front_uv(position: Vec3) -> Vec2 {
    vec2(position.x, CENTER.y + TOP - position.y) / (TOP - CHIN) + vec2(0.5, 0.0)
}

/// Below its widest, the dome hangs straight and then tucks in.
fn on_dome(bearing: f32, drop: f32, lift: f32) -> Vec3 {
    let (below, radii) = ((drop - 90.0).max(0.0), DOME + lift);
    let (ring, height) = drop.min(90.0).to_radians().sin_cos();
    let level = around(0.5 + bearing / 360.0) * ring * (1.0 - 0.2 * (below / 60.0).powf(2.5));
    DOME_CENTER + vec3(level.x, height, level.y) * radii - Vec3::Y * 4.2 * below
}

/// Level below the ring of sheen and turning quickly there, which draws any look's highlight out along it.
fn dome_normal(vertex: &Vertex) -> Vec3 {
    let outwards = vertex.position - DOME_CENTER;
    outwards.with_y(outwards.y * (0.25 + 0.8 * ease(95.0, 175.0, outwards.y)))
}

/// u from edge to edge on both sides of a clump.
fn across(vertex: &Vertex) -> f32 {
    0.5 + 0.5 * around(vertex.uv.x).x
}

impl Clump {
    /// It narrows over the last `taper` degrees.
    fn piece(&self, taper: f32) -> Piece {
        // Rows crowd at the tip.
        let drop_at = |v: f32| self.drop * v * (1.35 - 0.35 * v * v);
        let surface = |uv: Vec2| {
            let drop = drop_at(uv.y);
            let (share, tip) = (drop / self.drop, (1.0 - (self.drop - drop) / taper).max(0.0));
            let section = around(uv.x) * if uv.y == 1.0 { 0.0 } else { 1.0 - tip.powf(2.3) };
            let swing =
                self.swing[0] * ease(0.1, 0.7, share) + (self.swing[1] - self.swing[0]) * tip.powf(2.5);
            let lift = self.lift + self.flick * tip.powi(3) + 0.85 * self.half_angle * section.y;
            let from_crown = ease(12.0, 62.0, drop);
            let bearing = self.bearing + swing + self.half_angle * section.x;
            on_dome(bearing, drop, 8.0 + (lift - 8.0) * from_crown)
        };
        Piece::closed([8, 24], surface)
            .shaded_like(0.86, dome_normal)
            .with_uvs(|vertex| vec2(across(vertex), drop_at(vertex.uv.y) / LONGEST_DROP))
    }
}

/// Fills the gaps between the clumps down to the hairline, and from there closes in on the neck.
fn cap() -> Piece {
    const NECK: Vec3 = vec3(0.0, -226.0, -20.0);
    let surface = |uv: Vec2| {
        let bearing = (uv.x - 0.5) * 360.0;
        let hairline = 62.0 + 70.0 * ease(54.0, 88.0, bearing.abs());
        let drop = hairline * (uv.y / 0.8).min(1.0);
        on_dome(bearing, drop, -7.0 - 14.0 * ease(105.0, 132.0, drop)).lerp(NECK, ease(0.8, 1.0, uv.y))
    };
    Piece::closed([28, 15], surface).shaded_like(0.86, dome_normal)
}

fn loose(cells: [usize; 2], path: &[[f32; 4]], facing: Vec3, flatness: f32) -> Piece {
    sweep(cells, path, facing, flatness).with_uvs(|vertex| vec2(across(vertex), vertex.uv.y))
}

fn cowlick() -> Piece {
    let path = [
        [0.0, 0.0, 0.0, 4.0],
        [12.0, 44.0, 6.0, 6.0],
        [2.0, 84.0, 16.0, 14.0],
        [-38.0, 104.0, 28.0, 19.0],
        [-82.0, 96.0, 38.0, 12.0],
        [-116.0, 66.0, 44.0, 1.0],
    ];
    loose([10, 24], &path, Vec3::Z, 0.6).placed(Affine3A::from_translation(COWLICK_ROOT))
}

/// Clumps that twist round its middle, of which the shorter ones peel away at their tips.
fn tail() -> [Piece; 5] {
    let from_middle = |vertex: &Vertex| {
        let offsets = (0..=16).map(|step| vertex.position - spline(&TAIL, step as f32 / 16.0).xyz());
        offsets.map(|offset| offset * (1e3 / offset.length_squared().max(1.0)).powi(3)).sum()
    };
    let clump = |(degrees, length, flick): (f32, f32, f32)| {
        let path: [[f32; 4]; 13] = std::array::from_fn(|index| {
            let share = index as f32 / 12.0;
            let (t, turn) = (share * length, around(0.5 + (degrees + 30.0 * share) / 360.0));
            let middle = spline(&TAIL, t);
            let along = (spline(&TAIL, t + 0.02) - spline(&TAIL, t - 0.02)).xyz().normalize();
            let outwards = Vec3::Z.cross(along) * turn.x + Vec3::Z * turn.y;
            let center = middle.xyz() + outwards * (0.45 * middle.w + flick * share.powi(6));
            center.extend(1.2 + 0.72 * middle.w * (1.0 - (1.0 - length.powi(12)) * share.powi(4))).into()
        });
        let piece = loose([12, 32], &path, Vec3::Z, 1.0).shaded_like(0.7, from_middle);
        piece.with_uvs(|vertex| vertex.uv * vec2(1.0, length))
    };
    [(-15.0, 1.0, 0.0), (62.0, 0.7, 84.0), (135.0, 0.83, 62.0), (190.0, 0.86, 30.0), (258.0, 0.84, 66.0)]
        .map(clump)
}

fn add_ornaments(figure: &mut Figure) {
    let bow = [
        (Swatch::HairBow, bow_loop()),
        (Swatch::HairBow, bow_loop().on_side(-1.0)),
        (Swatch::Gold, ball([21.0, 21.0, 22.0])),
    ];
    for (swatch, piece) in bow {
        let tied = piece.placed(pose([222.0, 184.0, 8.0], [-14.0, 26.0, -50.0]));
        figure.wear(swatch, Bone::Head, in_place(tied.clone()));
        figure.wear(swatch, Bone::Head, in_place(tied.on_side(-1.0)));
    }
    let pin = star(36.0).placed(pose(on_dome(-42.0, 73.0, 25.0).into(), [-16.0, -38.0, 14.0]));
    figure.wear(Swatch::Gold, Bone::Head, in_place(pin));
}
