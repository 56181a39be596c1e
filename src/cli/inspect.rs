use std::path::PathBuf;

use clap::Args;
use serde_json::{Value as Json, json};

use super::{Outcome, print, warn};
use crate::document::Progress;
use crate::model::{Alpha, Import, Model, Part, Repair};

#[derive(Args)]
pub struct Inspect {
    /// A model's path, or a built-in model's name
    model: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Outcome {
        let import = Import::read(&self.model, &Progress::default())?;
        // A file of clips alone is worth describing too.
        let model = if import.triangles() == 0 && !import.rig.clips.is_empty() {
            Model {
                rig: import.rig,
                about: import.about,
                parts: Vec::new(),
                ..Model::from_mesh("", Default::default(), Default::default())
            }
        } else {
            Model::new(import, &Repair::default(), &Progress::default())?
        };
        model.about.warnings.iter().for_each(warn);
        let report = report(&self.model.to_string_lossy(), &model);
        if self.json {
            print(format_args!("{report:#}"));
            return Ok(());
        }
        for (key, value) in report.as_object().into_iter().flatten().filter(|(key, _)| *key != "warnings") {
            match value.as_array().filter(|items| items.first().is_some_and(Json::is_object)) {
                Some(items) => {
                    print(format_args!("{key}: {}", items.len()));
                    items.iter().for_each(|item| print(format_args!("  {}", in_words(item))));
                }
                None => print(format_args!("{key}: {}", in_words(value))),
            }
        }
        Ok(())
    }
}

fn in_words(value: &Json) -> String {
    match value {
        Json::String(text) => text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect(),
        Json::Array(items) if !items.is_empty() => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        Json::Object(members) if !members.is_empty() => members
            .iter()
            .map(|(key, value)| format!("{key} {}", in_words(value)))
            .collect::<Vec<_>>()
            .join("; "),
        Json::Null | Json::Array(_) | Json::Object(_) => "none".into(),
        other => other.to_string(),
    }
}

/// The shortest decimal that gives this `f32`, not its long expansion as an `f64`.
fn number(x: f32) -> Json {
    (x + 0.0).to_string().parse::<f64>().ok().into()
}

fn report(file: &str, model: &Model) -> Json {
    let (about, rig) = (&model.about, &model.rig);
    let (low, high) = (model.extent.low.to_array().map(number), model.extent.high.to_array().map(number));
    json!({
        "file": file,
        "format": about.format,
        "triangles": model.triangles(),
        "vertices": model.mesh.vertices.len(),
        "bounds": (!model.extent.is_empty()).then(|| json!({ "min": low, "max": high })),
        "uv_sets": about.uv_sets,
        "color_sets": about.color_sets,
        "materials": model.parts.iter().map(material).collect::<Json>(),
        "bones": rig.nodes.iter().filter(|node| node.is_bone).map(|node| node.name.as_str()).collect::<Json>(),
        "head": rig.head.map(|head| &rig.nodes[head].name),
        "morphs": rig.morph_names(),
        "clips": rig.clips.iter().map(|clip| json!({ "name": clip.name, "seconds": number(clip.duration) })).collect::<Json>(),
        "warnings": about.warnings.iter().map(ToString::to_string).collect::<Json>(),
    })
}

fn material(Part { indices, material, .. }: &Part) -> Json {
    let size =
        |picture: &crate::value::Picture| format!("{}x{}", picture.image.width(), picture.image.height());
    json!({
        "name": material.name,
        "triangles": indices.len() / 3,
        "color": material.color.map(number),
        "alpha": match material.alpha {
            Alpha::Opaque => "opaque",
            Alpha::Cut(_) => "cut",
            Alpha::Blend => "blend",
        },
        "double_sided": material.is_double_sided,
        "textures": material.maps.iter().map(|(slot, map)| (*slot, size(&map.picture))).collect::<Json>(),
    })
}
