//! A model's nodes, joints, morphs and clips, and the posture that they give at a time.

mod borrow;
mod clip;

use std::collections::BTreeMap;

use glam::{Affine3A, EulerRot, Mat3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use clip::Clip;
pub(super) use clip::{Interpolation, Target, Track};

use super::import::make_unique;
use crate::document::fields::{finite, is_default, unique_numbers};
use crate::document::{Name, Problem, Source, suggest};
use crate::mesh::Deformation;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: Name,
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    pub rest: Transform,
    /// Whether a skin follows it.
    pub is_bone: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub node: usize,
    /// From the mesh's vertices to the node's space.
    pub inverse_bind: Affine3A,
}

#[derive(Clone, Debug)]
pub struct Morph {
    /// Meshes that move together, such as a face and its lashes, have morphs of one name.
    pub name: Name,
    pub rest: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Rig {
    /// Above all nodes: what turns the file's axes and units into ours.
    pub root: Affine3A,
    pub nodes: Vec<Node>,
    pub joints: Vec<Joint>,
    pub morphs: Vec<Morph>,
    pub clips: Vec<Clip>,
    /// The node that a VRM names as its head, or else one that is called so.
    pub head: Option<usize>,
}

/// How an artist has posed a model.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// `None` is the rest pose.
    #[serde(skip_serializing_if = "is_default")]
    pub clip: Option<Name>,
    /// These win over the clip's.
    #[serde(deserialize_with = "unique_numbers", skip_serializing_if = "is_default")]
    pub morphs: BTreeMap<Name, f32>,
    /// Degrees of yaw (to its left), pitch (up) and roll (to its right shoulder), on top of the clip.
    #[serde(deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub head: Vec3,
    /// In place of the one that was found.
    #[serde(skip_serializing_if = "is_default")]
    pub head_bone: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub puppet: crate::puppet::Stance,
}

/// A pose at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Posture {
    pub deformation: Deformation,
    /// From the model's space at rest: it takes +Z to the head's forward, and +Y to its up.
    pub head: Mat3A,
    /// Where the head bone starts, if there is one.
    pub head_position: Option<Vec3>,
}

