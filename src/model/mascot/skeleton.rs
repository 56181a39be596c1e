//! The bones, and the clip that moves them.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, Vec4, vec3};

use super::{METRES_A_MILLIMETRE, body, hair, head};
use crate::model::rig::{Clip, Interpolation, Joint, Node, Rig, Target, Track, Transform};

const IDLE_SECONDS: f32 = 2.4;
const IDLE_KEYS: u8 = 32;

#[derive(Clone, Copy)]
pub enum Bone {
    Root,
    Spine,
    Head,
    LeftTail,
    RightTail,
    Cowlick,
    WavingArm,
}

impl Bone {
    const ALL: [Self; 7] = [
        Self::Root,
        Self::Spine,
        Self::Head,
        Self::LeftTail,
        Self::RightTail,
        Self::Cowlick,
        Self::WavingArm,
    ];

    /// Its name, its parent and its pivot.
    fn place(self) -> (&'static str, Option<Self>, Vec3) {
        match self {
            Self::Root => ("Root", None, Vec3::ZERO),
            Self::Spine => ("Spine", Some(Self::Root), vec3(0.0, 400.0, 0.0)),
            Self::Head => ("Head", Some(Self::Spine), vec3(0.0, 630.0, 0.0)),
            Self::LeftTail => ("Tail.L", Some(Self::Head), head::CENTER + hair::TIE),
            Self::RightTail => ("Tail.R", Some(Self::Head), head::CENTER + hair::TIE.with_x(-hair::TIE.x)),
            Self::Cowlick => ("Cowlick", Some(Self::Head), head::CENTER + hair::COWLICK_ROOT),
            Self::WavingArm => ("Arm.R", Some(Self::Spine), body::WAVING_SHOULDER),
        }
    }

    fn pivot(self) -> Vec3 {
        self.place().2 * METRES_A_MILLIMETRE
    }

    fn offset_from_parent(self) -> Vec3 {
        self.pivot() - self.place().1.map_or(Vec3::ZERO, Self::pivot)
    }
}

pub fn rig() -> Rig {
    let node = |bone: Bone| {
        let (name, parent, _) = bone.place();
        let rest =
            Transform { translation: bone.offset_from_parent(), rotation: Quat::IDENTITY, scale: Vec3::ONE };
        Node { name: name.into(), parent: parent.map(|parent| parent as usize), rest, is_bone: true }
    };
    let joint =
        |bone: Bone| Joint { node: bone as usize, inverse_bind: Affine3A::from_translation(-bone.pivot()) };
    Rig {
        nodes: Bone::ALL.map(node).into(),
        joints: Bone::ALL.map(joint).into(),
        clips: vec![idle()],
        head: Some(Bone::Head as usize),
        ..Rig::default()
    }
}

fn idle() -> Clip {
    let sway = |bone: Bone, degrees: f32, beats: f32, lag: f32| {
        looping(Target::Rotation(bone as usize), |phase| {
            Quat::from_rotation_z(degrees.to_radians() * (beats * phase - lag).sin()).into()
        })
    };
    let bob = looping(Target::Translation(Bone::Spine as usize), |phase| {
        (Bone::Spine.offset_from_parent() + Vec3::Y * 0.004 * (2.0 * phase).sin()).extend(0.0)
    });
    let tracks = vec![
        bob,
        sway(Bone::Spine, 1.5, 1.0, 0.0),
        sway(Bone::Head, 4.0, 1.0, 0.4),
        sway(Bone::LeftTail, 6.0, 1.0, 2.2),
        sway(Bone::RightTail, 6.0, 1.0, 2.5),
        sway(Bone::Cowlick, 10.0, 2.0, 1.2),
        sway(Bone::WavingArm, 7.0, 3.0, 0.0),
    ];
    Clip::new("Idle", tracks)
}

/// From a function of a phase that goes once round in the clip.
fn looping(target: Target, value: impl Fn(f32) -> Vec4) -> Track {
    let shares = (0..=IDLE_KEYS).map(|key| f32::from(key) / f32::from(IDLE_KEYS));
    Track {
        target,
        times: shares.clone().map(|share| share * IDLE_SECONDS).collect(),
        values: shares.map(|share| value(share.fract() * TAU)).collect(),
        interpolation: Interpolation::Linear,
    }
}
