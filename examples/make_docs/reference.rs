//! The text of the node reference and of the preset gallery. A test checks that the docs still agree with it.

use std::collections::BTreeMap;

use celgraph::library::{Definition, InputPin, Library, Needs, PinDefault};
use celgraph::look::{LookFile, Presets};
use celgraph::value::{Type, Value};

const NOTICE: &str = "<!-- Written by `cargo run --release --example make_docs`. -->\n";

/// By path within `docs`.
pub fn pages() -> BTreeMap<String, String> {
    let mut pages = BTreeMap::from([("presets.md".to_owned(), gallery())]);
    for definition in Library::builtin().definitions() {
        let category = &definition.category;
        let start = || format!("{NOTICE}# Nodes: {category}\n\n[All categories](../nodes.md)\n");
        *pages.entry(format!("nodes/{category}.md")).or_insert_with(start) += &node(definition);
    }
    pages
}

fn node(definition: &Definition) -> String {
    let Definition { id, title, help, needs, .. } = definition;
    let stage = match () {
        () if needs.contains(Needs::PICTURE) => " Screen effects only.",
        () if needs.contains(Needs::MESH | Needs::PIXELS) => " On a model only, and not per vertex.",
        () if needs.contains(Needs::MESH) => " On a model only.",
        () if needs.intersects(Needs::PIXELS | Needs::GEOMETRY) => " Not per vertex.",
        () => "",
    };
    let mut text = format!(
        "\n## {title}\n\n<img src=\"images/{id}.png\" alt=\"\" align=\"right\">\n\n`{id}`. {help}{stage}\n\n"
    );
    text += "| Pin | Type | Default | Notes |\n| --- | --- | --- | --- |\n";
    for (pin, ty) in definition.settable_inputs() {
        let options: Vec<_> = pin.options.iter().map(|option| option.name.as_str()).collect();
        let range = pin.range.map(|(low, high)| format!(", {low} to {high}")).unwrap_or_default();
        let ty = if ty == Type::Choice { options.join(", ") } else { format!("{}{range}", label(ty)) };
        text += &format!("| `{}` | {ty} | {} | {} |\n", pin.name, default(pin), pin.help);
    }
    for pin in &definition.outputs {
        text += &format!("| → `{}` | {} | | {} |\n", pin.name, label(pin.ty), pin.help);
    }
    text
}

fn label(ty: Type) -> &'static str {
    if ty == Type::Generic { "any" } else { ty.label() }
}

fn default(pin: &InputPin) -> String {
    let spelled = pin.default.to_string();
    match &pin.default {
        PinDefault::Context(_) => format!("*{}*", spelled.trim_start_matches("context.").replace('_', " ")),
        PinDefault::Value(Value::Ramp(ramp)) => format!("{} stops", ramp.stops().len()),
        PinDefault::Value(Value::Curve(curve)) => format!("{} points", curve.points().len()),
        PinDefault::Value(Value::Texture(texture)) => {
            let parts = [
                texture.slot.as_ref().map(|slot| format!("slot `{slot}`")),
                texture.source.as_ref().map(|source| format!("sample `{}`", source.file_name())),
                Some(if texture.data == Some(true) { "data" } else { "colour" }.into()),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        }
        PinDefault::Value(_) => spelled.split(['(', ')']).nth(1).unwrap_or_default().replace('"', ""),
    }
}

fn gallery() -> String {
    let mut text = format!(
        "{NOTICE}# Presets\n\nPick one in the editor, or name it on the command line. Each is an ordinary graph with notes on its \
         nodes, and `--set` takes its parameters. The pictures show the built-in `mascot`, `knot` and `sphere`.\n"
    );
    for preset in Presets::default().list() {
        let (name, look) = (preset.name, LookFile::load(preset.source).expect("it is built in").look);
        let parameters: Vec<_> = look.parameters.keys().map(|name| name.as_str()).collect();
        text += &format!(
            "\n## `{name}`\n\n![](images/presets/{name}.jpg)\n\n{}\n\nParameters: {}.\n",
            look.description,
            parameters.join(", ")
        );
    }
    text
}
