//! Writes the node reference and the preset gallery in `docs`, with their pictures. Given the ids of nodes, it
//! draws only their pictures.

mod demos;
mod reference;
#[path = "../../tests/suite/nodes/short.rs"]
mod short;

use std::path::Path;

use celgraph::document::Progress;
use celgraph::library::Library;
use celgraph::look::{Look, LookFile, Presets};
use celgraph::model::Model;
use celgraph::render::{DEFAULT_SAMPLES, Gpu, GpuModel, LookBuilder, Renderer, Stage};
use celgraph::scene::{Ambient, Bearing, Light, Scene, Wardrobe};
use celgraph::value::Color;
use glam::UVec2;
use image::imageops::{FilterType, replace, resize};
use image::{DynamicImage, RgbImage};

const NODE_SIDE: u32 = 96;
const PRESET_SIDE: u32 = 400;
/// The README's picture has this many presets in a row.
const COLUMNS: u32 = 11;

struct Studio {
    renderer: Renderer,
    builder: LookBuilder,
    stage: Stage,
}

impl Studio {
    fn picture(&mut self, look: &Look, scene: &Scene, side: u32) -> RgbImage {
        let wardrobe = Wardrobe::default();
        let (costumes, _) = wardrobe.costumes(scene, &self.stage.cast, |_| Some(look));
        let looks = self
            .builder
            .dress(&costumes, Library::builtin())
            .unwrap_or_else(|problems| panic!("{problems:?}"));
        let picture = self.renderer.capture(
            UVec2::splat(side),
            scene,
            &mut self.stage,
            &looks,
            (&Progress::default(), 0.0..1.0),
        );
        DynamicImage::from(picture.expect("the device draws it")).into_rgb8()
    }
}

fn scene_for(model: &str, node: &str) -> Scene {
    let mut scene = Scene::of(if model == "plot" { "cube" } else { model }.as_ref());
    match model {
        "cube" if node == "normal_lines" => scene.camera.from = Bearing { yaw: 30.0, pitch: 25.0 },
        "plot" | "cube" => (scene.camera.orthographic, scene.camera.zoom) = (true, 2.07),
        "mascot" if !node.is_empty() => (scene.camera.zoom, scene.camera.target.y) = (2.2, 0.3),
        "mascot" => (scene.camera.zoom, scene.camera.from) = (1.1, Bearing { yaw: 15.0, pitch: 8.0 }),
        _ => {}
    }
    if node == "face_threshold" {
        scene.lights[0].from.yaw = 80.0;
    }
    if ["per_light", "strongest_light", "light_color", "ambient"].contains(&node) {
        let [warm, cool] = [[0xff, 0x9a, 0x5c, 0xff], [0x5c, 0x8a, 0xe6, 0xff]].map(Color::Hex);
        scene.lights[0].color = warm;
        scene.lights.insert(
            "Fill".into(),
            Light { from: Bearing { yaw: 70.0, pitch: -10.0 }, color: cool, ..Light::default() },
        );
        scene.ambient = if node == "ambient" { Ambient { sky: cool, ground: warm } } else { scene.ambient };
    }
    scene
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let only: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = only.iter().find(|id| Library::builtin().get(id).is_none()) {
        return Err(Library::builtin().why_missing(unknown).into());
    } else if only.is_empty() {
        ["nodes", "images/presets"]
            .into_iter()
            .for_each(|folder| _ = std::fs::remove_dir_all(docs.join(folder)));
    }
    std::fs::create_dir_all(docs.join("nodes/images"))?;
    std::fs::create_dir_all(docs.join("images/presets"))?;
    for (path, text) in reference::pages() {
        std::fs::write(docs.join(path), text)?;
    }

    let gpu = Gpu::headless()?;
    let (renderer, builder) =
        (Renderer::new(&gpu, DEFAULT_SAMPLES)?, LookBuilder::new(&gpu, DEFAULT_SAMPLES));
    let mut studio = Studio { renderer, builder, stage: Stage::default() };
    for name in ["mascot", "knot", "sphere", "cube"] {
        studio.stage.insert(name.into(), GpuModel::new(&gpu, Model::open(name.as_ref())?, None)?);
    }
    let is_wanted = |id: &str| only.is_empty() || only.iter().any(|wanted| wanted == id);
    for definition in Library::builtin().definitions().filter(|definition| is_wanted(&definition.id)) {
        let (model, graph) = demos::of(definition);
        let picture = studio.picture(&short::graph(&graph), &scene_for(model, &definition.id), NODE_SIDE);
        picture.save(docs.join(format!("nodes/images/{}.png", definition.id)))?;
    }

    if !only.is_empty() {
        return Ok(());
    }

    let presets = Presets::default().list();
    let (width, height) = (PRESET_SIDE * 7 / 20, PRESET_SIDE / 2);
    let mut all = RgbImage::from_pixel(
        COLUMNS * width,
        (presets.len() as u32).div_ceil(COLUMNS) * height,
        [0xdf, 0xe3, 0xee].into(),
    );
    for (preset, index) in presets.into_iter().zip(0..) {
        let (look, mut row) =
            (LookFile::load(preset.source)?.look, RgbImage::new(3 * PRESET_SIDE / 2, PRESET_SIDE));
        for (model, side, x, y) in [("mascot", 2, 0, 0), ("knot", 1, 2, 0), ("sphere", 1, 2, 1)] {
            // Drawn large, since patterns fade where they are too fine for the pixels.
            let large = studio.picture(&look, &scene_for(model, ""), 2 * PRESET_SIDE);
            let half = PRESET_SIDE / 2;
            replace(
                &mut row,
                &resize(&large, side * half, side * half, FilterType::CatmullRom),
                (x * half).into(),
                (y * half).into(),
            );
        }
        save_jpeg(&row, &docs.join(format!("images/presets/{}.jpg", preset.name)))?;
        let figure = image::imageops::crop_imm(&row, PRESET_SIDE * 7 / 40 + 6, 0, 2 * width, PRESET_SIDE);
        let (x, y) = (index % COLUMNS * width, index / COLUMNS * height);
        replace(&mut all, &resize(&*figure, width, height, FilterType::CatmullRom), x.into(), y.into());
    }
    save_jpeg(&all, &docs.join("images/presets.jpg"))
}

fn save_jpeg(picture: &RgbImage, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let file = std::io::BufWriter::new(std::fs::File::create(path)?);
    Ok(picture.write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(file, 88))?)
}
