use glam::{DVec4, Vec4};

use super::vector;
use crate::document::Problem;
use crate::model::rig::{Clip, Interpolation, Target, Track};

/// ufbx bakes curves, layers, pivots and Euler angles into plain keys. A take that moves nothing gives no clip.
pub fn read(scene: &ufbx::Scene, stack: &ufbx::AnimStack) -> Result<Option<Clip>, Problem> {
    // Blender puts the object's name in front of the action's.
    let name = stack.element.name.rsplit('|').next().unwrap_or_default();
    let options = ufbx::BakeOpts { trim_start_time: true, ..Default::default() };
    let baked = ufbx::bake_anim(scene, &stack.anim, options)
        .map_err(|error| Problem::new(format!("the clip {name:?} cannot be read: {}", error.description)))?;

    let mut tracks = Vec::new();
    let mut add = |target, keys: &mut dyn Iterator<Item = (f64, Vec4)>| {
        let (times, values): (Vec<f32>, Vec<Vec4>) = keys
            .map(|(time, value)| (time as f32, value))
            .filter(|(time, value)| time.is_finite() && value.is_finite())
            .unzip();
        if !times.is_empty() {
            tracks.push(Track {
                target,
                times: times.into(),
                values: values.into(),
                interpolation: Interpolation::Linear,
            });
        }
    };
    let vector_key = |key: &ufbx::BakedVec3| (key.time, vector(key.value).extend(0.0));
    let rotation_key =
        |&ufbx::BakedQuat { time, value: q, .. }: &_| (time, DVec4::new(q.x, q.y, q.z, q.w).as_vec4());
    for node in &baked.nodes {
        let index = node.typed_id as usize;
        add(Target::Translation(index), &mut node.translation_keys.iter().map(vector_key));
        add(Target::Rotation(index), &mut node.rotation_keys.iter().map(rotation_key));
        add(Target::Scale(index), &mut node.scale_keys.iter().map(vector_key));
    }
    for moved in &baked.elements {
        let element = &scene.elements[moved.element_id as usize];
        let is_morph = element.type_ == ufbx::ElementType::BlendChannel;
        for percent in moved.props.iter().filter(|prop| is_morph && prop.name == "DeformPercent") {
            let mut keys = percent.keys.iter().map(vector_key).map(|(time, value)| (time, value / 100.0));
            add(Target::Morph(element.typed_id as usize), &mut keys);
        }
    }
    Ok((!tracks.is_empty()).then(|| {
        let mut clip = Clip::new(name, tracks);
        // Keys may go on past the part that the take plays.
        if baked.playback_duration > 0.0 {
            clip.duration = baked.playback_duration as f32;
        }
        clip
    }))
}
