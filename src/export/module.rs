//! Targets that get the module with its own passes: as WGSL, or as stages in another language.

use serde_json::{Value as Json, json};

use super::subject::{Shader, Subject};
use super::template::{add_glue, render};
use super::{Export, Target, manifest, stages};
use crate::document::Problem;

/// Returns the manifest. That of a scene lists one for each shader.
pub fn write_all(subject: &Subject<'_>, target: Target, export: &mut Export) -> Result<Json, Vec<Problem>> {
    let name = &subject.name;
    let manifest = if subject.is_scene() {
        let mut materials = Vec::new();
        for shader in &subject.shaders {
            let (manifest, path) = (write(shader, target, export)?, target.manifest_name(&shader.name));
            export.add(&path, format!("{manifest:#}\n"));
            materials.extend(shader.materials.iter().map(|material| manifest::material(material, &path)));
        }
        manifest::start(json!({ "materials": materials }))
    } else {
        write(&subject.shaders[0], target, export)?
    };
    let context = json!({
        "name": name,
        "target": target.name(),
        "title": target.title(),
        "manifest": target.manifest_name(name),
        "is_scene": subject.is_scene(),
    });
    if target == Target::Wgsl && !subject.is_scene() {
        add_glue(
            export,
            &[
                "webgpu/webgpu.js",
                "webgpu/page.js",
                "web/pictures.js",
                "web/screen.js",
                "web/mesh.js",
                "web/manifest.d.ts",
            ],
        );
        export.add(format!("{name}.preview.html"), render("webgpu/page.html", &context)?);
    }
    export.add(format!("{name}.{}.md", target.name()), render("webgpu/README.md", &context)?);
    Ok(manifest)
}

/// Returns the manifest, without checksums.
pub fn write(shader: &Shader<'_>, target: Target, export: &mut Export) -> Result<Json, Vec<Problem>> {
    let material = shader.first();
    let module = material.compiled.validate().map_err(|problem| material.of.locate(problem))?;
    let mut manifest = manifest::of_module(material, &module);
    if target == Target::Wgsl {
        let path = format!("{}.wgsl", shader.name);
        export.add(&path, &*material.compiled.wgsl);
        manifest["shader"] = path.into();
    } else {
        stages::write(&module, &shader.name, target, &mut manifest, export)?;
    }
    Ok(manifest)
}
