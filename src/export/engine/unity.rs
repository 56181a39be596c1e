//! Unity's Universal Render Pipeline: a shader with all passes, and its materials.

use serde_json::json;

use super::Prepared;
use super::describe::{each, image_files};
use super::translate::Language;
use crate::document::Problem;
use crate::export::Export;
use crate::export::template::{add_glue, render};

pub fn write(prepared: &mut Prepared<'_>, export: &mut Export) -> Result<(), Problem> {
    let (name, functions) = (&prepared.shader.name, prepared.translate(Language::Hlsl)?);
    let shader = format!("{name}.shader");
    prepared.context["guid"] = guid(&shader).into();
    for image in each(&mut prepared.context, "materials").flat_map(|material| each(material, "images")) {
        if let Some(file) = image["file"].as_str() {
            image["guid"] = guid(file).into();
        }
    }
    let add_meta = |export: &mut Export, path: &str, importer: &str, texture| {
        let context = json!({ "guid": guid(path), "importer": importer, "texture": texture });
        render("unity/asset.meta", &context).map(|meta| export.add_tunable(format!("{path}.meta"), meta))
    };
    for (path, texture) in image_files(&prepared.context) {
        add_meta(export, &path, "TextureImporter", Some(texture))?;
    }
    export.add(format!("{name}.urp.hlsl"), prepared.render("unity/passes.hlsl", &functions)?);
    add_meta(export, &shader, "ShaderImporter", None)?;
    export.add(shader, render("unity/look.shader", &prepared.context)?);
    for (index, material) in prepared.shader.materials.iter().enumerate() {
        let path = format!("{}.mat", material.of.name);
        prepared.context["material"] = prepared.context["materials"][index].clone();
        add_meta(export, &path, "NativeFormatImporter", None)?;
        export.add_tunable(path, render("unity/material.mat", &prepared.context)?);
    }
    if each(&mut prepared.context, "properties").any(|property| !property["shared"].is_null()) {
        export.add(format!("{name}.colors.cs"), render("unity/colors.cs", &prepared.context)?);
    }
    add_glue(
        export,
        &["unity/CelgraphCharacter.cs", "unity/CelgraphOutline.cs", "unity/Editor/CelgraphComparison.cs"],
    );
    Ok(())
}

/// 128-bit FNV-1a of a file's path in the export, so that references to it outlast every later export.
fn guid(path: &str) -> String {
    let step = |hash: u128, byte: u8| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    format!("{:032x}", path.bytes().fold(0x6c62272e07bb014262b821756295c58d, step))
}
