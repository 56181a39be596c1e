//! Our pictures against three-vrm's. docs/vrm.md tells the method.

use std::path::{Path, PathBuf};
use std::process::Command;

use celgraph::scene::{Bearing, Scene};
use celgraph::value::Color;
use glam::{Vec2, Vec3};
use image::{GenericImageView, RgbaImage, imageops};
use serde_json::{Value as Json, json};

use super::cases::{self, Case};
use super::fixture::{as_authored, staged};

const MOST_MEAN: f32 = 2.0;
/// A pixel of the reference is at an edge if a neighbour differs from it by more than this in some channel.
const EDGE: u8 = 24;
const KEPT_SIDE: u32 = 64;

fn reference_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference")
}

fn kept_picture(case: &Case) -> PathBuf {
    reference_folder().join(format!("three-vrm/{}.png", case.name))
}

/// In levels of 255, over the pixels where either picture shows the model.
struct Difference {
    mean: f32,
    mean_with_edges: f32,
    /// The share of those pixels that is away from edges.
    counted: f32,
}

impl Difference {
    fn between(ours: &RgbaImage, theirs: &RgbaImage) -> Self {
        let apart = |a: [u8; 4], b: [u8; 4]| [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]));
        let is_model =
            |pixel| apart(pixel, cases::scene().background.bytes()).into_iter().any(|levels| levels > 1);
        let (mut all, mut smooth) = (Vec::new(), Vec::new());
        for (x, y, our) in ours.enumerate_pixels() {
            let their = theirs.get_pixel(x, y).0;
            if is_model(our.0) || is_model(their) {
                let around = imageops::crop_imm(theirs, x.saturating_sub(1), y.saturating_sub(1), 3, 3);
                let is_edge =
                    around.pixels().flat_map(|(.., pixel)| apart(pixel.0, their)).any(|levels| levels > EDGE);
                all.extend(apart(our.0, their));
                smooth.extend(apart(our.0, their).into_iter().filter(|_| !is_edge));
            }
        }
        let mean = |levels: &[u8]| levels.iter().copied().map(f32::from).sum::<f32>() / levels.len() as f32;
        Self {
            mean: mean(&smooth),
            mean_with_edges: mean(&all),
            counted: smooth.len() as f32 / all.len() as f32,
        }
    }

    fn is_small(&self) -> bool {
        self.mean < MOST_MEAN && self.counted > 0.3
    }
}

#[test]
fn the_sweeps_match_the_kept_pictures_of_three_vrm() {
    let differs = |case: &Case| {
        let ours = staged(&case.vrm.model(), &case.scene).render(None, [KEPT_SIDE; 2], 1);
        let difference = Difference::between(&ours, &image::open(kept_picture(case)).unwrap().into_rgba8());
        (!difference.is_small()).then(|| (case.name.clone(), difference.mean, difference.counted))
    };
    assert_eq!(cases::all().iter().filter_map(differs).collect::<Vec<_>>(), []);
}

/// The pictures that `draw.js` is to make.
#[derive(Default)]
struct Jobs(Vec<Json>);

impl Jobs {
    fn add(&mut self, model: &Path, scene: &Scene, side: u32, picture: PathBuf) -> PathBuf {
        let (set, camera) = (staged(&as_authored(model), scene), scene.camera);
        let (bounds, reach) = (set.stage.cast.bounds, set.stage.cast.reach(scene));
        let linear = |color: Color| Vec3::from_slice(&color.linear());
        let lights = scene
            .shining()
            .map(|light| json!({"from": light.from.direction(), "color": linear(light.color)}));
        self.0.push(json!({
            "model": model, "picture": picture, "side": side, "seconds": scene.seconds,
            "camera": camera.view(bounds).inverse(), "projection": camera.projection(bounds, reach, Vec2::ONE),
            "lights": Json::from_iter(lights), "sky": linear(scene.ambient.sky), "ground": linear(scene.ambient.ground),
            "background": linear(scene.background),
        }));
        picture
    }

    fn run(self, folder: &Path) {
        let list = folder.join("jobs.json");
        std::fs::write(&list, Json::from(self.0).to_string()).unwrap();
        assert!(
            Command::new("node")
                .arg(reference_folder().join("draw.js"))
                .arg(list)
                .status()
                .unwrap()
                .success()
        );
    }
}

