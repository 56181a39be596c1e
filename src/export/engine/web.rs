//! three.js and Babylon.js: a module that describes the look, for the glue that draws it.

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::Prepared;
use super::translate::Language;
use crate::document::Problem;
use crate::export::template::{add_glue, render};
use crate::export::{Export, Target};

const GLUE: [&str; 5] =
    ["web/look.js", "web/mesh.js", "web/pictures.js", "web/description.d.ts", "web/manifest.d.ts"];

pub fn write(prepared: &mut Prepared<'_>, target: Target, export: &mut Export) -> Result<(), Problem> {
    let languages: &[(Language, &[&'static str])] = match target {
        Target::Three => &[
            (Language::Glsl, &["vertex.glsl", "fragment.glsl", "screen.glsl"]),
            (Language::WgslBesideGlsl, &["model.wgsl", "screen.wgsl"]),
        ],
        _ => &[(Language::WgslWithYUp, &["vertex.wgsl", "fragment.wgsl"])],
    };
    let has_screen = !prepared.context["screen"].is_null();
    let in_language = |&(language, templates): &(Language, &[&'static str])| {
        let functions = prepared.translate(language)?;
        let wanted = templates.iter().filter(|name| has_screen || !name.starts_with("screen"));
        wanted
            .map(|&name| Ok((name, prepared.render(&format!("{}/{name}", target.name()), &functions)?)))
            .collect()
    };
    let texts: Vec<Vec<(&str, String)>> =
        languages.par_iter().map(in_language).collect::<Result<_, Problem>>()?;
    let code = Json::from_iter(texts.into_iter().flatten());
    let stem = format!("{}.{}", prepared.shader.name, target.name());
    let context = json!({ "look": prepared.context, "code": code, "target": target.name() });
    export.add(format!("{stem}.js"), render("web/module.js", &context)?);
    export.add(format!("{stem}.d.ts"), render("web/module.d.ts", &context)?);
    add_glue(export, &GLUE);
    add_glue(
        export,
        match target {
            Target::Three => &[
                "web/screen.js",
                "three/three_look.js",
                "three/three_geometry.js",
                "three/three_scene.js",
                "three/three.d.ts",
                "three/three_frame.js",
                "three/three_webgl.js",
                "three/three_webgl.d.ts",
                "three/three_webgpu.js",
                "three/three_webgpu.d.ts",
            ],
            _ => &["babylon/babylon.js", "babylon/babylon_material.js", "babylon/babylon.d.ts"],
        },
    );
    Ok(())
}
