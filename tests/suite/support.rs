use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use celgraph::compile::{Compiled, Options, compile};
use celgraph::document::{Progress, Source};
use celgraph::library::Library;
use celgraph::look::{Look, LookFile, Presets, Shelf};
use celgraph::mesh::{Mesh, Vertex};
use celgraph::model::{Import, Material, Model};
use celgraph::render::{Gpu, GpuModel, LookBuilder, Looks, Renderer, Stage};
use celgraph::scene::{Bearing, Camera, Costume, Scene, SceneFile, Wardrobe};
use glam::{UVec2, Vec2, Vec3, vec2};
use image::RgbaImage;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("the tests need a graphics adapter"));

pub const BUILTIN_PRESETS: Presets = Presets { user_folder: None, project_folders: Vec::new() };

/// The example from the docs.
pub const TWO_BANDS: &str = r##"Look(
    version: 1,
    nodes: {
        "light": (kind: "n_dot_l"),
        "split": (kind: "threshold", inputs: {"value": Wire("light", "out"), "edge": Float(0.2)}),
        "paint": (kind: "mix", inputs: {"a": Color("#3a3f6b"), "b": Color("#ffd9b0"), "t": Wire("split", "out")}),
        "skin":  (kind: "surface", inputs: {"color": Wire("paint", "out")}),
        "ink":   (kind: "outline_hull", inputs: {"color": Color("#201020"), "width": Float(4.0)}),
    },
)
"##;

pub fn parse(text: &str) -> Look {
    LookFile::parse(text, Source::File("test.look.ron".into())).unwrap().look
}

/// A look from the entries of its `nodes`.
pub fn look(nodes: &str) -> Look {
    parse(&format!("Look(version: 1, nodes: {{{nodes}}})"))
}

/// With what it uses from its project, and nothing from the user's folders.
pub fn load(path: &Path) -> Look {
    Shelf::default().load(Source::File(path.to_owned())).unwrap().look
}

pub fn preset(name: &str) -> Look {
    LookFile::load(BUILTIN_PRESETS.find(name.as_ref()).unwrap()).unwrap().look
}

pub fn compiled(look: &Look) -> Compiled {
    compile(look, Library::builtin(), Options::default()).unwrap()
}

pub fn model(name: &str) -> Model {
    Model::open(name.as_ref()).unwrap()
}

/// A square from -1 to 1 that faces +Z, with this shading normal, and these UVs at each corner of 0..1.
pub fn square(normal: Vec3, uv: impl Fn(Vec2) -> Vec2) -> Model {
    let corner = |at: Vec2| Vertex::new((vec2(2.0, -2.0) * (at - 0.5)).extend(0.0), normal, uv(at));
    let vertices = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(corner).to_vec();
    Model::from_mesh("square", Mesh::new(vertices, vec![0, 2, 1, 1, 2, 3]), Material::default())
}

/// Orthographic from +Z, lit from this direction.
pub fn front_view(light: Vec3) -> Scene {
    let mut scene = Scene { camera: Camera { orthographic: true, ..Camera::default() }, ..Scene::default() };
    scene.lights[0].from = Bearing::of(light);
    scene
}

/// How many pixels one unit of length spans at zoom 1, in an orthographic picture whose shorter side is `side`.
pub fn pixels_a_unit(model: &Model, side: u32) -> f32 {
    side as f32 / 2.0 / (model.bounds.radius * 1.15 / 15_f32.to_radians().cos())
}

/// One of the files in `tests/models`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models").join(name)
}

pub fn open(name: &str) -> Model {
    Model::open(&fixture(name)).unwrap()
}

pub fn corners(model: &Model) -> Vec<Vertex> {
    model.mesh.indices.iter().map(|&index| model.mesh.vertices[index as usize]).collect()
}

/// A scene with its models on the device.
pub struct Set {
    pub scene: Scene,
    pub stage: Stage,
    pub wardrobe: Wardrobe,
}

