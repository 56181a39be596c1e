//! A look's portable functions in GLSL or HLSL, by naga.
//!
//! Every name gets a prefix, since engines surround a shader with macros and functions of their own. naga adds `_`
//! to a name that ends in a digit.

use naga::back::{glsl, hlsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Function, Module, ShaderStage, TypeInner};

use crate::document::Problem;
use crate::export::declarations::{Declarations, is_variable, rewrite};
use crate::export::stages::with_listed_zeros;
use crate::library::validate_wgsl;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Wgsl,
    /// For three.js. It is not validated, since making the GLSL does that.
    WgslBesideGlsl,
    /// For Babylon.js, whose `dpdy` runs up the picture.
    WgslWithYUp,
    /// GLSL ES 3.0, which Godot's language follows too.
    Glsl,
    Hlsl,
}

/// naga writes only the functions that could run in the entry point's stage.
const ENTRY_POINT: &str = "@fragment fn unused_main() { discard; }";

/// The name of a function of the portable WGSL, in GLSL and HLSL.
pub fn function_name(name: &str) -> String {
    format!("cg_{name}{}", if name.ends_with(char::is_numeric) { "_" } else { "" })
}

pub fn member_name(name: &str) -> String {
    function_name(name).replacen("cg_", "m_", 1)
}

/// The engine supplies `cg_dpdy` and `cg_load`, as a picture's rows may run either way there.
pub fn translate(functions: &Declarations, language: Language) -> Result<Declarations, Problem> {
    // The engine declares the pictures itself.
    let without_variables = || {
        let functions = functions.0.iter().filter(|(_, text)| !is_variable(text));
        Declarations(functions.map(|(name, text)| (name.clone(), text.clone())).collect())
    };
    match language {
        Language::Wgsl => parse(functions).map(|_| without_variables()),
        Language::WgslBesideGlsl => Ok(without_variables()),
        Language::WgslWithYUp => {
            parse(functions).map(|_| Declarations::parse(&with_negated_dpdy(&functions.text())))
        }
        Language::Glsl | Language::Hlsl => through_naga(parse(functions)?, language),
    }
}

fn through_naga(mut module: Module, language: Language) -> Result<Declarations, Problem> {
    add_prefixes(&mut module);
    let info = Validator::new(ValidationFlags::empty(), Capabilities::default())
        .validate(&module)
        .map_err(failure)?;
    let mut text = String::new();
    if language == Language::Glsl {
        let options = glsl::Options {
            version: glsl::Version::Embedded { version: 300, is_webgl: true },
            writer_flags: glsl::WriterFlags::INCLUDE_UNUSED_ITEMS,
            ..glsl::Options::default()
        };
        let entry_point = module.entry_points[0].name.clone();
        let stage =
            glsl::PipelineOptions { shader_stage: ShaderStage::Fragment, entry_point, multiview: None };
        let writer = glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default());
        writer.and_then(|mut writer| writer.write()).map_err(failure)?;
        text = text
            .lines()
            .skip_while(|line| !line.starts_with("struct"))
            .flat_map(|line| [line, "\n"])
            .collect();
    } else {
        let options =
            hlsl::Options { restrict_indexing: false, force_loop_bounding: false, ..Default::default() };
        hlsl::Writer::new(&mut text, &options, &Default::default())
            .write(&module, &info, None)
            .map_err(failure)?;
        text = with_listed_zeros(&text);
    }
    let picture = |word: &str| {
        let mut globals = module.global_variables.iter().map(|(_, global)| global);
        let is_it = |at: naga::ResourceBinding| word == format!("_group_0_binding_{}_fs", at.binding);
        globals.find(|global| global.binding.is_some_and(is_it))?.name.clone()
    };
    let text = rewrite(&text, |tokens, at| {
        let word = match tokens[at].text {
            "dFdy" | "ddy" | "ddy_coarse" | "ddy_fine" => "cg_dpdy".to_owned(),
            "texelFetch" => "cg_load".to_owned(),
            // Godot knows only the short names.
            word @ ("mat2x2" | "mat3x3" | "mat4x4") => word[..4].to_owned(),
            word if word.starts_with("_group_") => picture(word)?,
            _ => return None,
        };
        Some((word, 1))
    });
    let mut declarations = Declarations::parse(&text);
    declarations.0.shift_remove("main");
    Ok(declarations)
}

fn parse(functions: &Declarations) -> Result<Module, Problem> {
    let mut source = String::from("diagnostic(off, derivative_uniformity);\n");
    for (index, text) in functions.0.values().enumerate() {
        if is_variable(text) {
            source += &format!("@group(0) @binding({index})\n");
        }
        source += text;
    }
    let parsed = validate_wgsl(&(source + ENTRY_POINT), false);
    parsed.map(|(module, _)| module).map_err(|invalid| failure(invalid.message))
}

fn with_negated_dpdy(source: &str) -> String {
    let mut open_calls = Vec::new();
    rewrite(source, |tokens, at| match tokens[at].text {
        word if word.starts_with("dpdy") => {
            open_calls.push(true);
            Some((format!("(-{word}("), 2))
        }
        "(" => {
            open_calls.push(false);
            None
        }
        ")" => open_calls.pop()?.then(|| ("))".to_owned(), 1)),
        _ => None,
    })
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the shader cannot be translated for this target: {error}"))
}

fn add_prefixes(module: &mut Module) {
    let prefix = |prefix: &str, name: &mut Option<String>| {
        *name = Some(format!("{prefix}{}", name.as_deref().unwrap_or("local")));
    };
    let structs = module.types.iter().filter(|(_, ty)| matches!(ty.inner, TypeInner::Struct { .. }));
    for (handle, mut ty) in structs.map(|(handle, ty)| (handle, ty.clone())).collect::<Vec<_>>() {
        prefix("Cg", &mut ty.name);
        if let TypeInner::Struct { members, .. } = &mut ty.inner {
            members.iter_mut().for_each(|member| prefix("m_", &mut member.name));
        }
        module.types.replace(handle, ty);
    }
    module.constants.iter_mut().for_each(|(_, constant)| prefix("CG_", &mut constant.name));
    for (_, Function { name, arguments, local_variables, named_expressions, .. }) in
        module.functions.iter_mut()
    {
        prefix("cg_", name);
        arguments.iter_mut().for_each(|argument| prefix("cgv_", &mut argument.name));
        local_variables.iter_mut().for_each(|(_, local)| prefix("cgv_", &mut local.name));
        named_expressions.values_mut().for_each(|name| name.insert_str(0, "cgv_"));
    }
}
