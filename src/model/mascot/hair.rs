//! A bob with a fringe, twin tails and a cowlick, measured from the centre of the head.

use glam::{Affine3A, Vec2, Vec3, Vec4Swizzles, vec2, vec3};

use super::curve::{ease, spline};
use super::figure::Figure;
use super::forms::{around, bow, pose, star, sweep};
use super::head::{CENTER, CHIN, in_place};
use super::materials::Stuff;
use super::piece::Piece;
use super::skeleton::Bone;
use super::strands::Strand;
use super::swatches::Swatch;
use crate::mesh::Vertex;

/// Where the left tail starts.
pub const TIE: Vec3 = vec3(200.0, 150.0, -55.0);
pub const COWLICK_ROOT: Vec3 = vec3(0.0, 235.0, 30.0);

/// The half width, height and depth of the dome that the clumps lie on.
const DOME: Vec3 = vec3(246.0, 238.0, 234.0);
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
    /// How far its tip swings to the left.
    swing: f32,
    /// Above the dome, along its length and at its tip.
    lift: f32,
    flick: f32,
}

const fn clump(bearing: f32, half_angle: f32, drop: f32, swing: f32, lift: f32, flick: f32) -> Clump {
    Clump { bearing, half_angle, drop, swing, lift, flick }
}

const FRINGE: [Clump; 7] = [
    clump(2.0, 13.5, 106.0, -6.0, 9.0, -14.0),
    clump(-19.0, 12.5, 97.0, -7.0, 4.0, -8.0),
    clump(22.0, 12.5, 96.0, 5.0, 4.0, -8.0),
    clump(-38.0, 12.0, 103.0, -8.0, 0.0, -2.0),
    clump(40.0, 12.0, 102.0, 6.0, 0.0, -2.0),
    clump(-10.0, 6.0, 95.0, -3.0, -3.0, -8.0),
    clump(12.0, 6.0, 99.0, -1.0, -3.0, -8.0),
];

/// The left half of the rest, from the lock beside the cheek to the nape.
const BOB: [Clump; 6] = [
    clump(60.0, 13.0, 156.0, -10.0, 9.0, -8.0),
    clump(79.0, 13.5, 143.0, -3.0, 3.0, 22.0),
    clump(101.0, 15.0, 146.0, -5.0, 7.0, -4.0),
    clump(123.0, 15.0, 143.0, -5.0, 1.0, 26.0),
    clump(146.0, 15.0, 147.0, 3.0, 7.0, -4.0),
    clump(168.5, 15.0, 144.0, 2.0, 2.0, 8.0),
];

/// The middle of the left tail, and its radius.
const TAIL: [[f32; 4]; 7] = [
    [185.0, 135.0, -55.0, 24.0],
    [275.0, 185.0, -72.0, 44.0],
    [358.0, 120.0, -92.0, 70.0],
    [380.0, -15.0, -108.0, 80.0],
    [352.0, -160.0, -118.0, 70.0],
    [335.0, -290.0, -118.0, 46.0],
    [385.0, -400.0, -100.0, 2.0],
];

