//! Times a frame of a turning, posed puppet, from the angles to the device's buffers. See `docs/performance.md`.

use std::sync::Arc;
use std::time::Instant;

use celgraph::model::Model;
use celgraph::puppet::{Figure, Puppet, Stance};
use celgraph::render::{Gpu, GpuModel, Stage};
use celgraph::scene::{Bearing, Scene};
use glam::{Affine2, Vec3};

fn main() {
    let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
    println!(
        "| made of | strokes | vertices | preparing ms | to a mesh ms | with the upload ms | µs a stroke |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (name, pose) in [("fox", "wave"), ("wizard", "bow")] {
        for strokes in [200, 2_000] {
            let (puppet, start) = (crowd(name, strokes), Instant::now());
            let figure = Arc::new(Figure::new(puppet, None).expect("it is valid"));
            let preparing = start.elapsed().as_secs_f64() * 1e3;
            let (mut scene, mut stage) = (Scene::of(name.as_ref()), Stage::default());
            stage.insert(
                name.into(),
                GpuModel::new(&gpu, Model::of_puppet(figure, &Puppet::source_of(name.as_ref())), None)
                    .expect("it fits"),
            );
            let mut times: [Vec<f64>; 2] = Default::default();
            for frame in 0..120_u16 {
                let step = f32::from(frame);
                scene.camera.from = Bearing { yaw: 3.0 * step, pitch: 40.0 * (step / 9.0).sin() };
                scene.models[0].pose.puppet =
                    Stance { towards: Some(pose.into()), blend: step / 120.0, ..Stance::default() };
                let start = Instant::now();
                stage.cast.update(&scene);
                times[0].push(start.elapsed().as_secs_f64() * 1e3);
                stage.update(&gpu, &scene);
                gpu.queue.submit([]);
                times[1].push(start.elapsed().as_secs_f64() * 1e3);
                gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
            }
            let [mesh, whole] = times.map(|mut times| *times.select_nth_unstable_by(60, f64::total_cmp).1);
            let vertices = stage.cast.model(name).map_or(0, |model| model.mesh.vertices.len());
            println!(
                "| {name} | {strokes} | {vertices} | {preparing:.0} | {mesh:.2} | {whole:.2} | {:.1} |",
                whole * 1e3 / strokes as f64
            );
        }
    }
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
