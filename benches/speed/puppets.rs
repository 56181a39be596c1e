//! A frame of a turning, posed puppet, from the angles to the device's buffers.

use std::sync::Arc;

use celgraph::model::Model;
use celgraph::puppet::{Figure, Puppet, Stance};
use celgraph::render::{GpuModel, Stage};
use celgraph::scene::{Bearing, Scene};
use glam::{Affine2, Vec3};

use crate::set::{gpu, wait};
use crate::table::{Goal, row};
use crate::timing::{in_turns, median, time};

pub fn run() {
    for (name, pose) in [("fox", "wave"), ("wizard", "bow")] {
        let [small, large] = in_turns(3, || [200, 2_000].map(|strokes| frame_time(name, pose, strokes)));
        row(format!("A frame of 2,000 of the {name}'s strokes"), large, "ms").beside(
            "200 strokes",
            small,
            Goal::Within(15.0),
        );
    }
}

fn frame_time(name: &str, pose: &str, strokes: usize) -> f64 {
    let figure = Arc::new(Figure::new(crowd(name, strokes), None).expect("it is valid"));
    let (mut scene, mut stage) = (Scene::of(name.as_ref()), Stage::default());
    let model = Model::of_puppet(figure, &Puppet::source_of(name.as_ref()));
    stage.insert(name.into(), GpuModel::new(gpu(), model, None).expect("it fits"));
    median((0..120_u16).map(f32::from).map(|step| {
        scene.camera.from = Bearing { yaw: 3.0 * step, pitch: 40.0 * (step / 9.0).sin() };
        scene.models[0].pose.puppet =
            Stance { towards: Some(pose.into()), blend: step / 120.0, ..Stance::default() };
        wait();
        time(|| {
            stage.update(gpu(), &scene);
            gpu().queue.submit([]);
        })
    }))
}

/// Copies of a built-in puppet's strokes on its bones, in a grid that fills its room: a drawing with more detail.
fn crowd(name: &str, count: usize) -> Puppet {
    let mut puppet = Puppet::load(&Puppet::source_of(name.as_ref())).expect("it is built in");
    let own = std::mem::take(&mut puppet.strokes);
    let side = count.div_ceil(own.len()).isqrt() + 1;
    for (index, (name, stroke)) in own.iter().cycle().take(count).enumerate() {
        let (copy, mut stroke) = (index / own.len(), stroke.clone());
        let (shrunk, shift) = (
            1.0 / side as f32,
            Vec3::new((copy % side) as f32, (copy / side) as f32, 0.0) * 800.0 / side as f32,
        );
        (stroke.pivot, stroke.width) = (stroke.pivot * shrunk + shift, stroke.width * shrunk);
        stroke.group = stroke.group.map(|group| format!("{group} {copy}").into());
        for (view, shape) in stroke.outlines_mut().flat_map(|part| &mut part.0) {
            let seen = puppet.views[view].from.rotation().transpose_mul_vec3(shift).truncate();
            *shape = shape.transformed(Affine2::from_scale_angle_translation(
                glam::Vec2::splat(shrunk),
                0.0,
                seen,
            ));
        }
        puppet.strokes.insert(format!("{name} {copy}").into(), stroke);
    }
    puppet
}
