//! Targets in which a look runs inside an engine's own passes.
//!
//! `portable` makes plain functions of the look and its host, `translate` gives them in the engine's language, and
//! `describe` tells the templates of `shaders/<target>/` what to put around them.

mod bevy;
mod describe;
mod godot;
mod portable;
mod properties;
mod translate;
mod unity;
mod web;

use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::declarations::{Declarations, references};
use super::subject::{Shader, Subject};
use super::template::render;
use super::{Export, Target, manifest};
use crate::compile::compile;
use crate::document::Problem;
use crate::library::Library;
use properties::Properties;
use translate::{Language, translate};

/// The line of a shader's template where the functions go that the rest of it needs.
const LOOK_MARK: &str = "\n#look\n";

/// A shader that is ready for its templates.
struct Prepared<'a> {
    shader: &'a Shader<'a>,
    library: &'a Library,
    functions: Declarations,
    /// What `describe` gives.
    context: Json,
}

/// Returns the manifest, without checksums.
pub fn write(subject: &Subject<'_>, target: Target, export: &mut Export) -> Result<Json, Vec<Problem>> {
    let mut shaders = Vec::new();
    for shader in &subject.shaders {
        let first = shader.first();
        let properties = Properties::of(first);
        let functions = portable::functions(&first.compiled, &properties.values);
        let mut prepared = Prepared {
            shader,
            library: subject.library,
            functions,
            context: describe::shader(shader, &properties, target),
        };
        let written = match target {
            Target::Bevy => bevy::write(&mut prepared, export),
            Target::Godot => godot::write(&mut prepared, export),
            Target::Unity => unity::write(&mut prepared, export),
            _ => web::write(&mut prepared, target, export),
        };
        written.map_err(|problem| first.of.locate(problem))?;
        shaders.push(prepared.context);
    }
    let left_out: Vec<&str> = export.left_out.iter().map(|problem| &*problem.message).collect();
    let context = json!({ "name": subject.name, "shaders": shaders, "left_out": left_out });
    let readme = render(&format!("{}/README.md", target.name()), &context)?;
    export.add(format!("{}.{}.md", subject.name, target.name()), readme);

    let materials = subject.shaders.iter().flat_map(|shader| {
        shader.materials.iter().map(|material| {
            let (model, name) = material.of.worn_by.clone().unzip();
            json!({ "id": material.of.name, "shader": shader.name, "model": model, "material": name })
        })
    });
    Ok(manifest::start(json!({ "target": target.name(), "materials": materials.collect::<Json>() })))
}

impl Prepared<'_> {
    fn translate(&self, language: Language) -> Result<Declarations, Problem> {
        // A fault in a custom node is easier to find by its place than in the translation.
        translate(&self.functions, language).map_err(|problem| {
            let material = self.shader.first();
            let plain = compile(material.of.look, self.library, Default::default());
            plain.ok().and_then(|compiled| compiled.validate().err()).unwrap_or(problem)
        })
    }

    /// Fills in a shader's template. What that defines above its mark takes the place of the look's placeholders.
    fn render(&self, template: &str, functions: &Declarations) -> Result<String, Problem> {
        let text = render(template, &self.context)?;
        let (above, below) = text.split_once(LOOK_MARK).unwrap_or(("", &text));
        let supplied: FxHashSet<&str> = references(above).collect();
        Ok([above, "\n", &functions.needed_by(below, &|name| supplied.contains(name)), below].concat())
    }
}
