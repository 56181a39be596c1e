use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use gltf::json::animation::{self, Property};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Animation, Index};

use super::data::{Cache, Data};
use super::item;
use crate::model::rig::{Clip, Interpolation, Target, Track};

/// Where a node of the file is in the rig.
#[derive(Clone)]
pub struct Placed {
    pub node: usize,
    pub morphs: Range<usize>,
}

/// Channels and clips often share their keys, which are then held once.
pub struct ClipReader<'a> {
    data: &'a Data<'a>,
    /// By the file's node index.
    placed: &'a [Placed],
    times: Cache<usize, f32>,
    /// By accessor and count of morphs, which is 0 for vectors: one list, or one for each morph.
    values: Cache<(usize, usize), Arc<[Vec4]>>,
    /// How many channels move something other than a node or its morphs.
    pub skipped: usize,
}

impl<'a> ClipReader<'a> {
    pub fn new(data: &'a Data<'a>, placed: &'a [Placed]) -> Self {
        Self { data, placed, times: Cache::default(), values: Cache::default(), skipped: 0 }
    }

    pub fn read(&mut self, animation: &Animation) -> Result<Clip, String> {
        let mut tracks = Vec::new();
        for channel in &animation.channels {
            let (Checked::Valid(property), Some(Placed { node, morphs })) =
                (channel.target.path, self.placed.get(channel.target.node.value()).cloned())
            else {
                self.skipped += 1;
                continue;
            };
            let (targets, count) = match property {
                Property::Translation => (vec![Target::Translation(node)], 0),
                Property::Rotation => (vec![Target::Rotation(node)], 0),
                Property::Scale => (vec![Target::Scale(node)], 0),
                Property::MorphTargetWeights if morphs.is_empty() => continue,
                Property::MorphTargetWeights => (morphs.clone().map(Target::Morph).collect(), morphs.len()),
            };
            let sampler = item(&animation.samplers, channel.sampler.value(), "sampler")?;
            let (interpolation, values_a_key) = match sampler.interpolation {
                Checked::Valid(animation::Interpolation::Step) => (Interpolation::Step, 1),
                Checked::Valid(animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
                _ => (Interpolation::Linear, 1),
            };
            let times = self.times(sampler.input)?;
            for (target, values) in
                targets.into_iter().zip(self.values(sampler.output, count)?.iter().cloned())
            {
                if values.len() != values_a_key * times.len() {
                    return Err(format!(
                        "a channel has {} key times and {} values",
                        times.len(),
                        values.len()
                    ));
                }
                tracks.extend((!times.is_empty()).then(|| Track {
                    target,
                    times: times.clone(),
                    values,
                    interpolation,
                }));
            }
        }
        Ok(Clip::new(animation.name.as_deref().unwrap_or_default(), tracks))
    }

    fn times(&mut self, accessor: Index<Accessor>) -> Result<Arc<[f32]>, String> {
        self.times.get(accessor.value(), || {
            let times = self.data.floats::<1>(accessor)?.into_flattened();
            let rises = times.is_sorted() && times.iter().all(|time| time.is_finite());
            if rises { Ok(times) } else { Err("its key times do not rise".into()) }
        })
    }

    fn values(&mut self, accessor: Index<Accessor>, morphs: usize) -> Result<Arc<[Arc<[Vec4]>]>, String> {
        self.values.get((accessor.value(), morphs), || {
            let lists: Vec<Arc<[Vec4]>> = if morphs == 0 {
                vec![self.data.floats::<4>(accessor)?.into_iter().map(Vec4::from).collect()]
            } else {
                let weights = self.data.floats::<1>(accessor)?;
                let of_morph = |at: usize| {
                    weights.iter().skip(at).step_by(morphs).map(|&[weight]| Vec4::splat(weight)).collect()
                };
                (0..morphs).map(of_morph).collect()
            };
            let is_finite = lists.iter().all(|values| values.iter().all(|value| value.is_finite()));
            if is_finite { Ok(lists) } else { Err("a key is not finite".into()) }
        })
    }
}
