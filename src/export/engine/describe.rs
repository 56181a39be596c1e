//! What the templates and the glue know of a shader and its materials.

use serde_json::{Value as Json, json};

use super::portable::{FIRST_PROPERTY, getter};
use super::properties::{Properties, Property};
use super::translate::{function_name, member_name};
use crate::compile::{Compiled, Identifiers, Role, texture_reader};
use crate::export::Target;
use crate::export::limits::has_attribute;
use crate::export::manifest::{self, numbers, term};
use crate::export::subject::{Material, Shader};
use crate::look::Blend;
use crate::value::{Type, encode_srgb};

pub fn shader(shader: &Shader<'_>, properties: &Properties, target: Target) -> Json {
    let Material { compiled, of, .. } = shader.first();
    let state = compiled.state;
    let passes = compiled.passes.iter().filter(|pass| !pass.role.is_on_screen()).map(|pass| {
        let mut json = manifest::pass(pass);
        json["blend_mode"] = term(pass.state.blend).into();
        json["depth_offset"] = pass.state.depth_offset.into();
        json
    });
    let textures =
        compiled.textures.iter().zip(&properties.textures).map(|(binding, (label, identifier))| {
            let mut json = manifest::texture((binding, &None));
            let [reader, vertex_reader] =
                [false, true].map(|vertex| function_name(&texture_reader(&binding.identifier, vertex)));
            (json["label"], json["identifier"]) = (json!(label), json!(identifier));
            (json["reader"], json["vertex_reader"]) = (reader.into(), vertex_reader.into());
            json
        });
    let attributes = compiled.attributes.iter().map(|&attribute| {
        json!({
            "name": attribute.name(),
            "size": attribute.components(),
            "is_supplied": has_attribute(target, attribute),
            "neutral": numbers(&attribute.neutral().to_array()[..attribute.components()]),
        })
    });
    json!({
        "name": shader.name,
        "value_count": FIRST_PROPERTY + properties.values.len(),
        "order": state.order,
        "is_blended": state.blend != Blend::Opaque,
        "has_holes": compiled.can_cut || of.alpha.is_some() || state.blend != Blend::Opaque,
        "is_animated": compiled.is_animated,
        "is_displaced": compiled.is_displaced,
        "casts_shadows": state.casts_shadows,
        // The nearest that an engine comes to a material without its own shadow.
        "receives_shadows": state.receives_shadows && (state.self_shadows || !state.casts_shadows),
        "reads_geometry": compiled.reads_geometry && target.reads_other_pixels(),
        "has_outline": compiled.passes.iter().any(|pass| pass.role == Role::Outline),
        "passes": passes.collect::<Json>(),
        "screen": manifest::screen(compiled),
        "attributes": attributes.collect::<Json>(),
        "varyings": varyings(compiled),
        "properties": properties.values.iter().map(property).collect::<Json>(),
        "textures": textures.collect::<Json>(),
        "materials": shader.materials.iter().map(material).collect::<Json>(),
    })
}

/// In the order of the arguments of `make_varyings`.
fn varyings(compiled: &Compiled) -> Json {
    let always = [("position", 3), ("normal", 3), ("uv", 2), ("color", 4), ("stroke", 4)];
    let of_attributes =
        compiled.attributes.iter().map(|attribute| (attribute.name(), attribute.components()));
    let of_slots = (0..compiled.slots).map(|slot| (format!("interpolated_{slot}"), 4));
    let all =
        always.map(|(name, size)| (name.to_owned(), size)).into_iter().chain(of_attributes).chain(of_slots);
    all.map(|(name, size)| json!({ "member": member_name(&name), "name": name, "size": size })).collect()
}

fn property(property: &Property) -> Json {
    let mut json = json!({
        "label": property.label,
        "identifier": property.identifier,
        "section": property.section,
        "kind": manifest::kind(property.ty),
        "size": property.stored_as().components(),
        "range": property.range.map(|range| numbers(&<[f32; 2]>::from(range))),
        "getter": function_name(&getter(property)),
        "shared": null,
    });
    if let Some(name) = &property.shared {
        let identifier = Identifiers::with_capacity(1).claim("celgraph_shared", name);
        json["shared"] = json!({ "name": name, "identifier": identifier });
    }
    json
}

/// A colour comes in linear light, and also as sRGB, which is how Godot and Unity store one.
fn value(property: &Property) -> Json {
    let own = &property.value[..property.stored_as().components()];
    let stored = if property.ty == Type::Color { &as_srgb(property.value) } else { own };
    json!({ "linear": numbers(own), "stored": numbers(stored) })
}

fn as_srgb([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    // Rounded, so that white is 1.
    let [red, green, blue] =
        [red, green, blue].map(|linear| (f64::from(encode_srgb(linear)) * 1e6).round() / 1e6);
    [red as f32, green as f32, blue as f32, alpha]
}

fn material(material: &Material<'_>) -> Json {
    let images = material.images.iter().map(|image| {
        image
            .as_ref()
            .map(|image| json!({ "file": image.path, "format": manifest::format(Some(image.storage)) }))
    });
    let (model, name) = material.of.worn_by.clone().unzip();
    json!({
        "name": material.of.name,
        "model": model,
        "material": name,
        "color": { "linear": numbers(&material.of.color), "stored": numbers(&as_srgb(material.of.color)) },
        "values": Properties::of(material).values.iter().map(value).collect::<Json>(),
        "images": images.collect::<Json>(),
    })
}

/// The list under a key of a description.
pub fn each<'a>(context: &'a mut Json, key: &str) -> impl Iterator<Item = &'a mut Json> {
    context[key].as_array_mut().into_iter().flatten()
}

/// Each image file of the materials, with the description of the texture that reads it.
pub fn image_files(context: &Json) -> Vec<(String, Json)> {
    let list = |json: &Json| json.as_array().cloned().unwrap_or_default();
    let of_material = |material: Json| list(&material["images"]).into_iter().zip(list(&context["textures"]));
    let images = list(&context["materials"]).into_iter().flat_map(of_material);
    images
        .filter_map(|(image, mut texture)| {
            texture["format"] = image.get("format")?.clone();
            Some((image["file"].as_str()?.to_owned(), texture))
        })
        .collect()
}
