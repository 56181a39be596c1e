//! A scene on the device, drawn as the viewport draws it.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use celgraph::document::{Progress, Source};
use celgraph::library::Library;
use celgraph::look::{Look, Shelf};
use celgraph::model::Import;
use celgraph::render::{DEFAULT_SAMPLES, Gpu, GpuModel, LookBuilder, Looks, Renderer, Stage, Target};
use celgraph::scene::{Costume, Scene, SceneFile, Wardrobe};
use glam::UVec2;
use tempfile::TempDir;

use crate::timing::time;

/// Two skinned mascots in the middle of a clip: 12 materials and 78,212 triangles. Like the floors and the peers, they
/// use no stencil.
pub const CHARACTERS: &str = r#"Scene(version: 1, time: 0.7, camera: (from: (20, 10)), models: {
    "left": (file: "mascot", position: (-0.4, 0, 0), pose: (clip: "Idle"), materials: {"Brows": (stencil: ()), "Hair": (stencil: ())}),
    "right": (file: "mascot", position: (0.4, 0, 0), pose: (clip: "Idle"), materials: {"Brows": (stencil: ()), "Hair": (stencil: ())}),
})"#;

pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> =
        LazyLock::new(|| Gpu::headless().expect("the benchmark needs a graphics adapter"));
    &GPU
}

pub fn wait() {
    gpu().device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
}

pub fn is_on_software() -> bool {
    gpu().adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// A GPU's frame is shorter than the wait for its result, so several are timed together.
pub fn frames_in_a_burst() -> u32 {
    if is_on_software() { 1 } else { 50 }
}

/// The mean of a burst, until the device has drawn it.
pub fn frame_time(mut submit: impl FnMut()) -> f64 {
    let burst = || {
        (0..frames_in_a_burst()).for_each(|_| submit());
        wait();
    };
    time(burst) / f64::from(frames_in_a_burst())
}

pub fn new_folder() -> TempDir {
    tempfile::tempdir().expect("there is a folder for temporary files")
}

pub fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, contents).expect("a temporary file can be written");
    path
}

pub fn presets() -> Vec<(String, Look)> {
    let shelf = Shelf::default();
    let built_in =
        shelf.presets().list().into_iter().filter(|preset| matches!(preset.source, Source::Builtin(_)));
    built_in.map(|preset| (preset.name, shelf.load(preset.source).expect("it is built in").look)).collect()
}

pub struct Set {
    pub scene: Scene,
    pub stage: Stage,
    pub target: Target,
    renderer: Renderer,
    wardrobe: Wardrobe,
}

impl Set {
    pub fn new(scene: &str, side: u32) -> Self {
        let scene =
            SceneFile::load(&write(&new_folder(), "bench.scene.ron", scene)).expect("it is a scene").scene;
        let (mut stage, mut wardrobe, progress) =
            (Stage::default(), Wardrobe::default(), Progress::default());
        let mut last: Option<(&PathBuf, Arc<GpuModel>)> = None;
        for (name, placed) in &scene.models {
            let load = || {
                let model =
                    Import::read(&placed.file, &progress).and_then(|import| placed.build(import, &progress));
                (&placed.file, GpuModel::new(gpu(), model.expect("it loads"), None).expect("it fits"))
            };
            let (_, model) =
                last.insert(last.clone().filter(|(file, _)| **file == placed.file).unwrap_or_else(load));
            stage.insert(name.clone(), model.clone());
        }
        stage.cast.update(&scene);
        wardrobe.update(&scene, &Shelf::default());
        let renderer = Renderer::new(gpu(), DEFAULT_SAMPLES).expect("every device has this many samples");
        Self { scene, stage, target: renderer.target(UVec2::splat(side)), renderer, wardrobe }
    }

    /// In this look, or else in the scene's.
    pub fn costumes<'a>(&'a self, look: Option<&'a Look>) -> Vec<Costume<'a>> {
        self.wardrobe.costumes(&self.scene, &self.stage.cast, |_| look).0
    }

    pub fn own_looks(&self) -> Looks {
        let builder = LookBuilder::new(gpu(), DEFAULT_SAMPLES);
        builder.dress(&self.costumes(None), Library::builtin()).expect("they compile")
    }

    pub fn submit(&mut self, looks: &Looks) {
        self.renderer.draw(&self.target, &self.scene, &mut self.stage, looks);
    }

    /// Returns once the pixels are there.
    pub fn draw(&mut self, looks: &Looks) {
        self.submit(looks);
        wait();
    }

    /// The camera's view and projection.
    pub fn camera(&self) -> [glam::Mat4; 2] {
        let (camera, cast) = (self.scene.camera, &self.stage.cast);
        [camera.view(cast.bounds), camera.projection(cast.bounds, cast.reach(&self.scene), glam::Vec2::ONE)]
    }
}

/// Holds a benchmark to comparing like with like.
pub fn assert_alike(a: &[u8], b: &[u8]) {
    let pixels = || a.chunks(4).zip(b.chunks(4));
    let on_model = pixels().filter(|(pixel, _)| *pixel != &a[..4]).count();
    let differing = pixels().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2)).count();
    assert!(100 * differing < on_model, "{differing} of the model's {on_model} pixels differ");
}