pub fn add(figure: &mut Figure) {
    let mut grow = |strand: Strand, bone: Bone, piece: Piece| {
        figure.add(Stuff::Hair, bone, in_place(piece.with_uvs(|vertex| strand.uv(vertex.uv))));
    };
    grow(Strand::Under, Bone::Head, cap());
    FRINGE.iter().for_each(|clump| grow(Strand::Crown, Bone::Head, clump.piece()));
    grow(Strand::Loose, Bone::Cowlick, cowlick());
    let half: Vec<Piece> = BOB.iter().map(Clump::piece).collect();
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

fn dome_normal(vertex: &Vertex) -> Vec3 {
    let outwards = vertex.position - DOME_CENTER;
    outwards.with_y(outwards.y.max(0.45 * outwards.y))
}

/// u from edge to edge on both sides of a clump.
fn across(vertex: &Vertex) -> f32 {
    0.5 + 0.5 * around(vertex.uv.x).x
}

impl Clump {
    fn piece(&self) -> Piece {
        // Rows crowd at the tip.
        let drop_at = |v: f32| self.drop * v * (1.35 - 0.35 * v * v);
        let taper_length = 0.42 * self.drop;
        let surface = |uv: Vec2| {
            let drop = drop_at(uv.y);
            let tip = (1.0 - (self.drop - drop) / taper_length).max(0.0);
            let fullness = if uv.y == 1.0 { 0.0 } else { 1.0 - tip.powf(2.4) };
            let section = around(uv.x) * fullness;
            let bearing = self.bearing + self.swing * tip * tip + self.half_angle * section.x;
            let lift = self.lift + self.flick * tip.powi(3) + self.half_angle * 1.15 * section.y;
            on_dome(bearing, drop, lift * ease(0.0, 32.0, drop))
        };
        Piece::closed([10, 20], surface)
            .shaded_like(0.72, dome_normal)
            .with_uvs(|vertex| vec2(across(vertex), drop_at(vertex.uv.y) / LONGEST_DROP))
    }
}

/// Fills the gaps between the clumps, down to the hairline.
fn cap() -> Piece {
    Piece::closed([32, 14], |uv| {
        let bearing = (uv.x - 0.5) * 360.0;
        let hairline = 66.0 + 66.0 * ease(50.0, 78.0, bearing.abs());
        let on_surface = on_dome(bearing, hairline * (uv.y / 0.85).min(1.0), -7.0);
        if uv.y == 1.0 {
            vec3(0.0, -150.0, -20.0)
        } else {
            on_surface.lerp(Vec3::Y * -150.0, ease(0.86, 1.05, uv.y))
        }
    })
    .shaded_like(0.72, dome_normal)
}

fn loose(cells: [usize; 2], path: &[[f32; 4]], facing: Vec3, flatness: f32) -> Piece {
    sweep(cells, path, facing, flatness).with_uvs(|vertex| vec2(across(vertex), vertex.uv.y))
}

fn cowlick() -> Piece {
    let path = [
        [0.0, 0.0, 0.0, 7.0],
        [6.0, 55.0, 8.0, 11.0],
        [-22.0, 102.0, 20.0, 17.0],
        [-72.0, 108.0, 32.0, 13.0],
        [-104.0, 72.0, 40.0, 1.5],
    ];
    loose([8, 18], &path, Vec3::Z, 0.7).placed(Affine3A::from_translation(COWLICK_ROOT))
}

/// A core, and clumps round it that peel away at their tips.
fn tail() -> Vec<Piece> {
    let clump = |(degrees, length, flick): (f32, f32, f32)| {
        let path: [[f32; 4]; 9] = std::array::from_fn(|index| {
            let share = index as f32 / 8.0;
            let (t, turn) = (share * length, around(0.5 + (degrees + 30.0 * share) / 360.0));
            let middle = spline(&TAIL, t);
            let along = (spline(&TAIL, t + 0.02) - spline(&TAIL, t - 0.02)).xyz().normalize();
            let outwards = Vec3::Z.cross(along) * turn.x + Vec3::Z * turn.y;
            let center = middle.xyz() + outwards * (0.55 * middle.w + flick * share.powi(6));
            center.extend(1.5 + 0.62 * middle.w * (1.0 - share.powi(5))).into()
        });
        loose([10, 22], &path, Vec3::Z, 0.9)
    };
    let from_middle = |vertex: &Vertex| {
        let offsets = (0..=24).map(|step| vertex.position - spline(&TAIL, step as f32 / 24.0).xyz());
        offsets.map(|offset| offset / (offset.length_squared() + 1.0).powi(3) * 1e9).sum()
    };
    [(-20.0, 0.86, 26.0), (55.0, 0.76, 62.0), (125.0, 0.9, 34.0), (195.0, 0.8, 40.0), (265.0, 0.93, 48.0)]
        .map(clump)
        .into_iter()
        .chain([loose([12, 24], &TAIL.map(|[x, y, z, radius]| [x, y, z, 0.85 * radius]), Vec3::Z, 1.0)])
        .map(|piece| piece.shaded_like(0.55, from_middle))
        .collect()
}

fn add_ornaments(figure: &mut Figure) {
    for side in [1.0, -1.0] {
        for piece in bow() {
            let tied = piece.placed(pose([222.0, 172.0, 12.0], [-14.0, 28.0, -52.0]));
            figure.wear(Swatch::Ribbon, Bone::Head, in_place(tied.on_side(side)));
        }
    }
    let pin = star(36.0).placed(pose(on_dome(-44.0, 73.0, 22.0).into(), [-16.0, -40.0, 14.0]));
    figure.wear(Swatch::Gold, Bone::Head, in_place(pin));
}
