//! Each node runs on the GPU, and its result is compared with a value worked from its formula.

mod basics;
mod character;
mod faults;
mod general;
mod limits;
mod lines;
mod patterns;
mod screen;
mod short;
mod stages;
mod tone;

use celgraph::compile::{Options, Roots, compile};
use celgraph::library::Library;
use celgraph::look::Look;
use celgraph::model::Model;
use celgraph::render::{LookBuilder, Looks, Renderer, read_pixels};
use celgraph::scene::{Bearing, Light, Scene};
use celgraph::value::Color;
use glam::{UVec2, Vec2, Vec3, Vec4, vec2, vec3};
use half::f16;
use tempfile::TempDir;

pub use short::graph;

use crate::support::{GPU, Set, front_view, look, pixels_a_unit, square};

/// The point of a flat surface at which a node is evaluated.
pub struct At {
    pub normal: Vec3,
    pub uv: Vec2,
    pub scene: Scene,
    /// In place of a square with that normal and that UV.
    pub model: Option<Model>,
}

pub fn at() -> At {
    lit_from(Vec3::Z)
}

pub fn lit_from(light: Vec3) -> At {
    At { normal: Vec3::Z, uv: Vec2::splat(0.5), scene: front_view(light), model: None }
}

pub fn facing(n_dot_z: f32) -> At {
    At { normal: vec3((1.0 - n_dot_z * n_dot_z).sqrt(), 0.0, n_dot_z), ..at() }
}

/// Under grey lights, each given as N·L and its brightness.
pub fn under(lights: &[(f32, f32)]) -> At {
    let light = |&(n_dot_l, grey): &(f32, f32)| Light {
        from: Bearing { yaw: n_dot_l.acos().to_degrees(), pitch: 0.0 },
        color: Color::Linear([grey; 4]),
        ..Light::default()
    };
    let lights = lights.iter().map(light).enumerate().map(|(index, light)| (index.to_string().into(), light));
    At { scene: Scene { lights: lights.collect(), ..at().scene }, ..at() }
}

/// Where the UV is this, and grows by `step` with each pixel to the right and down.
pub fn sloping(uv: Vec2, step: f32) -> At {
    let pixels = 2.0 * pixels_a_unit(&square(Vec3::Z, |uv| uv), 9);
    At { model: Some(square(Vec3::Z, |corner| uv + (corner - 0.5) * pixels * step)), ..at() }
}

pub trait Expected {
    fn components(self) -> [f32; 3];
}

impl Expected for f32 {
    fn components(self) -> [f32; 3] {
        [self; 3]
    }
}

impl Expected for [f32; 2] {
    fn components(self) -> [f32; 3] {
        [self[0], self[1], 0.0]
    }
}

impl Expected for [f32; 3] {
    fn components(self) -> [f32; 3] {
        self
    }
}

impl At {
    #[track_caller]
    pub fn gives(&self, kind: &str, inputs: &str, expected: f32) {
        self.gives_on(kind, inputs, "out", [expected; 3]);
    }

