use std::sync::Arc;

use glam::{Affine2, Vec2};
use serde_json::Value as Json;

use super::container::Container;
use super::data::Data;
use super::textures::{self, FileTexture, ImagePlace};
use crate::document::Source;
use crate::model::maps::{Maps, Use};
use crate::model::{Alpha, Authored, Import, Mapping, Material};
use crate::value::{Attribute, Texture};

/// Unity's render queue for transparent surfaces, from which VRM 0.x counts.
const TRANSPARENT_QUEUE: i64 = 3_000;

/// The file's materials, and after them the one for primitives that name none.
pub fn read<'a>(file: &Container<'_>, data: &'a Data<'_>, import: &mut Import) -> Maps<'a> {
    let mut maps = Maps::default();
    let textures = textures::authored(file, data, &import.source);
    let none = [Json::Null];
    for (index, json) in file.json["materials"].as_array().into_iter().flatten().chain(&none).enumerate() {
        let (glossy, metallic) =
            (&json["extensions"]["KHR_materials_pbrSpecularGlossiness"], &json["pbrMetallicRoughness"]);
        let (color, color_map) = if glossy.is_object() {
            (&glossy["diffuseFactor"], &glossy["diffuseTexture"])
        } else {
            (&metallic["baseColorFactor"], &metallic["baseColorTexture"])
        };
        let mtoon = &json["extensions"]["VRMC_materials_mtoon"];
        let vrm_0 = &file.json["extensions"]["VRM"]["materialProperties"][index];
        let authored = Authored { json: json.clone(), vrm_0: vrm_0.clone(), textures: textures.clone() };
        let mut material = Material {
            color: numbers(color, [1.0; 4]),
            alpha: match json["alphaMode"].as_str() {
                Some("MASK") => Alpha::Cut(number(&json["alphaCutoff"], 0.5)),
                Some("BLEND") => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            is_double_sided: json["doubleSided"] == true,
            // MToon ignores vertex colours. The others multiply by them, where a primitive has any.
            is_painted: !mtoon.is_object() && !file.json["extensions"]["VRM"].is_object(),
            order: mtoon["renderQueueOffsetNumber"].as_i64().unwrap_or(0).clamp(-9, 9) as i32,
            authored: Some(Arc::new(authored)),
            ..Material::named(json["name"].as_str().unwrap_or_default())
        };
        let queue = vrm_0["renderQueue"].as_i64();
        if let Some(queue) = queue.filter(|&queue| material.alpha == Alpha::Blend && queue > 0) {
            material.order = (queue - TRANSPARENT_QUEUE).clamp(-500, 2_000) as i32;
        }

        for (slot, info) in [
            (Texture::EMISSION_SLOT, &json["emissiveTexture"]),
            (Texture::NORMAL_SLOT, &json["normalTexture"]),
            // Last, since all maps follow its mapping.
            (Texture::BASE_COLOR_SLOT, color_map),
        ] {
            let Some(texture) = info["index"].as_u64() else { continue };
            material.mapping = mapping(info);
            if let Err(reason) =
                add_map(&mut maps, texture as usize, (index, slot), file, data, &import.source)
            {
                import.warn(format!(
                    "the {slot} texture of material {:?} is not shown: {reason}",
                    material.name
                ));
            }
        }
        import.materials.push(material);
    }
    // Blended surfaces whose order is below 0 would be drawn before the opaque ones.
    let blended = import.materials.iter_mut().filter(|material| material.alpha == Alpha::Blend);
    let mut orders: Vec<_> = blended.map(|material| &mut material.order).collect();
    let lowest = orders.iter().fold(0, |lowest, order| lowest.min(**order));
    orders.iter_mut().for_each(|order| **order -= lowest);
    maps
}

fn add_map<'a>(
    maps: &mut Maps<'a>,
    index: usize,
    (material, slot): (usize, &'static str),
    file: &Container<'_>,
    data: &'a Data<'_>,
    source: &Source,
) -> Result<(), String> {
    let texture = FileTexture::read(index, file)?;
    let (at, used) = (texture.image, Use { material, slot, wrap: texture.wrap, filter: texture.filter });
    match texture.place(file, data)? {
        ImagePlace::Inside(bytes) => {
            let name = format!("{} (image {at})", texture.image_name(file).unwrap_or("unnamed"));
            let problem = |reason: String| source.problem(format!("image {at}: {reason}"));
            maps.add_embedded(name, || bytes.map_err(problem), used);
        }
        ImagePlace::Path(path) => maps.add_file(source, &path, used),
    }
    Ok(())
}

fn mapping(info: &Json) -> Mapping {
    let transform = &info["extensions"]["KHR_texture_transform"];
    let set = transform["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0);
    Mapping {
        uv_set: set.min(u64::from(Attribute::UV_SETS - 1)) as u8 + 1,
        transform: Affine2::from_scale_angle_translation(
            Vec2::from(numbers(&transform["scale"], [1.0; 2])),
            // Counter-clockwise on the image, where v runs downwards.
            -number(&transform["rotation"], 0.0),
            Vec2::from(numbers(&transform["offset"], [0.0; 2])),
        ),
    }
}

fn number(json: &Json, default: f32) -> f32 {
    json.as_f64().map(|number| number as f32).filter(|number| number.is_finite()).unwrap_or(default)
}

fn numbers<const N: usize>(json: &Json, defaults: [f32; N]) -> [f32; N] {
    std::array::from_fn(|at| number(&json[at], defaults[at]))
}
