//! Beside three.js in Chromium. Both sides draw with Chromium's SwiftShader.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::Child;
use crate::plain::{Layers, Triangles};
use crate::rewiring::{Rewiring, SIZES};
use crate::set::{Set, gpu, new_folder, write};
use crate::table::{Goal, not_measured, row};
use crate::timing::{command, median, output_of, pass_on, time};
use crate::workloads::{Layer, new_salt};

const SWIFTSHADER: &str = "/usr/lib/chromium/vk_swiftshader_icd.json";
const HOME: &str = env!("CARGO_MANIFEST_DIR");
const FRAMES: usize = 9;
const SIDE: u32 = 1024;

pub fn run(vrm: Option<&Path>) {
    if !Path::new(SWIFTSHADER).exists() || !Path::new(HOME).join("tests/reference/node_modules").exists() {
        return not_measured("three.js", "Debian's Chromium, and `npm install --prefix tests/reference`");
    }
    let vrm = vrm.iter().flat_map(|path| ["--vrm".as_ref(), path.as_os_str()]);
    pass_on(Child::Web.command().args(vrm).env("VK_ICD_FILENAMES", SWIFTSHADER));
}

pub fn measure(vrm: Option<&Path>) {
    assert!(gpu().adapter.get_info().name.contains("SwiftShader"));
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

    let Some(vrm) = vrm.and_then(|path| path.canonicalize().ok()) else {
        return not_measured("VRMs", "`--vrm`");
    };
    for count in [1, 20] {
        let places: Vec<[f32; 3]> =
            (0..count).map(|index| [(index % 5) as f32, 1.7 * (index / 5) as f32, 0.0]).collect();
        let mut models = String::new();
        for (index, [x, y, z]) in places.iter().enumerate() {
            _ = write!(models, r#""m{index}": (file: {vrm:?}, look: "own", position: ({x}, {y}, {z})),"#);
        }
        let mut set = Set::new(&format!("Scene(version: 1, shadows: false, models: {{{models}}})"), SIDE);
        let (looks, job) = (set.own_looks(), json!({ "vrm": vrm, "places": places }));
        let theirs = in_browser("crowd", &set, job);
        set.draw(&looks);
        // The heads turn, so that each frame is skinned anew.
        let ours = median((1..=FRAMES).map(|frame| {
            set.scene.models.values_mut().for_each(|placed| placed.pose.head.x = frame as f32);
            time(|| set.draw(&looks))
        }));
        row(format!("A frame of {count} VRM{}", if count > 1 { "s" } else { "" }), ours, "ms").beside(
            "three-vrm",
            theirs,
            Goal::Faster(2.0),
        );
        let floor = Layers::new(&set);
        let flat = floor.build(&Layers::source(0, 0.0));
        row(
            "Its triangles in one colour and without outlines, into the same 16-bit floats",
            median((0..FRAMES).map(|_| time(|| floor.draw(&flat)))),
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
    write(&folder, "job.json", job.to_string());
    let [said, _] = output_of(&mut command(
        folder.path(),
        "node",
        &[&format!("{HOME}/benches/speed/web/run.js"), "job.json"],
    ));
    median(serde_json::from_str::<Vec<f64>>(&said).expect("it prints its times"))
}
