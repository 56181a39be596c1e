//! The scenes in which each look is drawn.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use celgraph::document::save_atomically;
use celgraph::model::Model;
use celgraph::scene::{Cast, SceneFile};
use celgraph::value::Attribute;
use glam::{Quat, Vec2};
use serde_json::{Value as Json, json};

use crate::figure::{FILE, MATERIAL};

pub const SIZE: u32 = 256;
pub const FAST: [&str; 3] = ["front", "lights", "posed"];

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| Arc::new(Model::open(&FILE).unwrap()));

pub struct Case {
    pub name: &'static str,
    pub scene: PathBuf,
}

pub fn all() -> Vec<Case> {
    let paint = image::RgbImage::from_fn(64, 64, |x, y| {
        let wave = |at: u32| (0.5 + 0.5 * (at as f32 / 64.0 * std::f32::consts::TAU).sin()) * 130.0;
        image::Rgb([(120.0 + wave(2 * x)) as u8, (110.0 + wave(y)) as u8, (100.0 + wave(x + 3 * y)) as u8])
    });
    std::fs::create_dir_all(crate::out()).unwrap();
    paint.save(crate::out().join("paint.png")).unwrap();

    let lights = r##"lights: {
            "Sun": (from: (-35, 55), color: "#fff0dc"),
            "Lamp": (kind: Point, position: (1.6, 0.2, 1.2), color: "#80b0ff", intensity: 0.5),
        }, ambient: (sky: "#405070", ground: "#403020")"##;
    let sun = r#"lights: {"Sun": (from: (-40, 30))}"#;
    let cases = [
        ("front", "20, 15", sun, "", ""),
        ("back", "-130, -20", r#"lights: {"Sun": (from: (160, 10))}"#, "", ""),
        ("parameter", "20, 15", sun, "", ""),
        ("lights", "20, 25", lights, "", ""),
        ("shadow", "20, 25", lights, "", ""),
        ("dark", "20, 15", "lights: {}", "", ""),
        ("texture", "20, 15", sun, "", r#"textures: {"base_color": "paint.png"}"#),
        ("posed", "20, 15", sun, r#"pose: (head: (35, 12, 15), head_bone: "Head"),"#, ""),
        ("mirrored", "20, 15", sun, r#"scale: (-1, 1, 1), pose: (head: (20, 0, 0), head_bone: "Head"),"#, ""),
    ];
    let write = |(name, view, lights, placement, finish): (&'static str, &str, &str, &str, &str)| {
        let text = format!(
            r##"Scene(version: 1, camera: (from: ({view}), zoom: 1.2), {lights}, shadows: {}, time: 0.4, background: "#9aa5c0",
                models: {{"figure": (file: "figure.gltf", {placement} materials: {{"{MATERIAL}": (painted: false, {finish})}})}})"##,
            name == "shadow"
        );
        let scene = crate::out().join(format!("{name}.scene.ron"));
        save_atomically(&scene, text.as_bytes()).unwrap();
        Case { name, scene }
    };
    cases.into_iter().map(write).collect()
}

impl Case {
    /// The scene in numbers, which each engine turns into its own camera, lights and skeleton.
    pub fn described(&self) -> Json {
        let (scene, mut cast) = (SceneFile::load(&self.scene).unwrap().scene, Cast::default());
        cast.insert("figure".into(), MODEL.clone());
        cast.update(&scene);
        let placed = cast.on_stage(&scene).next().unwrap();
        let (camera, posture, mesh) = (scene.camera, &placed.actor.posture, &MODEL.mesh);
        let projection = camera.projection(cast.bounds, cast.reach(&scene), Vec2::splat(SIZE as f32));
        let (scale, offset) = (projection.z_axis.z, projection.w_axis.z);
        let rgb = |color: celgraph::value::Color| color.linear()[..3].to_vec();
        let lights = scene.shining().map(|light| {
            json!({
                "direction": light.from.direction(),
                "position": light.is_lamp().then_some(light.position),
                "color": rgb(light.color),
                "intensity": light.intensity,
            })
        });
        let vertices = placed.actor.vertices();
        let each =
            |numbers: &dyn Fn(usize) -> Vec<f32>| (0..vertices.len()).flat_map(numbers).collect::<Vec<f32>>();
        let tangent = |at: usize| {
            mesh.deformed_tangent(at, mesh.extras.layers[&Attribute::Tangent][at], &posture.deformation)
        };
        json!({
            "size": SIZE,
            "seconds": scene.seconds,
            "background": rgb(scene.background),
            "camera": {
                "position": camera.position(cast.bounds),
                "rotation": Quat::from_mat3(&camera.from.rotation()),
                "degrees": (2.0 * projection.y_axis.y.recip().atan()).to_degrees(),
                "near": offset / scale,
                "far": offset / (scale + 1.0),
                "view": camera.view(cast.bounds),
                "projection": projection,
            },
            "lights": lights.collect::<Json>(),
            "sky": rgb(scene.ambient.sky),
            "ground": rgb(scene.ambient.ground),
            "shadows": scene.shadows,
            "is_textured": self.name == "texture",
            "is_changed": self.name == "parameter",
            "scale_x": placed.matrix.matrix3.x_axis.x,
            "head_rotation": Quat::from_mat3a(&posture.head),
            // For the hosts that leave skinning to others.
            "posed": {
                "position": each(&|at| vertices[at].position.to_array().into()),
                "normal": each(&|at| vertices[at].normal.to_array().into()),
                "smooth_normal": each(&|at| vertices[at].smooth_normal.to_array().into()),
                "tangent": each(&|at| tangent(at).to_array().into()),
                "uv": each(&|at| vertices[at].uv.to_array().into()),
                "color": each(&|at| vertices[at].color.into()),
                "indices": mesh.indices,
                "head_forward": placed.matrix.matrix3 * posture.head.z_axis,
                "head_up": placed.matrix.matrix3 * posture.head.y_axis,
                "low": MODEL.extent.low,
                "high": MODEL.extent.high,
            },
        })
    }
}