impl Set {
    /// The model is called `model`.
    pub fn of(model: &Model, scene: &Scene) -> Self {
        let mut stage = Stage::default();
        stage.insert("model".into(), GpuModel::new(&GPU, model.clone(), None).unwrap());
        let scene = Scene { models: Scene::of("model".as_ref()).models, ..scene.clone() };
        Self { scene, stage, wardrobe: Wardrobe::default() }
    }

    /// From the fields of a scene file in `folder`.
    pub fn load(folder: &Path, fields: &str) -> Self {
        let path = folder.join("test.scene.ron");
        std::fs::write(&path, format!("Scene(version: 1, {fields})")).unwrap();
        let (scene, mut stage, mut wardrobe) =
            (SceneFile::load(&path).unwrap().scene, Stage::default(), Wardrobe::default());
        for (name, placed) in &scene.models {
            let model = placed
                .build(Import::read(&placed.file, &Progress::default()).unwrap(), &Progress::default())
                .unwrap();
            stage.insert(name.clone(), GpuModel::new(&GPU, model, None).unwrap());
        }
        wardrobe.update(&scene, &Shelf::default());
        stage.cast.update(&scene);
        Self { scene, stage, wardrobe }
    }

    pub fn costumes<'a>(&'a self, look: Option<&'a Look>) -> Vec<Costume<'a>> {
        self.wardrobe.costumes(&self.scene, &self.stage.cast, |_| look).0
    }

    /// In its own looks, or all in this one.
    pub fn render(&mut self, look: Option<&Look>, size: [u32; 2], samples: u32) -> RgbaImage {
        let looks = LookBuilder::new(&GPU, samples).dress(&self.costumes(look), Library::builtin()).unwrap();
        self.capture(&looks, size, samples)
    }

    pub fn capture(&mut self, looks: &Looks, size: [u32; 2], samples: u32) -> RgbaImage {
        let renderer = Renderer::new(&GPU, samples).unwrap();
        renderer
            .capture(UVec2::from(size), &self.scene, &mut self.stage, looks, (&Progress::default(), 0.0..1.0))
            .unwrap()
    }

    /// The pixel that shows a point of the world.
    pub fn pixel_at(&self, picture: &RgbaImage, point: Vec3) -> [u8; 4] {
        let (cast, camera, size) =
            (&self.stage.cast, self.scene.camera, UVec2::from(picture.dimensions()).as_vec2());
        let clip = (camera.projection(cast.bounds, cast.reach(&self.scene), size) * camera.view(cast.bounds))
            .project_point3(point);
        let at = ((vec2(clip.x, -clip.y) + 1.0) / 2.0 * size).as_uvec2();
        picture.get_pixel(at.x, at.y).0
    }
}

pub fn render(look: &Look, model: &Model, scene: &Scene, size: [u32; 2], samples: u32) -> RgbaImage {
    Set::of(model, scene).render(Some(look), size, samples)
}

pub fn rgb(hex: u32) -> [u8; 4] {
    (hex << 8 | 255).to_be_bytes()
}

/// Written from the sRGB standard, apart from the code under test.
pub fn linear(byte: u8) -> f32 {
    let c = f32::from(byte) / 255.0;
    if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) }
}

/// A chain of `count` additions of `step`, from 0 into the surface's colour.
pub fn chain(count: usize, step: f32) -> Look {
    let mut nodes = format!(r#""out": (kind: "surface", inputs: {{"color": Wire("n{count}", "out")}}),"#);
    nodes += r#""n0": (kind: "number", inputs: {"value": Float(0.0)}),"#;
    for index in 1..=count {
        let before = index - 1;
        nodes += &format!(
            r#""n{index}": (kind: "add", inputs: {{"a": Wire("n{before}", "out"), "b": Float({step:?})}}),"#
        );
    }
    look(&nodes)
}
