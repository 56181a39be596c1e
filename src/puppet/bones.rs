//! Bones in a pose.

use glam::{EulerRot, Mat3, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Puppet;
use crate::document::fields::{finite, is_default};
use crate::document::{Name, suggest};

/// How a scene holds a puppet.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stance {
    /// One of its poses. `None` is at rest.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub towards: Option<Name>,
    /// From 0 for the first pose to 1 for the other.
    #[serde(deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub blend: f32,
    /// Degrees anticlockwise in the picture.
    #[serde(deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub roll: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PosedBone {
    /// With its ancestors'.
    pub rotation: Quat,
    pub start: Vec3,
    pub end: Vec3,
    pub(super) start_at_rest: Vec3,
}

/// From degrees of pitch, yaw and roll.
pub fn local_rotation(degrees: Vec3) -> Quat {
    let Vec3 { x, y, z } = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZ, x, y, z)
}

pub fn local_angles(rotation: Quat) -> Vec3 {
    Vec3::from(rotation.to_euler(EulerRot::XYZ))
        .map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0)
}

impl PosedBone {
    pub fn carry(&self, point: Vec3) -> Vec3 {
        self.start + self.rotation * (point - self.start_at_rest)
    }
}

impl Puppet {
    /// Each bone's index and its parent's, parents first. The error is a bone that is its own ancestor.
    pub(super) fn bone_order(&self) -> Result<Vec<(usize, Option<usize>)>, &Name> {
        let parents: Vec<_> =
            self.bones.values().map(|bone| self.bones.get_index_of(bone.parent.as_ref()?)).collect();
        let (mut order, mut reached_from) = (Vec::new(), vec![None; parents.len()]);
        for first in 0..parents.len() {
            let (start, mut next) = (order.len(), Some(first));
            while let Some(bone) = next {
                match reached_from[bone] {
                    Some(earlier) if earlier == first => {
                        return Err(self.bones.get_index(bone).expect("it is one of them").0);
                    }
                    Some(_) => break,
                    None => reached_from[bone] = Some(first),
                }
                order.push((bone, parents[bone]));
                next = parents[bone];
            }
            order[start..].reverse();
        }
        Ok(order)
    }

    /// A pose that it lacks is taken as rest.
    pub fn posed_bones(&self, stance: &Stance) -> Vec<PosedBone> {
        let poses = [&stance.name, &stance.towards].map(|name| self.poses.get(name.as_ref()?));
        let mut posed = vec![PosedBone::default(); self.bones.len()];
        for (index, parent) in self.bone_order().unwrap_or_default() {
            let (name, bone) = (&self.bones.keys()[index], &self.bones[index]);
            let [from, to] = poses.map(|pose| {
                pose.and_then(|pose| pose.0.get(name)).copied().map_or(Quat::IDENTITY, local_rotation)
            });
            let (above, start_at_rest) =
                parent.map(|parent| (posed[parent], self.bones[parent].end)).unwrap_or_default();
            let rotation = above.rotation * from.slerp(to, stance.blend.clamp(0.0, 1.0));
            posed[index] = PosedBone {
                rotation,
                start: above.end,
                end: above.end + rotation * (bone.end - start_at_rest),
                start_at_rest,
            };
        }
        posed
    }

    /// The angles with which a bone points at `target`, as a camera with these axes sees it. The bone turns in the
    /// picture, unless it `swings`: then its end goes to the target, nearer to the camera or further away.
    pub fn aim_bone(&self, bone: usize, stance: &Stance, axes: Mat3, target: Vec2, swings: bool) -> Vec3 {
        let posed = self.posed_bones(stance);
        let PosedBone { rotation, start, end, .. } = posed[bone];
        let (now, wanted) =
            (axes.transpose_mul_vec3(end - start), target - axes.transpose_mul_vec3(start).truncate());
        let turn = match swings {
            true => {
                let across = wanted.clamp_length_max(now.length());
                let depth = (now.length_squared() - across.length_squared()).max(0.0).sqrt();
                let side = if now.z < -0.05 * now.length() { -depth } else { depth };
                Quat::from_rotation_arc(now.normalize_or(Vec3::Z), across.extend(side).normalize_or(Vec3::Z))
            }
            false => Quat::from_rotation_z(now.truncate().perp_dot(wanted).atan2(now.truncate().dot(wanted))),
        };
        let (view, parent) = (
            Quat::from_mat3(&axes),
            self.bones[bone].parent.as_ref().and_then(|parent| self.bones.get_index_of(parent)),
        );
        let above = parent.map_or(Quat::IDENTITY, |parent| posed[parent].rotation);
        local_angles((above.inverse() * view * turn * view.inverse() * rotation).normalize())
    }

    /// Each pose that the stance names and this lacks, with a message.
    pub fn check_stance<'a>(&self, stance: &'a Stance) -> Vec<(&'a Name, String)> {
        let lacking =
            stance.name.iter().chain(&stance.towards).filter(|name| !self.poses.contains_key(*name));
        lacking
            .map(|name| {
                (
                    name,
                    format!(
                        "there is no pose {name:?}{}",
                        suggest(name, self.poses.keys().map(Name::as_str))
                    ),
                )
            })
            .collect()
    }
}
