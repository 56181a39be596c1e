use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use gltf::json::Animation;
use gltf::json::animation::{self, Property};
use gltf::json::validation::Checked;

use super::data::Data;
use super::item;
use crate::model::rig::{Clip, Interpolation, Target, Track};

/// Where a node of the file is in the rig.
#[derive(Clone)]
pub struct Placed {
    pub node: usize,
    pub morphs: Range<usize>,
}

/// `placed` is by the file's node index. Also returns how many channels move something other than a node.
pub fn read(animation: &Animation, data: &Data<'_>, placed: &[Placed]) -> Result<(Clip, usize), String> {
    let (mut tracks, mut skipped) = (Vec::new(), 0);
    for channel in &animation.channels {
        let (Checked::Valid(property), Some(Placed { node, morphs })) =
            (channel.target.path, placed.get(channel.target.node.value()).cloned())
        else {
            skipped += 1;
            continue;
        };
        let sampler = item(&animation.samplers, channel.sampler.value(), "sampler")?;
        let times: Arc<[f32]> = data.floats::<1>(sampler.input)?.into_flattened().into();
        if !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
            return Err("its key times do not rise".into());
        }
        let (interpolation, values_a_key) = match sampler.interpolation {
            Checked::Valid(animation::Interpolation::Step) => (Interpolation::Step, 1),
            Checked::Valid(animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
            _ => (Interpolation::Linear, 1),
        };
        let mut add = |target, values: Arc<[Vec4]>| {
            if values.len() != values_a_key * times.len() {
                return Err(format!("a channel has {} key times and {} values", times.len(), values.len()));
            }
            if !values.iter().all(|value| value.is_finite()) {
                return Err("a key is not finite".to_owned());
            }
            tracks.extend((!times.is_empty()).then(|| Track {
                target,
                times: times.clone(),
                values,
                interpolation,
            }));
            Ok(())
        };
        let vectors =
            || data.floats::<4>(sampler.output).map(|values| values.into_iter().map(Vec4::from).collect());
        match property {
            Property::Translation => add(Target::Translation(node), vectors()?)?,
            Property::Rotation => add(Target::Rotation(node), vectors()?)?,
            Property::Scale => add(Target::Scale(node), vectors()?)?,
            Property::MorphTargetWeights => {
                let weights = data.floats::<1>(sampler.output)?;
                for (at, morph) in morphs.clone().enumerate() {
                    let own = weights.iter().skip(at).step_by(morphs.len());
                    add(Target::Morph(morph), own.map(|&[weight]| Vec4::splat(weight)).collect())?;
                }
            }
        }
    }
    Ok((Clip::new(animation.name.as_deref().unwrap_or_default(), tracks), skipped))
}
