use std::path::PathBuf;

use crate::document::{Name, Place, Source};
use crate::look::Edit;

/// What a panel, menu or key asks for. Commands run after the frame's widgets.
#[derive(Clone, Debug)]
pub enum Command {
    Edit(Vec<Edit>),
    Undo,
    Redo,

    New,
    ChooseLook,
    OpenLook(Source),
    ChooseModel,
    OpenModel(PathBuf),
    /// Browse for the image of the texture on this pin or parameter.
    ChooseTexture(Place),
    Save,
    SaveAs,
    SaveAsPreset,
    Export,
    Quit,

    AddNode,
    DeleteSelection,
    SelectAll,
    FrameGraph,
    Tidy,
    ShowNode(Name),
    ToggleCode,
    FrameModel,
    /// Put this in the status bar.
    Say(String),
}

impl Command {
    pub fn edit(edit: Edit) -> Self {
        Self::Edit(vec![edit])
    }

    pub fn discards_look(&self) -> bool {
        matches!(self, Self::New | Self::OpenLook(_) | Self::Quit)
    }
}
