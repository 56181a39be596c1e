//! The files of `shaders/<target>/`: glue that is copied, and templates that are filled in.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;

use super::Export;
use crate::document::Problem;

static SHADERS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/shaders");

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let syntax =
        SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
    templates.set_syntax(syntax.expect("the delimiters are the usual ones"));
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_auto_escape_callback(|_| AutoEscape::None);
    templates.set_loader(|name| Ok(text_of(&format!("{name}.jinja"))));
    templates.add_filter("json", |value: Serde<Json>| value.0.to_string());
    templates.add_filter("url", |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string());
    templates.add_filter("words", words);
    templates.add_filter("ascii_words", |text: &str| {
        text.split(|c: char| !c.is_ascii_alphabetic())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    });
    templates.add_filter("float", |number: f64| float(number));
    templates.add_filter("floats", |numbers: Vec<f64>| {
        numbers.into_iter().map(float).collect::<Vec<_>>().join(", ")
    });
    templates
});

fn text_of(path: &str) -> Option<&'static str> {
    SHADERS.get_file(path)?.contents_utf8()
}

/// A user's text with only what is harmless in any comment, label, string or page.
fn words(text: &str) -> String {
    let is_harmless = |c: char| c.is_alphanumeric() || "-_.,:+!?".contains(c);
    text.split(|c| !is_harmless(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// With a point and without an exponent, which every language and file format here reads.
fn float(number: f64) -> String {
    let text = (number as f32).to_string();
    if text.contains('.') { text } else { text + ".0" }
}

/// Fills in `shaders/<name>.jinja`.
pub fn render(name: &str, context: &Json) -> Result<String, Problem> {
    let rendered = TEMPLATES.get_template(name).and_then(|template| template.render(Serde(context)));
    rendered.map_err(|error| Problem::new(format!("the export's template failed: {error}")))
}

/// Copies files of `shaders/` into `celgraph/`, where all looks in the export's folder share them.
pub fn add_glue(export: &mut Export, paths: &[&str]) {
    for path in paths {
        let (_, name) = path.split_once('/').unwrap_or_default();
        export.add(format!("celgraph/{name}"), text_of(path).expect("the glue is built in"));
    }
}
