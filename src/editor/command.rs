use std::path::PathBuf;

use super::baking::Bake;
use super::dialogs::Purpose;
use super::selection::Selection;
use crate::document::{Name, Source};
use crate::look::Edit;
use crate::scene::Slot;

/// What a panel, menu or key asks for. Commands run after the frame's widgets.
#[derive(Clone, Debug)]
pub enum Command {
    Edit(Vec<Edit>),
    Undo,
    Redo,

    New,
    /// Ask for a file or a folder.
    Browse(Purpose),
    /// Put it in the graph, and make it the scene's look.
    OpenLook(Source),
    /// Put a look that the scene names in the graph.
    EditLook(PathBuf),
    /// Put the look that a material wears in the graph, which may be the model's own.
    EditLookOf(Slot),
    /// Put the look in the graph on every material.
    WearOpenLook,
    WearOwnLooks,
    /// Write a model's materials as looks.
    Import,
    OpenModel(PathBuf),
    AddModel(PathBuf),
    OpenScene(PathBuf),
    /// The look and the scene, as far as they need it.
    Save,
    SaveAsPreset,
    SaveScene,
    SaveSceneAs,
    Capture,
    Bake(Bake),
    CancelJobs,
    Quit,
    /// The artist has agreed to lose the scene's changes.
    DiscardingScene(Box<Command>),

    AddNode,
    Delete,
    SelectAll,
    Frame,
    Tidy,
    ShowNode(Name),
    Select(Selection),
    ToggleCode,
    ToggleLargeViewport,
    FrameModels,
    /// Put this in the status bar.
    Say(String),
}

impl Command {
    pub fn edit(edit: Edit) -> Self {
        Self::Edit(vec![edit])
    }

    pub fn discards_look(&self) -> bool {
        match self {
            Self::DiscardingScene(command) => command.discards_look(),
            _ => matches!(
                self,
                Self::New
                    | Self::OpenLook(_)
                    | Self::EditLook(_)
                    | Self::EditLookOf(_)
                    | Self::OpenScene(_)
                    | Self::Quit
            ),
        }
    }

    pub fn discards_scene(&self) -> bool {
        matches!(self, Self::OpenModel(_) | Self::OpenScene(_) | Self::Quit)
    }
}
