//! Beside three.js in Chromium. Both sides draw with one Vulkan driver.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::Child;
use crate::plain::{Layers, Triangles};
use crate::rewiring::{Rewiring, SIZES};
use crate::set::{Set, frame_time, frames_in_a_burst, gpu, is_on_software, new_folder, write};
use crate::table::{Goal, not_measured, row};
use crate::timing::{command, is_installed, median, output_of, pass_on};
use crate::workloads::{Layer, new_salt};

const SWIFTSHADER: &str = "/usr/lib/chromium/vk_swiftshader_icd.json";
const HOME: &str = env!("CARGO_MANIFEST_DIR");
const FRAMES: usize = 9;
const SIDE: u32 = 1024;

/// Both sides draw on the GPU. Without one they take SwiftShader, the only software rasteriser that Chromium's WebGPU accepts.
pub fn run(vrm: Option<&Path>) {
    let has_chromium = std::env::var_os("CHROMIUM").is_some() || is_installed("chromium");
    if !has_chromium || !Path::new(HOME).join("tests/reference/node_modules").exists() {
        return not_measured("three.js", "Chromium, and `npm install --prefix tests/reference`");
    }
    let mut child = Child::Web.command();
    child.args(vrm.iter().flat_map(|path| ["--vrm".as_ref(), path.as_os_str()]));
    pass_on(child.envs(is_on_software().then_some(("VK_ICD_FILENAMES", SWIFTSHADER))));
}

pub fn measure(vrm: Option<&Path>) {
    rewire();
    match vrm.and_then(|path| path.canonicalize().ok()) {
        Some(vrm) => draw_crowds(&vrm),
        None => not_measured("VRMs", "`--vrm`"),
    }
}

fn rewire() {
    let mut ours = Rewiring::new();
    let floor = Layers::new(&ours.set);
    let Triangles { vertices, indices, ranges } = Triangles::of(&ours.set);
    for nodes in SIZES {
        let job = json!({
            "vertices": bytemuck::cast_slice::<_, f32>(&vertices), "indices": indices, "ranges": ranges,
            "layers": Vec::from_iter(Layer::all(nodes)), "salt": new_salt(),
        });
        let [rewire, plain] = ours.beside_floor(&floor, nodes);
        let theirs = in_browser("rewire", &ours.set, job);
        row(format!("Rewire to pixels, {nodes} nodes"), rewire, "ms").beside(
            "WebGPURenderer swapping the material",
            theirs,
            Goal::Faster(2.0),
        );
        row("The floor: a purpose-written pipeline", plain, "ms").beside("The same", theirs, Goal::None);
    }
}

fn draw_crowds(vrm: &Path) {
    for count in [1, 20] {
        let places: Vec<[f32; 3]> =
            (0..count).map(|index| [(index % 5) as f32, 1.7 * (index / 5) as f32, 0.0]).collect();
        let mut models = String::new();
        for (index, [x, y, z]) in places.iter().enumerate() {
            _ = write!(models, r#""m{index}": (file: {vrm:?}, look: "own", position: ({x}, {y}, {z})),"#);
        }
        let mut set = Set::new(&format!("Scene(version: 1, shadows: false, models: {{{models}}})"), SIDE);
        let (looks, job) =
            (set.own_looks(), json!({ "vrm": vrm, "places": places, "burst": frames_in_a_burst() }));
        let theirs = in_browser("crowd", &set, job);
        set.draw(&looks);
        // The heads turn, so that each frame is skinned anew.
        let mut turn = || {
            set.scene
                .models
                .values_mut()
                .for_each(|placed| placed.pose.head.x = (placed.pose.head.x + 1.0) % 30.0);
            set.submit(&looks);
        };
        let ours = median((0..FRAMES).map(|_| frame_time(&mut turn)));
        row(format!("A frame of {count} VRM{}", if count > 1 { "s" } else { "" }), ours, "ms").beside(
            "three-vrm",
            theirs,
            Goal::Faster(2.0),
        );
        let floor = Layers::new(&set);
        let flat = floor.build(&Layers::source(0, 0.0));
        row(
            "Its triangles in one colour and without outlines, into the same 16-bit floats",
            median((0..FRAMES).map(|_| frame_time(|| floor.submit(&flat)))),
            "ms",
        )
        .beside("The same", theirs, Goal::None);
    }
}

/// The median of the times that this function of `web/page.js` gives.
fn in_browser(function: &str, set: &Set, mut job: Json) -> f64 {
    let ([view, projection], folder) = (set.camera(), new_folder());
    (job["camera"], job["projection"]) = (json!(view.inverse()), json!(projection));
    (job["side"], job["frames"], job["function"]) =
        (set.target.size.x.into(), FRAMES.into(), function.into());
    job["adapter"] = gpu().adapter.get_info().name.into();
    write(&folder, "job.json", job.to_string());
    let [said, _] = output_of(&mut command(
        folder.path(),
        "node",
        &[&format!("{HOME}/benches/speed/web/run.js"), "job.json"],
    ));
    median(serde_json::from_str::<Vec<f64>>(&said).expect("it prints its times"))
}