struct Row {
    name: String,
    ours: RgbaImage,
    same_file: PathBuf,
    equivalent: Option<PathBuf>,
}

impl Row {
    fn new(name: String, model: &Path, scene: &Scene, side: u32, jobs: &mut Jobs, folder: &Path) -> Self {
        let same_file = jobs.add(model, scene, side, folder.join(format!("{name}.three.png")));
        Self {
            name,
            ours: staged(&as_authored(model), scene).render(None, [side; 2], 1),
            same_file,
            equivalent: None,
        }
    }

    /// Also saves ours beside the reference. Returns whether they match.
    fn print(&self, folder: &Path) -> bool {
        let open = |path: &PathBuf| image::open(path).unwrap().into_rgba8();
        let theirs = open(self.equivalent.as_ref().unwrap_or(&self.same_file));
        let difference = Difference::between(&self.ours, &theirs);
        let Difference { mean, mean_with_edges, counted } = difference;
        let unadjusted = Difference::between(&self.ours, &open(&self.same_file)).mean;
        let unadjusted = self.equivalent.as_ref().map(|_| format!("{unadjusted:.2}")).unwrap_or_default();
        println!(
            "| {} | {mean:.2} | {mean_with_edges:.2} | {:.0} % | {unadjusted} |",
            self.name,
            100.0 * counted
        );

        let mut pair = RgbaImage::new(2 * theirs.width(), theirs.height());
        imageops::replace(&mut pair, &self.ours, 0, 0);
        imageops::replace(&mut pair, &theirs, theirs.width().into(), 0);
        pair.save(folder.join(format!("{}.pair.png", self.name))).unwrap();
        difference.is_small()
    }
}

/// Also draws the kept pictures anew. `CELGRAPH_MODELS` adds the VRMs below that folder.
#[test]
#[ignore = "needs Chromium, and `npm install` in tests/reference"]
fn three_vrm_draws_the_same() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("parity");
    std::fs::create_dir_all(&folder).unwrap();
    let (mut jobs, mut rows) = (Jobs::default(), Vec::new());
    for case in cases::all() {
        let mut model = case.vrm.write(&folder, &case.name);
        let mut row = Row::new(case.name.clone(), &model, &case.scene, 256, &mut jobs, &folder);
        if let Some(other) = &case.equivalent {
            model = other.vrm.write(&folder, &format!("{}.equivalent", case.name));
            row.equivalent = Some(jobs.add(&model, &other.scene, 256, model.with_extension("png")));
        }
        jobs.add(&model, &case.equivalent.as_deref().unwrap_or(&case).scene, KEPT_SIDE, kept_picture(&case));
        rows.push(row);
    }
    let files = std::env::var_os("CELGRAPH_MODELS")
        .into_iter()
        .flat_map(|root| walkdir::WalkDir::new(root).sort_by_file_name());
    for file in
        files.map(Result::unwrap).filter(|file| file.path().extension().is_some_and(|own| own == "vrm"))
    {
        for (side, yaw) in [("front", 15.0), ("back", 200.0)] {
            let mut scene = cases::scene();
            (scene.camera.from.yaw, scene.lights[0].from) = (yaw, Bearing { yaw: yaw - 55.0, pitch: 30.0 });
            let name = format!("{}_{side}", file.path().file_stem().unwrap().display());
            rows.push(Row::new(name, file.path(), &scene, 1024, &mut jobs, &folder));
        }
    }
    let measure = |case: Case| {
        let model = case.vrm.write(&folder, &case.name);
        Row::new(format!("known_{}", case.name), &model, &case.scene, 256, &mut jobs, &folder)
    };
    let known: Vec<Row> = cases::known_differences().into_iter().map(measure).collect();
    jobs.run(&folder);

    println!(
        "| Case | Mean | With edges | Away from edges | Mean for the same file |\n| --- | --- | --- | --- | --- |"
    );
    let different: Vec<&str> = rows.iter().filter(|row| !row.print(&folder)).map(|row| &*row.name).collect();
    known.iter().for_each(|row| _ = row.print(&folder));
    println!("Ours and three-vrm's are side by side in {}", folder.display());
    assert_eq!(different, [""; 0]);
}
