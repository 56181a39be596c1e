//! Small VRM files, made from their materials.

use std::f32::consts::{PI, TAU};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use celgraph::document::Progress;
use celgraph::model::{Import, Model};
use celgraph::scene::{Placed, Scene};
use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use image::{ImageFormat, RgbaImage};
use serde_json::{Value as Json, json};

use crate::support::Set;

/// The indices of the textures that every file has. All tile smoothly, unless they say otherwise.
pub const COLORS: usize = 0;
pub const OTHER_COLORS: usize = 1;
/// Another pattern in each channel.
pub const MASKS: usize = 2;
pub const BUMPS: usize = 3;
/// Red rises with u and green with v, so it does not tile.
pub const GRADIENT: usize = 4;
/// `MASKS`, for a reader that decodes it from sRGB.
pub const ENCODED_MASKS: usize = 5;
/// The red of `MASKS` in every channel.
pub const RED_MASK: usize = 6;
/// All texels are 51, 128, 204.
pub const FLAT: usize = 7;

const SIDE: u32 = 16;
const REQUIRED_BONES: &str = "hips spine head leftUpperLeg leftLowerLeg leftFoot rightUpperLeg rightLowerLeg rightFoot \
                              leftUpperArm leftLowerArm leftHand rightUpperArm rightLowerArm rightHand";

#[derive(Clone)]
pub struct Vrm {
    pub json: Json,
}

/// Sets what `changes` holds, at any depth. Null removes.
pub fn merge(json: &mut Json, changes: Json) {
    match changes {
        Json::Object(members) if json.is_object() => {
            for (key, value) in members {
                merge(&mut json[&key], value);
                json.as_object_mut().unwrap().retain(|_, value| !value.is_null());
            }
        }
        other => *json = other,
    }
}

/// An MToon 1.0 material with these fields in its extension.
pub fn mtoon(fields: Json) -> Json {
    let mut extension = json!({"specVersion": "1.0", "shadeColorFactor": [0.25, 0.12, 0.35]});
    merge(&mut extension, fields);
    json!({
        "name": "Toon",
        "pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.55, 0.35, 1]},
        "extensions": {"KHR_materials_unlit": {}, "VRMC_materials_mtoon": extension},
    })
}

impl Vrm {
    /// VRM 1.0, with a ball of radius 0.5 in the first material. Each further one is on a card, in front of the last.
    pub fn new(materials: impl IntoIterator<Item = Json>) -> Self {
        let bones: serde_json::Map<_, _> = REQUIRED_BONES
            .split_whitespace()
            .zip(0..)
            .map(|(bone, node)| (bone.into(), json!({"node": node})))
            .collect();
        let images = images().map(|png| json!({"uri": data_uri(&png), "mimeType": "image/png"}));
        let mut vrm = Self {
            json: json!({
                "asset": {"version": "2.0"},
                "extensionsUsed": [
                    "VRMC_vrm", "VRMC_materials_mtoon", "KHR_materials_unlit", "KHR_texture_transform",
                    "KHR_materials_emissive_strength",
                ],
                "nodes": vec![json!({}); bones.len()],
                "extensions": {"VRMC_vrm": {
                    "specVersion": "1.0",
                    "meta": {"name": "Test", "authors": ["celgraph"], "licenseUrl": "https://vrm.dev/licenses/1.0/"},
                    "humanoid": {"humanBones": bones},
                }},
                "textures": Json::from_iter((0..images.len()).map(|image| json!({"source": image, "sampler": 0}))),
                "images": images,
                "samplers": [{}], "materials": [], "meshes": [], "accessors": [], "bufferViews": [], "buffers": [],
            }),
        };
        for material in materials {
            let index = vrm.push("materials", material);
            let primitive = if index == 0 { vrm.grid(32, ball) } else { vrm.grid(1, |uv| card(uv, index)) };
            let mesh = vrm.push("meshes", json!({"primitives": [primitive]}));
            vrm.json["meshes"][mesh]["primitives"][0]["material"] = index.into();
            vrm.push("nodes", json!({"mesh": mesh}));
        }
        let nodes = vrm.json["nodes"].as_array().unwrap().len();
        vrm.json["scenes"] = json!([{"nodes": Vec::from_iter(0..nodes)}]);
        vrm
    }

    /// VRM 0.x, from its `materialProperties`. The shader is MToon unless one is named.
    pub fn old(properties: impl IntoIterator<Item = Json>) -> Self {
        let with_shader = |own| {
            let mut all = json!({"shader": "VRM/MToon", "renderQueue": -1});
            merge(&mut all, own);
            all
        };
        let properties: Vec<Json> = properties.into_iter().map(with_shader).collect();
        let mut vrm = Self::new(properties.iter().map(|_| json!({"name": "Toon"})));
        let bones = REQUIRED_BONES
            .split_whitespace()
            .zip(0..)
            .map(|(bone, node)| json!({"bone": bone, "node": node}));
        vrm.json["extensions"] = json!({"VRM": {
            "meta": {}, "humanoid": {"humanBones": Json::from_iter(bones)}, "materialProperties": properties,
        }});
        // It faces -Z.
        let nodes = vrm.json["nodes"].as_array_mut().unwrap().iter_mut();
        nodes.filter(|node| node["mesh"].is_number()).for_each(|node| node["rotation"] = json!([0, 1, 0, 0]));
        vrm
    }

