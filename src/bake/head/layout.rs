//! Whether a face's UVs suit a face map.

use glam::Vec3;

use super::atlas::Atlas;
use super::face::{Face, area, point_in};
use crate::mesh::Vertex;

/// Points closer than this share of the face's radius count as one.
const NEAR: f32 = 0.04;
/// Eyes and teeth often have islands of their own, which should not count against a face.
const NEGLIGIBLE: f32 = 0.05;
/// Of the surface that is not hidden.
const MOST_MIRRORED: f32 = 0.7;

/// Shares of the face's surface.
#[derive(Default)]
pub(super) struct Layout {
    /// Shares its texels with its mirror image.
    mirrored: f32,
    /// Has lost its texels to some other part.
    hidden: f32,
    /// Does not find its mirror image at `1 − u`.
    lopsided: f32,
}

impl Layout {
    pub fn of(face: &Face<'_>, atlas: &Atlas<'_>) -> Self {
        let is_near = |a: Vertex, b: Vec3| a.position.distance(b) <= NEAR * face.radius();
        let (mut layout, mut whole) = (Self::default(), f32::MIN_POSITIVE);
        for triangle in &face.triangles {
            let Vertex { position, uv, .. } = point_in(triangle, Vec3::splat(1.0 / 3.0));
            let (mirror_image, area) = (position.with_x(2.0 * face.center().x - position.x), area(triangle));
            let Some(shown) = atlas.at(uv) else { continue };
            whole += area;
            if is_near(shown, position) {
                let opposite = atlas.at(uv.with_x(1.0 - uv.x));
                layout.lopsided +=
                    if opposite.is_some_and(|point| is_near(point, mirror_image)) { 0.0 } else { area };
            } else if is_near(shown, mirror_image) {
                // Of each such pair, only the half that lost comes here.
                layout.mirrored += 2.0 * area;
            } else {
                layout.hidden += area;
            }
        }
        let share = |area: f32| (area / whole).min(1.0);
        Self {
            mirrored: share(layout.mirrored),
            hidden: share(layout.hidden),
            lopsided: share(layout.lopsided),
        }
    }

    /// Whether one channel serves both sides.
    pub fn judge(&self, material: &str, notes: &mut Vec<String>) -> Result<bool, String> {
        let over = |share: f32| {
            format!("the UVs of material {material:?} overlap on {:.0}% of the face", 100.0 * share)
        };
        if self.mirrored > MOST_MIRRORED * (1.0 - self.hidden) {
            return Err(format!(
                "{}, its halves in mirror image, so no map can light one cheek and shade the other; unwrap the halves side by side",
                over((self.mirrored + self.hidden).min(1.0))
            ));
        }
        if self.mirrored > NEGLIGIBLE {
            notes.push(format!("{} in mirror image, where both sides get one shadow", over(self.mirrored)));
        }
        if self.hidden > NEGLIGIBLE {
            notes.push(format!(
                "{}, which gets the shadow of what lies farther to the front",
                over(self.hidden)
            ));
        }
        if self.lopsided > NEGLIGIBLE {
            notes.push(format!(
                "the UVs of material {material:?} are not symmetric about u = 0.5, so the map holds the two sides in \
                 red and green; set the face_threshold node's sides to red_and_green"
            ));
        }
        Ok(self.lopsided <= NEGLIGIBLE)
    }
}