impl Rig {
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }

    pub fn head_for(&self, pose: &Pose) -> Option<usize> {
        let chosen =
            pose.head_bone.as_ref().and_then(|name| self.nodes.iter().position(|node| node.name == *name));
        chosen.or(self.head)
    }

    /// Each name once, in the file's order.
    pub fn morph_names(&self) -> indexmap::IndexSet<&Name> {
        self.morphs.iter().map(|morph| &morph.name).collect()
    }

    /// For each name in the pose that this rig lacks: that name, and a message.
    pub fn check<'a>(&self, pose: &'a Pose) -> Vec<(&'a Name, String)> {
        let lacking = |what: &str, known: Vec<&Name>, name: &'a Name| {
            let hint = || suggest(name, known.iter().map(|name| name.as_str()));
            (!known.contains(&name)).then(|| (name, format!("there is no {what} {name:?}{}", hint())))
        };
        let clip =
            pose.clip.iter().map(|name| lacking("clip", self.clips.iter().map(|c| &c.name).collect(), name));
        let bone = pose
            .head_bone
            .iter()
            .map(|name| lacking("bone", self.nodes.iter().map(|n| &n.name).collect(), name));
        let morphs =
            pose.morphs.keys().map(|name| lacking("morph", self.morph_names().into_iter().collect(), name));
        clip.chain(bone).chain(morphs).flatten().collect()
    }

    /// Names that the rig lacks have no effect.
    pub fn posture(&self, pose: &Pose, seconds: f32) -> Posture {
        let mut morph_weights: Vec<f32> = self.morphs.iter().map(|morph| morph.rest).collect();
        let rest = self.rest_matrices();
        let mut matrices = match pose.clip.as_ref().and_then(|name| self.clip(name)) {
            Some(clip) => clip.play(self, seconds, &mut morph_weights),
            None => rest.clone(),
        };
        for (weight, morph) in morph_weights.iter_mut().zip(&self.morphs) {
            *weight = pose.morphs.get(&morph.name).copied().unwrap_or(*weight);
        }

        let mut head_axes = Mat3A::IDENTITY;
        if let Some(head) = self.head_for(pose) {
            let carried = rotation_of(&matrices[head]) * rotation_of(&rest[head]).inverse();
            let Vec3 { x: yaw, y: pitch, z: roll } = pose.head.map(f32::to_radians);
            let turned = carried * Quat::from_euler(EulerRot::YXZ, yaw, -pitch, roll);
            head_axes = Mat3A::from_quat(turned);
            if pose.head != Vec3::ZERO {
                self.turn(head, turned * carried.inverse(), &mut matrices);
            }
        }
        let joints = self.joints.iter().map(|joint| matrices[joint.node] * joint.inverse_bind).collect();
        let head_position = self.head_for(pose).map(|head| matrices[head].translation.into());
        Posture { deformation: Deformation { joints, morph_weights }, head: head_axes, head_position }
    }

    /// Turns a node about its own origin, with everything below it.
    fn turn(&self, top: usize, rotation: Quat, matrices: &mut [Affine3A]) {
        let pivot = Vec3::from(matrices[top].translation);
        let turn = Affine3A::from_rotation_translation(rotation, pivot) * Affine3A::from_translation(-pivot);
        let mut is_below = vec![false; matrices.len()];
        for (index, node) in self.nodes.iter().enumerate().skip(top) {
            is_below[index] = index == top || node.parent.is_some_and(|parent| is_below[parent]);
            if is_below[index] {
                matrices[index] = turn * matrices[index];
            }
        }
    }

    pub(super) fn rest_matrices(&self) -> Vec<Affine3A> {
        self.matrices(self.nodes.iter().map(|node| node.rest))
    }

    /// Each node's matrix in the model's space, from each one's transform within its parent.
    fn matrices(&self, transforms: impl Iterator<Item = Transform>) -> Vec<Affine3A> {
        let mut matrices: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for (node, transform) in self.nodes.iter().zip(transforms) {
            matrices.push(node.parent.map_or(self.root, |parent| matrices[parent]) * transform.matrix());
        }
        matrices
    }

    /// Follows a mesh that was moved by `matrix`.
    pub(super) fn transform(&mut self, matrix: Affine3A) {
        self.root = matrix * self.root;
        let back = matrix.inverse();
        self.joints.iter_mut().for_each(|joint| joint.inverse_bind *= back);
    }

    pub(super) fn finish(&mut self, source: &Source) -> Result<(), Problem> {
        let rest = self.rest_matrices();
        if let Some(joint) =
            self.joints.iter().find(|joint| !(rest[joint.node] * joint.inverse_bind).is_finite())
        {
            let name = &self.nodes[joint.node].name;
            return Err(Problem::new(format!("the transform of node {name:?} is not finite")));
        }
        let is_head = |node: &Node| {
            borrow::unnumbered(borrow::words(&node.name)).last().is_some_and(|word| word == "head")
        };
        let heads = self.nodes.iter().enumerate().filter(|(_, node)| is_head(node));
        self.head = self.head.or(heads.min_by_key(|(_, node)| !node.is_bone).map(|(index, _)| index));
        if let [clip] = self.clips.as_mut_slice()
            && ["", "mixamo.com", "Take 001"].contains(&&*clip.name)
        {
            clip.name = source.path().file_stem().unwrap_or_default().to_string_lossy().into();
        }
        make_unique(self.clips.iter_mut().map(|clip| &mut clip.name), "Clip");
        Ok(())
    }

    pub(super) fn mark_bones(&mut self, skin: &[Joint]) {
        skin.iter().for_each(|joint| self.nodes[joint.node].is_bone = true);
    }

    /// Whether it is a lone mesh that nothing moves. That is stored where it rests, and needs no joint.
    pub(super) fn is_idle(&self) -> bool {
        matches!(self.joints[..], [only] if self.clips.is_empty()
            && !self.nodes[only.node].is_bone
            && self.rest_matrices()[only.node].inverse().is_finite())
    }
}

fn rotation_of(matrix: &Affine3A) -> Quat {
    Some(matrix.to_scale_rotation_translation().1.normalize()).filter(|q| q.is_finite()).unwrap_or_default()
}
