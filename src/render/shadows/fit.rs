//! Where the key light looks from, so that the shadow map's texels go where the picture needs them.

use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::mesh::Extent;
use crate::scene::{Bearing, Light};

/// Around what is fitted, as a share of the map: room for the filter and for the offsets of a lookup.
const BORDER: f32 = 0.02;
/// A little over 90°, for the same room.
const CUBE_FACE_DEGREES: f32 = 93.0;

#[derive(Clone, Copy, PartialEq)]
pub struct LightView {
    pub view: Mat4,
    pub projection: Mat4,
}

impl LightView {
    /// The width of the map in the world, where clip w is 1.
    pub fn width(&self) -> f32 {
        2.0 / self.projection.x_axis.x
    }
}

/// One view, or six for a lamp among the casters. Casters and receivers are boxes, given by their corners.
pub fn views(light: &Light, casters: &[[Vec3; 8]], receivers: &[[Vec3; 8]], camera: Mat4) -> Vec<LightView> {
    let corners = || casters.iter().flatten().copied();
    let center = Extent::of(corners()).center();
    let radius = corners().map(|corner| corner.distance(center)).fold(1e-30, f32::max) * (1.0 + BORDER);
    let from = |eye: Vec3, backwards: Bearing| {
        Mat4::from_mat3(backwards.rotation().transpose()) * Mat4::from_translation(-eye)
    };
    let distance = light.position.distance(center);

    let whole = if !light.is_lamp() {
        let eye = center + light.from.direction() * radius;
        LightView {
            view: from(eye, light.from),
            projection: orthographic(-radius, radius, -radius, radius, 0.0, 2.0 * radius),
        }
    } else if distance > 1.3 * radius {
        let projection =
            perspective(2.0 * (radius / distance).asin(), 1.0, distance - radius, distance + radius);
        LightView { view: from(light.position, Bearing::of(light.position - center)), projection }
    } else {
        let projection = perspective(CUBE_FACE_DEGREES.to_radians(), 1.0, 0.005 * radius, distance + radius);
        let faces = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
        return faces
            .map(|ahead| LightView { view: from(light.position, Bearing::of(-ahead)), projection })
            .into();
    };

    // A shadow can only be seen where a caster and a visible receiver are in line with the light.
    let to_map = |point: Vec3| {
        let clip = whole.projection * whole.view * point.extend(1.0);
        (clip.w > 0.0).then(|| (clip.truncate() / clip.w).with_z(0.0))
    };
    let casting = Extent::of(corners().filter_map(to_map));
    let seen: Option<Vec<Vec3>> =
        receivers.iter().flat_map(|corners| visible_part(corners, camera)).map(to_map).collect();
    let both = seen
        .map(Extent::of)
        .map(|seen| Extent { low: seen.low.max(casting.low), high: seen.high.min(casting.high) });
    // Unless that gains much, the map stays as it is while the camera moves, and need not be drawn again.
    let is_worth_it =
        |both: &Extent| !both.is_empty() && both.size().max_element() < 0.75 * casting.size().max_element();
    let fitted = both.filter(is_worth_it).unwrap_or(casting);
    let scale = (2.0 - 4.0 * BORDER) / fitted.size().max_element().max(1e-3);
    let crop = Mat4::from_scale(Vec2::splat(scale).extend(1.0)) * Mat4::from_translation(-fitted.center());
    vec![LightView { projection: crop * whole.projection, ..whole }]
}

/// Points whose hull is the part of a box that the camera sees.
fn visible_part(corners: &[Vec3; 8], camera: Mat4) -> Vec<Vec3> {
    const FACES: [[usize; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let [x, y, near, w] = [0, 1, 2, 3].map(|row| camera.row(row));
    // From inside a box, what lies between the camera and its walls is seen too.
    if corners.iter().any(|corner| near.dot(corner.extend(1.0)) < 0.0) {
        return corners.into();
    }
    let clipped = |face: [usize; 4]| {
        [w + x, w - x, w + y, w - y].into_iter().fold(face.map(|at| corners[at]).into(), clip)
    };
    FACES.into_iter().flat_map(clipped).collect()
}

/// The part of a convex polygon on the positive side of a plane.
fn clip(polygon: Vec<Vec3>, plane: Vec4) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [a, b] = [from, to].map(|point| plane.dot(point.extend(1.0)));
        kept.extend((a >= 0.0).then_some(from));
        kept.extend(((a >= 0.0) != (b >= 0.0)).then(|| from.lerp(to, a / (a - b))));
    }
    kept
}
