use std::path::PathBuf;

use super::baking::Bake;
use super::canvas::Action;
use super::dialogs::Purpose;
use super::dock::Pane;
use super::selection::Selection;
use super::widgets::Change;
use crate::document::{Name, Place, Source};
use crate::look::{Edit, Look, Parameter};
use crate::render::Output;
use crate::scene::Slot;
use crate::value::Ramp;

/// What a panel, menu or key asks for. Commands run after the frame's widgets.
#[derive(Clone, Debug)]
pub enum Command {
    /// Of the graph that is shown.
    Edit(Vec<Edit>),
    /// Of the whole look, whichever group is shown.
    EditOutside(Vec<Edit>),
    Graph(Action),
    /// As `Graph`, from a shortcut.
    Key(Action),
    Puppet(super::puppets::Change),
    Undo,
    Redo,

    New,
    NewVariant,
    /// Ask for a file or a folder.
    Browse(Purpose),
    /// Put it in the graph, and make it the scene's look.
    OpenLook(Source),
    /// As `OpenLook`, in a tab that the next preset takes over unless it is edited.
    TryPreset(Source),
    /// A look, a group, a scene or a model.
    OpenFile(PathBuf),
    ShowTab(usize),
    NextTab,
    CloseTab,
    Reload(super::open_look::Winner),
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
    SaveLook,
    SaveAsPreset,
    /// The selected node's group, into the library.
    SaveGroup,
    /// To the look's targets.
    Export,
    ExportProject,
    SavePuppetAs,
    SaveScene,
    SaveSceneAs,
    Capture,
    Bake(Bake),
    CancelJobs,
    /// Run the users' code that is paused.
    ResumeCode,
    Quit,
    /// The artist has agreed to lose the scene's changes.
    DiscardingScene(Box<Command>),

    /// Ask the system for the clipboard's text.
    RequestPaste,
    /// By its path.
    ShowNode(Name),
    /// Show the inside of the group node at this path, or with an empty one the look.
    Enter(Name),
    Leave,
    /// In place of the look, or with `None` the look again.
    ShowOnModel(Option<Output>),
    ToggleProbe,
    PinVersion,
    CompareWithPicture,
    StopComparing,
    RampFromPicture(Place),
    /// The tones that were taken from the picture.
    SetRamp(Ramp),
    FitBands(Place),
    Palette,
    Reveal(Pane),
    TogglePane(Pane),
    ResetPanels,
    Select(Selection),
    ToggleLargeViewport,
    FrameModels,
    /// Put this in the status bar.
    Say(String),
}

impl Command {
    pub fn edit(edit: Edit) -> Self {
        Self::Edit(vec![edit])
    }

    /// For what a value's editor has asked for.
    pub fn change(place: Place, change: Change) -> Self {
        match (change, place) {
            (Change::Value(value), Place::Parameter(name)) => Self::edit(Edit::ParameterValue(name, value)),
            (Change::Value(value), Place::Pin(node, pin)) => {
                Self::edit(Edit::Input(node, pin, Some(value.into())))
            }
            (Change::Value(_), Place::Whole | Place::Node(_)) => Self::Edit(Vec::new()),
            (Change::Browse, place) => Self::Browse(Purpose::Texture(place)),
            (Change::RampFromPicture, place) => Self::RampFromPicture(place),
            (Change::FitBands, place) => Self::FitBands(place),
        }
    }

    /// Other files may know another parameter by the new name, so that is refused.
    pub fn redefine_parameter(graph: &Look, old: &Name, new: Name, parameter: Parameter) -> Self {
        match graph.parameter_known_as(&new).filter(|other| *other != old) {
            Some(other) => {
                Self::Say(format!("Not renamed: “{new}” is or was the name of the parameter “{other}”."))
            }
            None => Self::Edit(graph.edits_by(|look| look.redefine_parameter(old, &new, parameter))),
        }
    }

    pub fn quits(&self) -> bool {
        matches!(self, Self::Quit) || matches!(self, Self::DiscardingScene(command) if command.quits())
    }

    pub fn discards_scene(&self) -> bool {
        matches!(self, Self::OpenModel(_) | Self::OpenScene(_) | Self::Quit)
    }
}
