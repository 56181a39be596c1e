//! Times what an artist waits for. See `docs/performance.md`.
//!
//! `cargo bench` prints celgraph's figures. `cargo bench -- PEERS` also runs the command PEERS, which takes
//! node counts and prints a line of JSON with `peer`, `nodes` and `min_ms` for each, and prints the ratios.

mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant, SystemTime};

use celgraph::compile::{Options, compile};
use celgraph::library::Library;
use celgraph::look::{Input, Look, Parameter};
use celgraph::model::Model;
use celgraph::render::{DEFAULT_SAMPLES, Gpu, GpuModel, HotSwap, Renderer, Stage};
use celgraph::scene::{Scene, Wardrobe};
use celgraph::value::Value;
use serde_json::Value as Json;
use workloads::{layers, parse, ramp_tree};

const SIZES: [usize; 4] = [20, 100, 1_000, 5_000];

fn main() {
    let peers = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).map(run_peers);
    compiling(&peers.unwrap_or_default());
    let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
    println!("\nOn {}\n", gpu.adapter.get_info().name);
    editing(&gpu);
}

/// The shortest of many runs, in milliseconds, as for the peers.
fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < 5 || start.elapsed() < Duration::from_secs(1) {
        let run = Instant::now();
        black_box(work());
        times.push(run.elapsed());
    }
    times.into_iter().min().unwrap_or_default().as_secs_f64() * 1e3
}

fn run_peers(command: String) -> Vec<Json> {
    let mut command = std::process::Command::new(command);
    let output = command.args(SIZES.map(|size| size.to_string())).output().expect("the peers' command runs");
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>().flatten();
    // That one stops short of a complete shader.
    rows.filter(|row| row["peer"] != "babylon-build-only").collect()
}

fn compiling(peers: &[Json]) {
    println!("| workload | nodes | read ms | to WGSL ms | naga ms | fastest peer | its ms | times faster |");
    println!("| --- | ---: | ---: | ---: | ---: | --- | ---: | ---: |");
    let all_layers = SIZES.into_iter().chain([20_000]).map(|nodes| ("layers", nodes, layers(nodes)));
    for (name, nodes, text) in
        all_layers.chain([500, 5_000].map(|nodes| ("ramp tree", nodes, ramp_tree(nodes))))
    {
        let look = parse(&text);
        let emit = || compile(black_box(&look), Library::builtin(), Options::default()).expect("it compiles");
        let compiled = emit();
        let [read, emit, validate] =
            [fastest(|| parse(&text)), fastest(emit), fastest(|| compiled.validate().expect("it is valid"))];
        let rivals = peers.iter().filter(|row| name == "layers" && row["nodes"] == nodes);
        let best = rivals
            .filter_map(|row| Some((row["peer"].as_str()?, row["min_ms"].as_f64()?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let peer =
            best.map_or("| |".into(), |(peer, time)| format!("{peer} | {time:.3} | {:.0}", time / emit));
        println!("| {name} | {nodes} | {read:.2} | {emit:.4} | {validate:.2} | {peer} |");
    }
}

fn editing(gpu: &Gpu) {
    let (scene, mut stage, wardrobe) = (Scene::of("sphere".as_ref()), Stage::default(), Wardrobe::default());
    let sphere = Model::open("sphere".as_ref()).expect("it is built in");
    stage.insert("sphere".into(), GpuModel::new(gpu, sphere, None).expect("it fits"));
    let cast = stage.cast.clone();
    let renderer = Renderer::new(gpu, DEFAULT_SAMPLES).expect("every device has this many samples");
    let target = renderer.target(glam::UVec2::splat(512));
    let (wake, woken) = std::sync::mpsc::channel();
    let mut swap = HotSwap::new(gpu, DEFAULT_SAMPLES, move || _ = wake.send(()));
    // From an edit to its finished pixels. Background builds are waited for afterwards, off the clock.
    let mut show = |swap: &mut HotSwap, look: &Look| {
        let costumes = || wardrobe.costumes(&scene, &cast, |_| Some(look)).0;
        let mut draw = |swap: &HotSwap| {
            renderer.draw(&target, &scene, &mut stage, swap.looks());
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
        };
        let start = Instant::now();
        swap.invalidate();
        while !swap.update(costumes, Library::builtin()) {
            _ = woken.recv();
        }
        draw(swap);
        let elapsed = start.elapsed().as_secs_f64() * 1e3;
        while !swap.is_idle() {
            _ = woken.recv();
            swap.update(costumes, Library::builtin());
        }
        draw(swap);
        elapsed
    };
    let least_of_five = |time: &mut dyn FnMut(u32) -> f64| (0..5).map(time).fold(f64::MAX, f64::min);
    // Drivers keep compiled shaders on disk, so each run of the benchmark needs shaders of its own.
    let salt = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros();

    println!("| nodes | rewire to pixels ms | value drag to pixels ms | builds in the drag |");
    println!("| ---: | ---: | ---: | ---: |");
    for nodes in [20, 100, 1_000] {
        let mut look = Look::default();
        swap.start_over();
        let rewire = least_of_five(&mut |run| {
            look = salted(parse(&layers(nodes)), salt + run);
            show(&mut swap, &look)
        });
        let builds = swap.builds();
        swap.touch(&"scale_0".into(), &"b".into());
        let drag = least_of_five(&mut |run| {
            look.nodes
                .get_mut("scale_0")
                .expect("it has one layer")
                .inputs
                .insert("b".into(), Value::Float(run as f32).into());
            show(&mut swap, &look)
        });
        println!("| {nodes} | {rewire:.1} | {drag:.1} | {} |", swap.builds() - builds);
    }
}

/// Gives a look a shader of its own, so that neither our cache nor the driver's can answer for it.
fn salted(mut look: Look, salt: u32) -> Look {
    let parameter = Parameter { is_static: true, ..Value::Float(salt as f32 * 1e-9).into() };
    look.parameters.insert("salt".into(), parameter);
    look.nodes
        .get_mut("out")
        .expect("it has a surface")
        .inputs
        .insert("emission".into(), Input::Parameter("salt".into()));
    look
}