    #[track_caller]
    pub fn gives_on(&self, kind: &str, inputs: &str, pin: &str, expected: [f32; 3]) {
        self.compare(look(&format!(r#""it": (kind: "{kind}", inputs: {{{inputs}}})"#)), pin, expected);
    }

    /// Checks the last node of a [`graph`]. `-> pin` after that picks another output than `out`.
    #[track_caller]
    pub fn has(&self, text: &str, expected: impl Expected) {
        let (text, pin) = text.split_once(" -> ").unwrap_or((text, "out"));
        let text =
            text.rsplit_once(';').map_or(format!("it: {text}"), |(rest, last)| format!("{rest}; it: {last}"));
        self.compare(graph(&text), pin, expected.components());
    }

    /// The target holds 16-bit floats, so the graph magnifies the difference before it is stored.
    #[track_caller]
    fn compare(&self, mut look: Look, pin: &str, [x, y, z]: [f32; 3]) {
        let tested = format!("{:?}", look.nodes["it"]);
        look.nodes.extend(
            graph(&format!(
                "error: subtract a=@it.{pin} b={x},{y},{z}; shown: multiply_add a=@error b=100 c=1"
            ))
            .nodes,
        );
        let options = Options { roots: Roots::Pin("shown", "out"), ..Options::default() };
        let look =
            LookBuilder::new(&GPU, 1).build(&compile(&look, Library::builtin(), options).unwrap()).unwrap();
        let mut set =
            Set::of(&self.model.clone().unwrap_or_else(|| square(self.normal, |_| self.uv)), &self.scene);
        let material = set.stage.cast.model("model").unwrap().parts[0].material.name.clone();
        let looks = Looks::from_iter([(("model".into(), material), look)]);
        let errors = (Linear::of(&mut set, &looks, [9, 9], 1).at(4, 4).truncate() - 1.0) / 100.0;
        assert!(
            errors.abs().cmplt(Vec3::splat(1e-4)).all(),
            "{pin} is off {:?} by {errors} in {tested}",
            [x, y, z]
        );
    }
}

/// A picture before it is encoded.
pub struct Linear {
    width: u32,
    pub texels: Vec<Vec4>,
}

impl Linear {
    pub fn of(set: &mut Set, looks: &Looks, size: [u32; 2], samples: u32) -> Self {
        let renderer = Renderer::new(&GPU, samples).unwrap();
        let mut target = renderer.target(UVec2::from(size));
        let linear = target.keep_linear(&GPU);
        renderer.draw(&target, &set.scene, &mut set.stage, looks);
        let texels: Vec<[f16; 4]> = bytemuck::pod_collect_to_vec(&read_pixels(&GPU, &linear).unwrap());
        Self { width: size[0], texels: texels.iter().map(|texel| texel.map(f16::to_f32).into()).collect() }
    }

    /// Of a [`graph`] on all of a set, with one sample a pixel.
    pub fn drawn(text: &str, set: &mut Set, size: [u32; 2]) -> Self {
        let look = graph(text);
        let looks = LookBuilder::new(&GPU, 1).dress(&set.costumes(Some(&look)), Library::builtin()).unwrap();
        Self::of(set, &looks, size, 1)
    }

    pub fn at(&self, x: u32, y: u32) -> Vec4 {
        self.texels[(y * self.width + x) as usize]
    }

    /// The sum of the red along a row.
    pub fn red_in_row(&self, y: u32) -> f32 {
        (0..self.width).map(|x| self.at(x, y).x).sum()
    }
}

/// Rows of texels, saved as a PNG and spelled as a look spells it, without spaces.
pub fn image(folder: &TempDir, rows: &[&[[u8; 4]]], settings: &str) -> String {
    let path = tempfile::Builder::new().suffix(".png").tempfile_in(folder).unwrap().keep().unwrap().1;
    let texels = rows.concat().concat();
    image::RgbaImage::from_raw(rows[0].len() as u32, rows.len() as u32, texels).unwrap().save(&path).unwrap();
    format!("Texture(path:{},{settings})", format!("{path:?}").replace(' ', "\\u{20}"))
}

/// On black, through a lens of 45° from `distance` in front of the origin.
pub fn from_distance(distance: f32) -> Scene {
    let mut scene = Scene { background: Color::Hex([0, 0, 0, 255]), ..Scene::default() };
    let radius = distance * 22.5_f32.to_radians().sin() / 1.15;
    scene.camera.field_of_view = 45.0;
    scene.camera.focus = Some(celgraph::mesh::Bounds { center: Vec3::ZERO, radius });
    scene
}

/// Rectangles from y = -1 to 1, each given by the x and z of its left and its right edge, and each of its own material.
pub fn walls(walls: &[[[f32; 2]; 2]]) -> Model {
    use celgraph::mesh::{Mesh, Vertex};
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for &[left, right] in walls {
        let normal = vec3(left[1] - right[1], 0.0, right[0] - left[0]).normalize();
        indices.extend([0, 2, 1, 1, 2, 3].map(|corner| vertices.len() as u32 + corner));
        let corners = [(left, 1.0), (right, 1.0), (left, -1.0), (right, -1.0)];
        vertices.extend(corners.map(|([x, z], y)| Vertex::new(vec3(x, y, z), normal, vec2(x, -y))));
    }
    let mut model = Model::from_mesh("walls", Mesh::new(vertices, indices), Default::default());
    let part = |index: u32| celgraph::model::Part {
        indices: 6 * index..6 * index + 6,
        material: celgraph::model::Material::named(&index.to_string()),
        is_inside_out: false,
    };
    model.parts = (0..walls.len() as u32).map(part).collect();
    model
}
