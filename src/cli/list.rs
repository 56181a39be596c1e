use std::collections::BTreeSet;

use clap::{Args, ValueEnum};
use serde_json::{Value as Json, json};

use super::{Outcome, print};
use crate::document::Source;
use crate::library::{Definition, Library};
use crate::look::{INSIDE, Kinds, LookFile, Node, Preset, Shelf};

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Nodes,
    Presets,
}

#[derive(Args)]
pub struct List {
    kind: Kind,
    /// Print a JSON array that describes each one, in place of one id a line
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Outcome {
        let library = Library::builtin();
        let shelf = Shelf::standard();
        let presets = || shelf.presets().list().into_iter();
        let own = shelf.all_kinds(None);
        let ids: BTreeSet<&str> = library
            .ids()
            .into_iter()
            .chain(own.keys().map(|id| id.as_str()).filter(|id| !id.contains(INSIDE)))
            .collect();
        let definitions =
            || ids.iter().filter_map(|id| Kinds { own: &own, library }.definition(&Node::new(id, [])));
        match (self.kind, self.json) {
            (Kind::Nodes, false) => ids.iter().for_each(print),
            (Kind::Presets, false) => presets().for_each(|preset| print(preset.name)),
            (Kind::Nodes, true) => {
                print(format_args!("{:#}", definitions().map(|d| node(&d)).collect::<Json>()))
            }
            (Kind::Presets, true) => print(format_args!("{:#}", presets().map(preset).collect::<Json>())),
        }
        Ok(())
    }
}

fn node(definition: &Definition) -> Json {
    let inputs = definition.settable_inputs().map(|(pin, ty)| {
        json!({
            "name": pin.name,
            "type": format!("{ty:?}"),
            "default": pin.default.to_string(),
            "range": pin.range,
            "options": pin.options.iter().map(|option| option.name.as_str()).collect::<Json>(),
            "help": pin.help,
        })
    });
    let outputs = definition.outputs.iter();
    let outputs =
        outputs.map(|pin| json!({ "name": pin.name, "type": format!("{:?}", pin.ty), "help": pin.help }));
    json!({
        "id": definition.id,
        "title": definition.title,
        "category": definition.category,
        "keywords": definition.keywords,
        "help": definition.help,
        "inputs": inputs.collect::<Json>(),
        "outputs": outputs.collect::<Json>(),
    })
}

fn preset(Preset { name, source }: Preset) -> Json {
    let path =
        if let Source::File(path) = &source { Some(path.to_string_lossy().into_owned()) } else { None };
    let look = LookFile::load(source).map(|file| file.look).ok();
    json!({
        "id": name,
        "path": path,
        "description": look.as_ref().map(|look| &look.description),
        "parameters": look.as_ref().map(|look| look.parameters.keys().collect::<Vec<_>>()),
    })
}
