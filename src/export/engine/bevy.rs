//! Bevy: a Rust module and a shader, for the plugin that draws them.

use serde_json::Value as Json;

use super::Prepared;
use super::describe::each;
use super::portable::FIRST_PROPERTY;
use super::translate::Language;
use crate::document::Problem;
use crate::export::Export;
use crate::export::manifest::checksum;
use crate::export::template::{add_glue, render};

/// What the plugin's one material has room for.
const MOST_TEXTURES: usize = 10;
const MOST_PROPERTIES: usize = 256 - FIRST_PROPERTY;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final \
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait \
    true try type typeof unsafe unsized use virtual where while yield";

pub fn write(prepared: &mut Prepared<'_>, export: &mut Export) -> Result<(), Problem> {
    let name = &prepared.shader.name;
    if let Some(texture) = prepared.shader.first().compiled.textures.get(MOST_TEXTURES) {
        return Err(Problem::at(
            texture.place.clone(),
            format!("in Bevy a look can read at most {MOST_TEXTURES} textures"),
        ));
    }
    if each(&mut prepared.context, "properties").count() > MOST_PROPERTIES {
        return Err(Problem::new(format!(
            "in Bevy a look can have at most {MOST_PROPERTIES} adjustable values"
        )));
    }
    for property in each(&mut prepared.context, "properties") {
        // No identifier starts or ends with an underscore.
        property["field"] = match property["identifier"].as_str().unwrap_or_default() {
            word if KEYWORDS.split(' ').any(|keyword| keyword == word) => format!("{word}_"),
            word if word.starts_with(char::is_numeric) => format!("_{word}"),
            word => word.to_owned(),
        }
        .into();
    }
    prepared.context["interface"] = format!("{:08x}", interface(&prepared.context)).into();
    let functions = prepared.translate(Language::Wgsl)?;
    export.add(format!("{name}.bevy.wesl"), prepared.render("bevy/look.wesl", &functions)?);
    if !prepared.context["screen"].is_null() {
        export.add(format!("{name}.bevy.screen.wesl"), prepared.render("bevy/screen.wesl", &functions)?);
    }
    export.add(format!("{name}.bevy.rs"), render("bevy/look.rs", &prepared.context)?);
    let glue = [
        "bevy/mod.rs",
        "bevy/dressing.rs",
        "bevy/feeding.rs",
        "bevy/geometry.rs",
        "bevy/images.rs",
        "bevy/loading.rs",
        "bevy/material.rs",
        "bevy/outline.rs",
        "bevy/screen.rs",
    ];
    add_glue(export, &glue);
    Ok(())
}

/// A checksum of what a shader and the game's compiled module must agree on. While it stays, the shader can reload.
fn interface(context: &Json) -> u32 {
    let shared = ["properties", "textures", "passes", "screen", "reads_geometry", "has_holes", "is_animated"];
    checksum(Json::from_iter(shared.map(|key| context[key].clone())).to_string().as_bytes())
}
