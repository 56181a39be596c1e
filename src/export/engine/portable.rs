//! Turns a compiled look into WGSL functions that have no bindings, entry points or global variables.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::properties::Property;
use crate::compile::{Compiled, HOST_HEADER, texture_reader};
use crate::export::declarations::{Declarations, Token, references, rewrite, text_at};

/// The vectors that come before the properties in the list of `shaders/engine/values.wgsl`.
pub const FIRST_PROPERTY: usize = 41;

/// The host's uniforms that become arguments, since Godot has no global variables.
const PASSED: [(&str, &str); 2] = [("host_frame", "Frame"), ("host_draw", "Draw")];

/// The function that gives a property's value.
pub fn getter(property: &Property) -> String {
    format!("get_{}_value", property.identifier)
}

/// The texture readers are placeholders. The pictures of other pixels are the only variables left.
pub fn functions(compiled: &Compiled, properties: &[Property]) -> Declarations {
    let (look, host) = compiled.wgsl.rsplit_once(HOST_HEADER).unwrap_or((&compiled.wgsl, ""));
    let source = [look, &as_plain_functions(host)].join("\n");
    let getters: FxHashMap<&str, String> =
        properties.iter().map(|property| (&*property.expression, getter(property) + "()")).collect();
    let mut declarations = Declarations::parse(&rewrite(&source, |tokens, at| {
        if !matches!(tokens[at].text, "parameters" | "material") {
            return None;
        }
        [6, 3].into_iter().find_map(|count| {
            let expression: String = tokens.get(at..at + count)?.iter().map(|token| token.text).collect();
            Some((getters.get(&*expression)?.clone(), count))
        })
    }));
    for name in ["diagnostic", "Parameters", "parameters", "host_frame", "host_draw", "screen_step"] {
        declarations.0.shift_remove(name);
    }

    let mut supplied = String::new();
    for (property, index) in properties.iter().zip(FIRST_PROPERTY..) {
        let (name, ty) = (getter(property), property.stored_as());
        let (ty, swizzle) = (ty.wgsl(), &"xyzw"[..ty.components()]);
        _ = writeln!(supplied, "fn {name}() -> {ty} {{\n    return supplied_value({index}).{swizzle};\n}}");
    }
    for name in compiled.textures.iter().map(|binding| &binding.identifier) {
        declarations.0.shift_remove(&**name);
        declarations.0.shift_remove(&format!("sampler_{name}"));
        for reader in [false, true].map(|vertex| texture_reader(name, vertex)) {
            _ = writeln!(supplied, "fn {reader}(uv: vec2f) -> vec4f {{\n    return vec4f(0.0);\n}}");
        }
    }
    declarations.define(&supplied);
    pass_uniforms(&mut declarations);
    declarations
}

fn as_plain_functions(host: &str) -> String {
    let mut is_geometry_pass = false;
    rewrite(host, |tokens, at| {
        let [before, word, after] = [at.wrapping_sub(1), at, at + 1].map(|at| text_at(tokens, at));
        match (before, word, after) {
            (_, "@", _) if text_at(tokens, at + 2) == "(" => Some((String::new(), 5)),
            (_, "@", _) => Some((String::new(), 2)),
            (".", ..) => None,
            ("fn", name, _) => {
                is_geometry_pass = name == "geometry_fragment_main";
                None
            }
            (_, "discard", _) => {
                Some((if is_geometry_pass { "return vec4u(0u)" } else { "return vec4f(-1.0)" }.into(), 1))
            }
            (_, "frame" | "draw", _) => Some((format!("host_{word}"), 1)),
            (_, "screen_step", ".") => {
                let member = if text_at(tokens, at + 2) == "amount" { "x" } else { "y" };
                Some((format!("supplied_value(3).{member}"), 3))
            }
            _ => None,
        }
    })
}

/// Makes each of [`PASSED`] the first argument of every function that needs it and does not have it.
fn pass_uniforms(declarations: &mut Declarations) {
    let functions = declarations.0.iter().map(|(name, text)| (&**name, Vec::from_iter(references(text))));
    let functions: Functions<'_> = functions.filter(|(_, words)| words.contains(&"fn")).collect();
    let mut passed: FxHashMap<String, Vec<(&str, &str)>> = FxHashMap::default();
    for uniform in PASSED {
        let mut known = FxHashMap::default();
        for function in
            functions.keys().filter(|function| is_passed_to(function, uniform.0, &functions, &mut known))
        {
            passed.entry((*function).to_owned()).or_default().push(uniform);
        }
    }
    let is_concerned = |name: &String| {
        functions.get(&**name).is_some_and(|words| words.iter().any(|word| passed.contains_key(*word)))
    };
    let concerned: Vec<bool> = declarations.0.keys().map(is_concerned).collect();
    for (text, _) in declarations.0.values_mut().zip(concerned).filter(|(_, is_concerned)| *is_concerned) {
        *text = rewrite(text, |tokens: &[Token<'_>], at| {
            let uniforms = passed.get(tokens[at].text).filter(|_| text_at(tokens, at + 1) == "(")?;
            let is_declared = text_at(tokens, at.wrapping_sub(1)) == "fn";
            let argument = |(name, ty): &(&str, &str)| {
                if is_declared { format!("{name}: {ty}") } else { (*name).to_owned() }
            };
            let arguments = Vec::from_iter(uniforms.iter().map(argument)).join(", ");
            let comma = if text_at(tokens, at + 2) == ")" { "" } else { ", " };
            Some((format!("{}({arguments}{comma}", tokens[at].text), 2))
        }) + "\n\n";
    }
}

/// Each one's words, by its name.
type Functions<'a> = FxHashMap<&'a str, Vec<&'a str>>;

fn is_passed_to<'a>(
    function: &'a str,
    uniform: &str,
    functions: &Functions<'a>,
    known: &mut FxHashMap<&'a str, bool>,
) -> bool {
    let Some(words) = functions.get(function) else { return false };
    if let Some(&takes) = known.get(function) {
        return takes;
    }
    known.insert(function, false);
    // Every screen pass takes the frame, so that an engine can call them all alike.
    let is_screen_pass = uniform == PASSED[0].0 && function.ends_with("_fragment_main");
    let takes = !words.windows(2).any(|pair| pair == [uniform, ":"])
        && (is_screen_pass
            || words.iter().any(|word| *word == uniform || is_passed_to(word, uniform, functions, known)));
    known.insert(function, takes);
    takes
}
