//! The model that every engine draws: a skinned head with a hard-edged hat, on a neck, over a ring that takes its shadow.

use std::f32::consts::{PI, TAU};
use std::path::PathBuf;
use std::sync::LazyLock;

use base64::Engine as _;
use glam::{Mat4, Vec2, Vec3, vec2, vec3};
use serde_json::{Value as Json, json};

pub const HEAD: Vec3 = vec3(0.0, 0.05, 0.0);
pub const MATERIAL: &str = "Paint";

#[derive(Default)]
struct Figure {
    positions: Vec<f32>,
    normals: Vec<f32>,
    tangents: Vec<f32>,
    uvs: Vec<f32>,
    colors: Vec<f32>,
    /// Of the root, of the head, and two zeros.
    weights: Vec<f32>,
    indices: Vec<u32>,
}

static FIGURE: LazyLock<Figure> = LazyLock::new(|| {
    let mut figure = Figure::default();
    let outwards = |uv: Vec2| vec3(-(uv.x.fract() * TAU).sin(), 0.0, -(uv.x.fract() * TAU).cos());
    let round = |uv: Vec2| Vec3::Y.cross(outwards(uv));
    figure.add_sheet([48, 24], |uv| {
        let angle = (0.02 + 0.96 * uv.y) * PI;
        let normal = outwards(uv) * angle.sin() + Vec3::Y * angle.cos();
        (vec3(0.0, 0.38, 0.0) + 0.46 * normal, normal, round(uv), 1.0)
    });
    figure.add_sheet([24, 4], |uv| {
        (0.14 * outwards(uv) - Vec3::Y * 0.7 * uv.y, outwards(uv), round(uv), (1.0 - 2.0 * uv.y).max(0.0))
    });
    figure.add_sheet([48, 24], |uv| {
        let angle = uv.y.fract() * TAU;
        let normal = -outwards(uv) * angle.cos() + Vec3::Y * angle.sin();
        (vec3(0.0, -0.55, 0.0) + 0.5 * outwards(uv) + 0.36 * normal, normal, round(uv), 0.0)
    });
    for normal in [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z] {
        let right = vec3(normal.z, normal.x, normal.y).abs();
        figure.add_sheet([1, 1], |uv| {
            let corner = normal + right * (2.0 * uv.x - 1.0) + right.cross(normal) * (2.0 * uv.y - 1.0);
            (vec3(0.0, 0.88, 0.0) + corner * vec3(0.2, 0.11, 0.2), normal, right, 1.0)
        });
    }
    figure
});

impl Figure {
    /// `at` gives the position, the normal, the tangent and the head's weight.
    fn add_sheet(&mut self, [columns, rows]: [u32; 2], at: impl Fn(Vec2) -> (Vec3, Vec3, Vec3, f32)) {
        let first = self.positions.len() as u32 / 3;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            let (position, normal, tangent, weight) = at(uv);
            self.positions.extend((position + 0.0).to_array());
            self.normals.extend(normal.to_array());
            self.tangents.extend(tangent.extend(1.0).to_array());
            self.uvs.extend(uv.to_array());
            // Whole bytes, which is all that some engines keep.
            self.colors.extend([uv.x, 1.0 - 0.5 * uv.y, 0.8, 1.0].map(|part| (255.0 * part).round() / 255.0));
            self.weights.extend([1.0 - weight, weight, 0.0, 0.0]);
            if row < rows && column < columns {
                let (here, below) =
                    (first + row * (columns + 1) + column, first + (row + 1) * (columns + 1) + column);
                self.indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
        }
    }
}

pub fn described() -> Json {
    let Figure { positions, normals, tangents, uvs, colors, weights, indices } = &*FIGURE;
    json!({
        "positions": positions, "normals": normals, "tangents": tangents, "uvs": uvs, "colors": colors,
        "weights": weights, "indices": indices, "head": HEAD,
    })
}

/// As a glTF file.
pub static FILE: LazyLock<PathBuf> = LazyLock::new(|| {
    let Figure { positions, normals, tangents, uvs, colors, weights, indices } = &*FIGURE;
    let joints = [0_u8, 1, 0, 0].repeat(weights.len() / 4);
    let binds = [Mat4::IDENTITY, Mat4::from_translation(-HEAD)];
    let floats = |list: &[f32], ty, size| (bytemuck::cast_slice(list).to_vec(), ty, 5126, list.len() / size);
    let lists = [
        floats(positions, "VEC3", 3),
        floats(normals, "VEC3", 3),
        floats(tangents, "VEC4", 4),
        floats(uvs, "VEC2", 2),
        floats(colors, "VEC4", 4),
        floats(weights, "VEC4", 4),
        (joints, "VEC4", 5121, weights.len() / 4),
        (bytemuck::cast_slice(indices).to_vec(), "SCALAR", 5125, indices.len()),
        floats(bytemuck::cast_slice(&binds), "MAT4", 16),
    ];
    type Accessor<'a> = (Vec<u8>, &'a str, u32, usize);
    let each = |describe: &dyn Fn(usize, &Accessor<'_>) -> Json| -> Json {
        lists.iter().enumerate().map(|(index, list)| describe(index, list)).collect()
    };
    let uri = |bytes: &[u8]| {
        format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes))
    };
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [{ "mesh": 0, "skin": 0 }, { "name": "Root", "children": [2] }, { "name": "Head", "translation": HEAD }],
        "skins": [{ "joints": [1, 2], "inverseBindMatrices": 8 }],
        "materials": [{ "name": MATERIAL }],
        "meshes": [{ "primitives": [{
            "attributes": { "POSITION": 0, "NORMAL": 1, "TANGENT": 2, "TEXCOORD_0": 3, "COLOR_0": 4, "WEIGHTS_0": 5, "JOINTS_0": 6 },
            "indices": 7,
            "material": 0,
        }] }],
        "buffers": each(&|_, list| json!({ "uri": uri(&list.0), "byteLength": list.0.len() })),
        "bufferViews": each(&|index, list| json!({ "buffer": index, "byteLength": list.0.len() })),
        "accessors": each(&|index, list| json!({ "bufferView": index, "type": list.1, "componentType": list.2, "count": list.3 })),
    });
    let path = crate::out().join("figure.gltf");
    celgraph::document::save_atomically(&path, gltf.to_string().as_bytes()).unwrap();
    path
});
