//! A team's `celgraph.ron`: its folders, its named colours and ramps, and its export targets.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::document::fields::{is_default, unique};
use crate::document::ron::{Text, quote};
use crate::document::text::line_at;
use crate::document::{Name, Problem, Source, real_path};
use crate::value::{Color, Type, Value};

pub const PROJECT_FILE: &str = "celgraph.ron";
const VERSION: u32 = 1;
const MOST_MIB: u64 = 4;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    #[serde(default, rename = "version")]
    _version: u32,
    /// The folder that holds the file. All other paths are resolved against it.
    #[serde(skip)]
    pub root: PathBuf,
    #[serde(default)]
    pub presets: Vec<PathBuf>,
    #[serde(default)]
    pub groups: Vec<PathBuf>,
    #[serde(default)]
    pub nodes: Vec<PathBuf>,
    #[serde(default)]
    pub textures: Vec<PathBuf>,
    #[serde(default, deserialize_with = "unique")]
    colors: IndexMap<Name, Color>,
    #[serde(default, deserialize_with = "unique")]
    ramps: IndexMap<Name, Value>,
    #[serde(default)]
    pub exports: Vec<ExportTarget>,
    /// The colours, then the ramps.
    #[serde(skip)]
    pub shared: IndexMap<Name, Value>,
}

/// Where a project or a look is exported to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ExportTarget {
    pub target: String,
    /// In a look, it stays as it is written: relative to the look's file.
    pub folder: PathBuf,
    /// Whether to export without what the target cannot do, and not fail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leave_out: bool,
}

impl ExportTarget {
    /// For the look that is saved at `look_path`.
    pub fn new(target: &str, folder: &Path, look_path: &Path) -> Self {
        let folder = Source::File(real_path(folder)).relative_to(look_path);
        Self {
            target: target.into(),
            folder: if folder.is_empty() { "." } else { &folder }.into(),
            leave_out: false,
        }
    }
}

impl Project {
    /// What a new project's file holds.
    pub const TEMPLATE: &str = r##"Project(
    version: 1,
    presets: ["looks"],
    groups: ["groups"],
    nodes: ["nodes"],
    textures: ["textures"],
    colors: {
        "Ink": "#2a1a2e",
    },
    ramps: {},
    exports: [
        (target: "wgsl", folder: "export"),
    ],
)
"##;

    /// The nearest project file, from this folder upwards.
    pub fn find(folder: &Path) -> Option<PathBuf> {
        folder.ancestors().map(|folder| folder.join(PROJECT_FILE)).find(|file| file.is_file())
    }

    pub fn load(path: &Path) -> Result<Self, Problem> {
        let source = Source::File(path.to_owned());
        let text = source.read_text(MOST_MIB)?;
        let parsed = Text::new(&text).parse_versioned::<Self>("Project", VERSION);
        let mut project = parsed.map_err(|problem| problem.in_file(&source))?;
        project.root = source.resolve(".").path().to_owned();
        let Self { presets, groups, nodes, textures, exports, .. } = &mut project;
        let folders = [presets, groups, nodes, textures].into_iter().flatten();
        for folder in folders.chain(exports.iter_mut().map(|export| &mut export.folder)) {
            *folder = source.resolve(&folder.to_string_lossy()).path().to_owned();
        }
        project.shared = project.colors.drain(..).map(|(name, color)| (name, Value::Color(color))).collect();
        for (name, ramp) in std::mem::take(&mut project.ramps) {
            let line = text.rfind(&quote(&name)).map_or(1, |at| line_at(&text, at));
            if ramp.ty() != Type::Ramp {
                return Err(source.problem(format!("{name:?} is not a Ramp([…])")).on_line(line));
            } else if project.shared.insert(name.clone(), ramp).is_some() {
                return Err(source.problem(format!("{name:?} names both a colour and a ramp")).on_line(line));
            }
        }
        Ok(project)
    }

    /// The folders that it reads from.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.presets, &self.groups, &self.nodes, &self.textures].into_iter().flatten()
    }
}
