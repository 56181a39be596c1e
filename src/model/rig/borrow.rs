//! Clips from another file, matched by the names of bones and morphs.
//!
//! Two exports of one rig differ in their units, and in which node turns the axes. So motion is carried
//! over in the model's space and not node by node, and the model keeps the lengths of its own bones.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;

use super::{Clip, Rig, Transform, rotation_of};
use crate::model::import::make_unique;

#[derive(Debug)]
pub struct Lender {
    pub rig: Rig,
    /// For each of our nodes, theirs.
    nodes: Vec<Option<usize>>,
    /// For each of their morphs, ours.
    pub morphs: Vec<Vec<usize>>,
    /// Whether bones have the same axes in both, so that the two need not rest in the same pose.
    shares_axes: bool,
}

/// The words of a node's name in lower case, without a namespace such as `mixamorig:`.
pub(super) fn words(name: &str) -> Vec<String> {
    let own = name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
    let words = own.trim_start_matches("mixamorig").split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Rig {
    /// Adds the clips of another rig. The error completes a sentence that starts with that one's file.
    pub fn borrow_clips(&mut self, mut other: Self) -> Result<(), &'static str> {
        let clips = std::mem::take(&mut other.clips);
        if clips.is_empty() {
            return Err("has no clips");
        }
        // Of a mesh and a bone with one name, the bone is meant.
        let mut named: Vec<_> =
            other.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()).collect();
        named.sort_by_key(|(_, node)| node.is_bone);
        let theirs: FxHashMap<_, _> = named.into_iter().map(|(at, node)| (words(&node.name), at)).collect();
        let nodes: Vec<_> = self.nodes.iter().map(|node| theirs.get(&words(&node.name)).copied()).collect();
        let ours_named =
            |name: &str| (0..self.morphs.len()).filter(|&at| self.morphs[at].name == name).collect();
        let morphs: Vec<Vec<usize>> = other.morphs.iter().map(|morph| ours_named(&morph.name)).collect();
        let has_bones = self.nodes.iter().any(|node| node.is_bone);
        let mut matched = self.nodes.iter().zip(&nodes).filter(|(_, theirs)| theirs.is_some());
        if !matched.any(|(node, _)| node.is_bone || !has_bones) && morphs.iter().all(Vec::is_empty) {
            return Err("has no bone or morph with the name of one of the model's");
        }

        let offsets_agree = self.nodes.iter().zip(&nodes).filter_map(|(node, theirs)| {
            let ours = node
                .rest
                .translation
                .try_normalize()
                .filter(|_| node.parent.is_some_and(|p| self.nodes[p].is_bone))?;
            Some(ours.dot(other.nodes[(*theirs)?].rest.translation.try_normalize()?) > 0.9)
        });
        let shares_axes = offsets_agree.map(|agrees| if agrees { 1 } else { -1 }).sum::<i32>() >= 0;
        let lender = Some(Arc::new(Lender { rig: other, nodes, morphs, shares_axes }));
        self.clips.extend(clips.into_iter().map(|clip| Clip { lender: lender.clone(), ..clip }));
        make_unique(self.clips.iter_mut().map(|clip| &mut clip.name), "Clip");
        Ok(())
    }
}

impl Lender {
    /// The matrices of `rig`'s nodes, from the transforms of the lender's.
    pub fn carry_over(&self, rig: &Rig, transforms: &[Transform]) -> Vec<Affine3A> {
        let (their_rest, our_rest) = (self.rig.rest_matrices(), rig.rest_matrices());
        let their_now = self.rig.matrices(transforms.iter().copied());
        let mut matrices: Vec<Affine3A> = Vec::with_capacity(rig.nodes.len());
        for (index, node) in rig.nodes.iter().enumerate() {
            let mut matrix = node.parent.map_or(rig.root, |parent| matrices[parent]) * node.rest.matrix();
            if let Some(theirs) = self.nodes[index] {
                let their_node = &self.rig.nodes[theirs];
                let their_parent = their_node.parent.map_or(self.rig.root, |parent| their_now[parent]);
                let moved = their_parent
                    .transform_vector3(transforms[theirs].translation - their_node.rest.translation);
                let mut rotation = rotation_of(&their_now[theirs]);
                if !(self.shares_axes && node.is_bone) {
                    rotation *= rotation_of(&their_rest[theirs]).inverse() * rotation_of(&our_rest[index]);
                }
                let grown =
                    Some(transforms[theirs].scale / their_node.rest.scale).filter(|by| by.is_finite());
                let (scale, _, position) = matrix.to_scale_rotation_translation();
                matrix = Transform {
                    translation: position + moved,
                    rotation,
                    scale: scale * grown.unwrap_or(Vec3::ONE),
                }
                .matrix();
            }
            matrices.push(matrix);
        }
        matrices
    }
}
