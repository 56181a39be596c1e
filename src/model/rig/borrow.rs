//! Clips from another file, matched by the names of bones and morphs.
//!
//! Two exports of one rig differ in their units, and in which node turns the axes. So motion is carried
//! over in the model's space and not node by node, and the model keeps the lengths of its own bones.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;

use super::{Clip, Rig, Transform, rotation_of};
use crate::model::Axis;
use crate::model::import::make_unique;

#[derive(Debug)]
pub struct Lender {
    pub rig: Rig,
    /// For each of our nodes, theirs.
    nodes: Vec<Option<usize>>,
    /// For each of their morphs, ours.
    pub morphs: Vec<Vec<usize>>,
    /// Whether bones take the lender's rotations as they are. Otherwise they take each one's change from rest,
    /// which needs the same rest pose but not the same axes.
    shares_axes: bool,
}

/// The words of a node's name in lower case, without a namespace such as `mixamorig:`.
pub(super) fn words(name: &str) -> Vec<String> {
    let own = name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
    let words = own.trim_start_matches("mixamorig").split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Without the number that Sketchfab and others put at the end.
pub(super) fn unnumbered(mut words: Vec<String>) -> Vec<String> {
    words.pop_if(|last| last.bytes().all(|byte| byte.is_ascii_digit()));
    words
}

impl Rig {
    /// Adds the clips of another rig, whose file has the same axis `up` as ours. The error, and the warning that
    /// it may give, each complete a sentence that starts with that file.
    pub fn borrow_clips(&mut self, mut other: Self, up: Axis) -> Result<Option<&'static str>, &'static str> {
        let clips = std::mem::take(&mut other.clips);
        if clips.is_empty() {
            return Err("has no clips");
        }
        // Of a mesh and a bone with one name, the bone is meant.
        let mut named: Vec<_> =
            other.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()).collect();
        named.sort_by_key(|(_, node)| node.is_bone);
        let exact: FxHashMap<_, _> = named.iter().map(|&(at, node)| (words(&node.name), at)).collect();
        let short: FxHashMap<_, _> =
            named.iter().map(|&(at, node)| (unnumbered(words(&node.name)), at)).collect();
        let theirs = |ours: Vec<String>| {
            exact.get(&ours).or(short.get(&ours)).or(exact.get(&unnumbered(ours))).copied()
        };
        let nodes: Vec<_> = self.nodes.iter().map(|node| theirs(words(&node.name))).collect();
        let our_morphs: Vec<_> = self.morphs.iter().map(|morph| words(&morph.name)).collect();
        let ours_named = |name: &str| {
            let wanted = words(name);
            (0..our_morphs.len()).filter(|&at| our_morphs[at] == wanted).collect()
        };
        let morphs: Vec<Vec<usize>> = other.morphs.iter().map(|morph| ours_named(&morph.name)).collect();
        let has_bones = self.nodes.iter().any(|node| node.is_bone);
        let mut matched = self.nodes.iter().zip(&nodes).filter(|(_, theirs)| theirs.is_some());
        if !matched.any(|(node, _)| node.is_bone || !has_bones) && morphs.iter().all(Vec::is_empty) {
            return Err("has no bone or morph with the name of one of the model's");
        }

        // Each bone's way from its parent tells: in the model's space about the pose, in the parent's about the axes.
        let (our_rest, their_rest) = (self.rest_matrices(), other.rest_matrices());
        let (mut rests_alike, mut shares_axes) = (true, true);
        for (index, (node, theirs)) in
            self.nodes.iter().zip(&nodes).enumerate().filter(|(_, (node, _))| node.is_bone)
        {
            let parent = node.parent.filter(|&parent| self.nodes[parent].is_bone);
            let (Some(theirs), Some((parent, Some(their_parent)))) =
                (*theirs, parent.map(|at| (at, nodes[at])))
            else {
                continue;
            };
            let ways = [(&our_rest, index, parent), (&their_rest, theirs, their_parent)].map(
                |(rest, bone, parent)| {
                    let way = Vec3::from(rest[bone].translation - rest[parent].translation);
                    (way, rotation_of(&rest[parent]).inverse() * way)
                },
            );
            if ways
                .iter()
                .all(|(way, _)| way.length() > 1e-3 * Vec3::from(our_rest[index].translation).length())
            {
                rests_alike &= ways[0].0.angle_between(ways[1].0) < 0.05;
                shares_axes &= ways[0].1.angle_between(ways[1].1) < 0.45;
            }
        }
        let warning = (!rests_alike && !shares_axes)
            .then_some("rests in another pose than the model, and its bones have other axes, so its clips may play distorted");
        let shares_axes = shares_axes && !rests_alike;
        other.transform(up.to_y());
        let lender = Some(Arc::new(Lender { rig: other, nodes, morphs, shares_axes }));
        self.clips.extend(clips.into_iter().map(|clip| Clip { lender: lender.clone(), ..clip }));
        make_unique(self.clips.iter_mut().map(|clip| &mut clip.name), "Clip");
        Ok(warning)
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
