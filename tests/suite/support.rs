use std::sync::LazyLock;

use celgraph::compile::{Compiled, Options, compile};
use celgraph::document::Source;
use celgraph::library::Library;
use celgraph::look::{Look, LookFile, Presets};
use celgraph::mesh::{Mesh, Vertex};
use celgraph::model::{Material, Model};
use celgraph::render::{Gpu, GpuModel, LookBuilder, Renderer};
use celgraph::scene::{Bearing, Camera, Scene};
use glam::{UVec2, Vec2, Vec3, vec2};
use image::RgbaImage;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("the tests need a graphics adapter"));

pub const BUILTIN_PRESETS: Presets = Presets { user_folder: None };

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

pub fn render(look: &Look, model: &Model, scene: &Scene, size: [u32; 2], samples: u32) -> RgbaImage {
    let look = LookBuilder::new(&GPU, samples).build(&compiled(look)).unwrap();
    let model = GpuModel::new(&GPU, model).unwrap();
    Renderer::new(&GPU, samples).unwrap().capture(UVec2::from(size), scene, &model, &look).unwrap()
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
