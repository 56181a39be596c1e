//! Godot 4: a shader for each pass, and materials that chain them.

use serde_json::json;

use super::Prepared;
use super::describe::{each, image_files};
use super::translate::Language;
use crate::compile::Identifiers;
use crate::document::Problem;
use crate::export::Export;
use crate::export::declarations::references;
use crate::export::limits::godot_has_stencil;
use crate::export::template::{add_glue, render};

/// The lower-case keywords and built-in functions of Godot's language, and the variables that naga adds.
const RESERVED: &str = "true false void bool bvec2 bvec3 bvec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 float vec2 \
    vec3 vec4 mat2 mat3 mat4 flat smooth const struct lowp mediump highp if else for while do switch case default break \
    continue return discard uniform group_uniforms instance global varying in out inout render_mode stencil_mode \
    shader_type source_color color_conversion_disabled instance_index vertex fragment light radians degrees sin cos tan \
    asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt inversesqrt abs sign floor trunc round \
    ceil fract mod modf min max clamp mix step smoothstep isnan isinf length distance dot cross normalize reflect \
    refract faceforward transpose determinant inverse equal any all not texture fwidth fma ldexp frexp defined";
const RESERVED_PREFIXES: [&str; 9] =
    ["cg_", "cgv_", "m_", "celgraph_", "hint_", "filter_", "repeat_", "loop_", "should_"];

pub fn write(prepared: &mut Prepared<'_>, export: &mut Export) -> Result<(), Problem> {
    let (name, functions) = (&prepared.shader.name, prepared.translate(Language::Glsl)?);
    let is_oblong =
        |word: &str| matches!(word.as_bytes(), [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4']);
    if let Some((function, _)) = functions.0.iter().find(|(_, text)| references(text).any(is_oblong)) {
        return Err(Problem::new(format!(
            "Godot has only square matrices, and {} has another",
            function.trim_start_matches("cg_")
        )));
    }
    for key in ["properties", "textures"] {
        for described in each(&mut prepared.context, key) {
            described["uniform"] = uniform_name(described["identifier"].as_str().unwrap_or_default()).into();
        }
    }
    for property in each(&mut prepared.context, "properties") {
        let section =
            Identifiers::with_capacity(1).claim("p", property["section"].as_str().unwrap_or_default());
        property["section_uniform"] = uniform_name(&section["p_".len()..]).into();
    }
    prepared.context["has_stencil"] =
        godot_has_stencil(prepared.shader.first().compiled.state.stencil).into();
    for (path, texture) in image_files(&prepared.context) {
        export.add_tunable(
            format!("{path}.import"),
            render("godot/texture.import", &json!({ "texture": texture }))?,
        );
    }
    for pass in each(&mut prepared.context.clone(), "passes") {
        let path = format!("{name}.{}.gdshader", pass["name"].as_str().unwrap_or_default());
        prepared.context["pass"] = pass.take();
        export.add(path, prepared.render("godot/pass.gdshader", &functions)?);
    }
    for (index, material) in prepared.shader.materials.iter().enumerate() {
        prepared.context["material"] = prepared.context["materials"][index].clone();
        export.add_tunable(
            format!("{}.tres", material.of.name),
            render("godot/material.tres", &prepared.context)?,
        );
    }
    add_glue(
        export,
        &["godot/celgraph_character.gd", "godot/celgraph_lights.gd", "godot/celgraph_outline.gd"],
    );
    Ok(())
}

/// Godot's inspector shows this name, so it gets a mark only where it needs one. No identifier has capitals.
fn uniform_name(identifier: &str) -> String {
    let is_reserved = RESERVED.split(' ').any(|word| word == identifier)
        || RESERVED_PREFIXES.iter().any(|prefix| identifier.starts_with(prefix))
        || identifier.starts_with(char::is_numeric);
    if is_reserved { format!("The_{identifier}") } else { identifier.to_owned() }
}
