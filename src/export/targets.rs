//! The targets, and the export of a look to one.

use serde_json::json;

use super::subject::{Subject, Use};
use super::{Export, engine, limits, module};
use crate::document::{Problem, safe_stem, suggest};
use crate::library::Library;
use crate::look::Look;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Wgsl,
    Three,
    Babylon,
    Bevy,
    Godot,
    Unity,
    Glsl,
    Hlsl,
    Msl,
    Spirv,
}

/// What an export does about a node, a pass or a render state that its target cannot do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unsupported {
    #[default]
    Refuse,
    LeaveOut,
}

impl Unsupported {
    pub fn or_left_out_if(self, leaves_out: bool) -> Self {
        if leaves_out { Self::LeaveOut } else { self }
    }
}

impl Target {
    pub const ALL: [Self; 10] = [
        Self::Wgsl,
        Self::Three,
        Self::Babylon,
        Self::Bevy,
        Self::Godot,
        Self::Unity,
        Self::Glsl,
        Self::Hlsl,
        Self::Msl,
        Self::Spirv,
    ];

    /// As on the command line and in files.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// As in a menu.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Wgsl => ("wgsl", "WebGPU (WGSL)"),
            Self::Three => ("three", "three.js"),
            Self::Babylon => ("babylon", "Babylon.js"),
            Self::Bevy => ("bevy", "Bevy"),
            Self::Godot => ("godot", "Godot 4"),
            Self::Unity => ("unity", "Unity URP"),
            Self::Glsl => ("glsl", "GLSL"),
            Self::Hlsl => ("hlsl", "HLSL"),
            Self::Msl => ("msl", "Metal (MSL)"),
            Self::Spirv => ("spirv", "SPIR-V"),
        }
    }

    pub fn named(name: &str) -> Result<Self, Problem> {
        Self::ALL.into_iter().find(|target| target.name() == name).ok_or_else(|| {
            Problem::new(format!("there is no target {name:?}{}", suggest(name, Self::ALL.map(Self::name))))
        })
    }

    /// One for each node that this target cannot do, placed on that node, and one for each such render state. It
    /// writes no shader and reads no file, and says nothing of a look's own faults.
    pub fn unsupported(self, look: &Look, library: &Library) -> Vec<Problem> {
        limits::unsupported(self, look, library)
    }

    /// Fails, naming them, if the look has parts that are [`Self::unsupported`].
    pub fn export(self, look: &Look, library: &Library, name: &str) -> Result<Export, Vec<Problem>> {
        self.export_with(look, library, name, Unsupported::Refuse)
    }

    pub fn export_with(
        self,
        look: &Look,
        library: &Library,
        name: &str,
        unsupported: Unsupported,
    ) -> Result<Export, Vec<Problem>> {
        let name = self.stem(name);
        self.export_uses(
            &name,
            vec![Use::plain(look, &name)],
            self.unsupported(look, library),
            library,
            unsupported,
        )
    }

    /// Whether the look of this name has been exported there.
    pub fn has_export_in(self, folder: &std::path::Path, name: &str) -> bool {
        folder.join(self.manifest_name(&self.stem(name))).exists()
    }

    /// An engine's files refer to each other by their names, so those are kept plain.
    pub(super) fn stem(self, name: &str) -> String {
        // The others name their files in a page of Markdown.
        let is_markup =
            |c: char| (c.is_whitespace() && c != ' ') || c.is_control() || r#"/\`"<>"#.contains(c);
        if self.is_engine() || name.contains(is_markup) { safe_stem(name, "look") } else { name.to_owned() }
    }

    pub(super) fn export_uses(
        self,
        name: &str,
        uses: Vec<Use<'_>>,
        left_out: Vec<Problem>,
        library: &Library,
        unsupported: Unsupported,
    ) -> Result<Export, Vec<Problem>> {
        let mut export = Export { left_out, ..Export::default() };
        let subject = Subject::new(name, uses, self, library, &mut export)?;
        if unsupported == Unsupported::Refuse && !export.left_out.is_empty() {
            return Err(export.left_out);
        }
        let mut manifest = if self.is_engine() {
            engine::write(&subject, self, &mut export)?
        } else {
            module::write_all(&subject, self, &mut export)?
        };
        if !export.left_out.is_empty() {
            let without_file =
                |problem: &Problem| Problem::at(problem.place.clone(), &problem.message).to_string();
            manifest["left_out"] = json!(export.left_out.iter().map(without_file).collect::<Vec<_>>());
        }
        Ok(export.with_manifest(name, self, manifest))
    }

    /// Whether the look runs in an engine's own passes, and not in those of the module.
    pub(super) fn is_engine(self) -> bool {
        !matches!(self, Self::Wgsl | Self::Glsl | Self::Hlsl | Self::Msl | Self::Spirv)
    }

    /// Whether it draws the geometry buffer and screen effects.
    pub(super) fn reads_other_pixels(self) -> bool {
        !matches!(self, Self::Babylon | Self::Godot | Self::Unity)
    }

    pub(super) fn manifest_name(self, name: &str) -> String {
        if self == Self::Wgsl { format!("{name}.json") } else { format!("{name}.{}.json", self.name()) }
    }
}