    pub fn write(&self, folder: &Path, name: &str) -> PathBuf {
        let path = folder.join(format!("{name}.vrm"));
        std::fs::write(&path, self.json.to_string()).unwrap();
        path
    }

    pub fn model(&self) -> Model {
        as_authored(&self.write(tempfile::tempdir().unwrap().path(), "test"))
    }

    fn push(&mut self, list: &str, item: Json) -> usize {
        let items = self.json[list].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], component: u32, shape: &str) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let buffer = self.push("buffers", json!({"uri": data_uri(bytes), "byteLength": bytes.len()}));
        let view = self.push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}));
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": items.len(), "type": shape}),
        )
    }

    /// A primitive of `cells` squares a side. `shape` gives the position and the normal at a UV.
    fn grid(&mut self, cells: u32, shape: impl Fn(Vec2) -> (Vec3, Vec3)) -> Json {
        const FLOAT: u32 = 5126;
        const UNSIGNED: u32 = 5125;
        let row = cells + 1;
        let uvs: Vec<Vec2> =
            (0..row * row).map(|at| vec2((at % row) as f32, (at / row) as f32) / cells as f32).collect();
        let (positions, normals): (Vec<Vec3>, Vec<Vec3>) = uvs.iter().map(|&uv| shape(uv)).unzip();
        let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
        let indices: Vec<u32> =
            corners.flat_map(|at| [at, at + row, at + 1, at + 1, at + row, at + row + 1]).collect();
        // Twice round, so that the texels are about square.
        let first_uvs: Vec<Vec2> = uvs.iter().map(|uv| vec2(2.0 * uv.x - 0.5, uv.y)).collect();
        let second_uvs: Vec<Vec2> = positions.iter().map(|at| vec2(at.y, at.x) + 0.5).collect();
        let colors: Vec<Vec3> = normals.iter().map(|normal| 0.55 + 0.45 * *normal).collect();
        let position = self.accessor(&positions, FLOAT, "VEC3");
        merge(&mut self.json["accessors"][position], json!({"min": [-1, -1, -1], "max": [1, 1, 1]}));
        json!({
            "indices": self.accessor(&indices, UNSIGNED, "SCALAR"),
            "attributes": {
                "POSITION": position,
                "NORMAL": self.accessor(&normals, FLOAT, "VEC3"),
                "TEXCOORD_0": self.accessor(&first_uvs, FLOAT, "VEC2"),
                "TEXCOORD_1": self.accessor(&second_uvs, FLOAT, "VEC2"),
                "COLOR_0": self.accessor(&colors, FLOAT, "VEC3"),
            },
        })
    }
}

pub fn as_authored(file: &Path) -> Model {
    let progress = Progress::default();
    Placed::as_authored(file).build(Import::read(file, &progress).unwrap(), &progress).unwrap()
}

/// The model in its own looks.
pub fn staged(model: &Model, scene: &Scene) -> Set {
    let mut set = Set::of(model, scene);
    set.scene.models[0].look = Some("own".into());
    set.wardrobe.update(&set.scene, &celgraph::look::Shelf::default());
    set.stage.cast.update(&set.scene);
    set
}

fn ball(uv: Vec2) -> (Vec3, Vec3) {
    let (around, down) = (TAU * (uv.x - 0.5), PI * uv.y);
    let normal = vec3(around.sin() * down.sin(), down.cos(), around.cos() * down.sin());
    (0.5 * normal, normal)
}

fn card(uv: Vec2, index: usize) -> (Vec3, Vec3) {
    let step = 0.05 * index as f32;
    (vec3(0.7 * uv.x - 0.45 + step, 0.45 - 0.7 * uv.y - step, 0.5 + step), Vec3::Z)
}

fn images() -> [Vec<u8>; 8] {
    fn wave(turns: f32) -> f32 {
        0.5 + 0.5 * (TAU * turns).sin()
    }
    fn masks(uv: Vec2) -> Vec4 {
        vec4(wave(uv.y), wave(uv.x + 0.1), wave(uv.x + uv.y), 1.0)
    }
    fn encode(linear: f32) -> f32 {
        if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
    }
    let painters: [fn(Vec2) -> Vec4; 8] = [
        |uv| (0.5 + 0.5 * vec3(wave(uv.x), wave(uv.y), wave(uv.x - uv.y))).extend(wave(uv.x - 0.1)),
        |uv| (0.55 + 0.4 * vec3(wave(uv.y + 0.3), wave(uv.x + uv.y), wave(uv.x + 0.6))).extend(1.0),
        masks,
        |uv| (0.5 + 0.5 * vec3(wave(uv.x) - 0.5, wave(uv.y) - 0.5, 1.2).normalize()).extend(1.0),
        |uv| (0.4 + 0.6 * uv).extend(0.7).extend(1.0),
        |uv| masks(uv).map(encode),
        |uv| Vec3::splat(masks(uv).x).extend(1.0),
        |_| vec4(51.0, 128.0, 204.0, 255.0) / 255.0,
    ];
    painters.map(|paint| {
        let texel =
            |x, y| (255.0 * paint((vec2(x as f32, y as f32) + 0.5) / SIDE as f32)).round().as_u8vec4();
        let mut png = Cursor::new(Vec::new());
        RgbaImage::from_fn(SIDE, SIDE, |x, y| texel(x, y).to_array().into())
            .write_to(&mut png, ImageFormat::Png)
            .unwrap();
        png.into_inner()
    })
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}
