//! A case as Unity would hand it to a shader: left-handed, with clockwise fronts, UVs from the bottom, reversed depth,
//! and a projection that is turned over.

use std::collections::HashMap;

use glam::{Mat4, Vec3, Vec4, vec3, vec4};
use serde_json::Value as Json;

pub type Numbers = HashMap<String, Vec<f32>>;

const MIRROR: Vec3 = vec3(-1.0, 1.0, 1.0);

fn read<T: serde::de::DeserializeOwned>(json: &Json) -> T {
    serde_json::from_value(json.clone()).unwrap()
}

/// By their names in the stand-in includes, and in the export's own buffer.
pub fn uniforms(case: &Json, head: &Json) -> Numbers {
    let rows = |matrix: Mat4| matrix.transpose().to_cols_array().to_vec();
    let turned_over = Mat4::from_cols(Vec4::X, -Vec4::Y, -Vec4::Z, vec4(0.0, 0.0, 1.0, 1.0));
    let vector = |json: &Json, w: f32| (read::<Vec3>(json) * MIRROR).extend(w).to_array().to_vec();
    let color = |json: &Json, strength: f32| (read::<Vec3>(json) * strength).extend(0.0).to_array();
    let (lights, posed) = (case["lights"].as_array().unwrap(), &case["posed"]);
    let place = |light: &Json| {
        if light["position"].is_null() {
            vector(&light["direction"], 0.0)
        } else {
            vector(&light["position"], 1.0)
        }
    };
    let corners = [&posed["low"], &posed["high"]].map(|corner| read::<Vec3>(corner) * MIRROR);
    let values = [
        ("model_rows", rows(Mat4::from_scale(vec3(read(&case["scale_x"]), 1.0, 1.0)))),
        ("view_rows", rows(read::<Mat4>(&case["camera"]["view"]) * Mat4::from_scale(MIRROR))),
        ("projection_rows", rows(turned_over * read::<Mat4>(&case["camera"]["projection"]))),
        ("light_places", lights.iter().flat_map(place).collect()),
        (
            "light_colors",
            lights.iter().flat_map(|light| color(&light["color"], read(&light["intensity"]))).collect(),
        ),
        ("ambient_colors", [color(&case["sky"], 1.0), color(&case["ground"], 1.0)].concat()),
        ("_ScaledScreenParams", vec![read(&case["size"]); 2]),
        ("_Time", vec![0.0, read(&case["seconds"])]),
        ("_CelgraphHeadForward", vector(&posed["head_forward"], 0.0)),
        ("_CelgraphHeadUp", vector(&posed["head_up"], 0.0)),
        ("_CelgraphHeadPosition", vector(head, 0.0)),
        ("_CelgraphLow", corners[0].min(corners[1]).to_array().to_vec()),
        ("_CelgraphHigh", corners[0].max(corners[1]).to_array().to_vec()),
    ];
    values.into_iter().map(|(name, numbers)| (name.to_owned(), numbers)).collect()
}

/// Four numbers for each corner of each triangle.
pub fn attribute(posed: &Json, name: &str) -> Vec<Vec4> {
    let list = |name: &str, size: usize| -> Vec<Vec4> {
        let numbers: Vec<f32> = read(&posed[name]);
        numbers
            .chunks(size)
            .map(|part| Vec4::from_array(std::array::from_fn(|at| part.get(at).copied().unwrap_or(0.0))))
            .collect()
    };
    let mirrored = |name: &str, size| {
        list(name, size).into_iter().map(|v| v * vec4(-1.0, 1.0, 1.0, -1.0)).collect::<Vec<_>>()
    };
    let values: Vec<Vec4> = match name {
        "position" | "normal" => mirrored(name, 3),
        "tangent" => mirrored(name, 4),
        "color" => list(name, 4),
        "uv" => list(name, 2).into_iter().map(|uv| uv.with_y(1.0 - uv.y)).collect(),
        // As CelgraphOutline.cs works them out.
        "outline" => {
            let frames = mirrored("normal", 3).into_iter().zip(mirrored("tangent", 4));
            let offset = |((normal, tangent), smooth): ((Vec4, Vec4), Vec4)| {
                let (normal, smooth) = (normal.truncate(), smooth.truncate());
                let along = tangent.truncate().reject_from(normal).normalize();
                vec4(
                    smooth.dot(along),
                    smooth.dot(normal.cross(along)) * tangent.w,
                    smooth.dot(normal) - 1.0,
                    7.0,
                )
            };
            frames.zip(mirrored("smooth_normal", 3)).map(offset).collect()
        }
        _ => vec![Vec4::Y; list("position", 3).len()],
    };
    let indices: Vec<usize> = read(&posed["indices"]);
    indices.chunks(3).flat_map(|corners| [0, 2, 1].map(|corner| values[corners[corner]])).collect()
}
