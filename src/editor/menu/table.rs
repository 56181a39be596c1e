//! Every command that has a name, with its shortcuts.

use egui::{Align, Key, Modifiers};

use crate::editor::baking::Bake;
use crate::editor::canvas::Action;
use crate::editor::command::Command;
use crate::editor::command::Command::Graph;
use crate::editor::dialogs::Purpose;
use crate::editor::dock::Pane;

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

/// A label, a command, and its shortcuts, of which the menu shows the first.
pub type Item = (&'static str, Command, &'static [(Modifiers, Key)]);

/// A line goes between the sections.
pub type Menu = (&'static str, &'static [&'static [Item]]);

pub const FILE: Menu = (
    "File",
    &[
        &[
            ("New look", Command::New, &[(COMMAND, Key::N)]),
            ("New variant of this look", Command::NewVariant, &[]),
            ("Open look…", Command::Browse(Purpose::OpenLook), &[(COMMAND, Key::O)]),
            ("Open model…", Command::Browse(Purpose::OpenModel), &[(COMMAND_SHIFT, Key::O)]),
            ("Open scene…", Command::Browse(Purpose::OpenScene), &[]),
            ("Add a model to the scene…", Command::Browse(Purpose::AddModel), &[]),
            ("Import the model's materials…", Command::Import, &[]),
        ],
        &[
            ("Save", Command::Save, &[(COMMAND, Key::S)]),
            ("Save look as…", Command::Browse(Purpose::SaveLook), &[(COMMAND_SHIFT, Key::S)]),
            ("Save as preset…", Command::SaveAsPreset, &[]),
            ("Save for sharing…", Command::Browse(Purpose::Pack), &[]),
            ("Save scene as…", Command::SaveSceneAs, &[]),
        ],
        &[
            ("Capture…", Command::Capture, &[(PLAIN, Key::F12)]),
            ("Bake face map…", Command::Bake(Bake::FaceMap), &[]),
            ("Bake outline normals…", Command::Bake(Bake::Normals), &[]),
            ("Export to the look's targets", Command::Export, &[(COMMAND, Key::E)]),
            ("Export the project", Command::ExportProject, &[]),
        ],
        &[
            ("Next tab", Command::NextTab, &[(Modifiers::CTRL, Key::Tab), (Modifiers::CTRL, Key::PageDown)]),
            ("Close tab", Command::CloseTab, &[(COMMAND, Key::W)]),
            ("Quit", Command::Quit, &[(COMMAND, Key::Q)]),
        ],
    ],
);
const EDIT: Menu = (
    "Edit",
    &[
        &[
            ("Undo", Command::Undo, &[(COMMAND, Key::Z)]),
            ("Redo", Command::Redo, &[(COMMAND_SHIFT, Key::Z), (COMMAND, Key::Y)]),
        ],
        &[
            ("Cut", Graph(Action::Cut), &[(COMMAND, Key::X)]),
            ("Copy", Graph(Action::Copy), &[(COMMAND, Key::C)]),
            ("Paste", Command::RequestPaste, &[(COMMAND, Key::V)]),
            ("Duplicate", Graph(Action::Duplicate), &[(COMMAND, Key::D), (SHIFT, Key::D)]),
            ("Delete", Graph(Action::Delete), &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
            (
                "Delete and reconnect",
                Graph(Action::Dissolve),
                &[(COMMAND, Key::Delete), (COMMAND, Key::Backspace)],
            ),
        ],
        &[
            ("Select all", Graph(Action::SelectAll), &[(COMMAND, Key::A)]),
            ("Find a node…", Graph(Action::Find), &[(COMMAND, Key::F)]),
            (
                "Command palette…",
                Command::Palette,
                &[(COMMAND, Key::P), (COMMAND_SHIFT, Key::P), (PLAIN, Key::F3)],
            ),
        ],
    ],
);
const NODE: Menu = (
    "Node",
    &[
        &[
            ("Add node…", Graph(Action::Add), &[(PLAIN, Key::Space), (SHIFT, Key::A)]),
            ("Rename…", Graph(Action::Rename), &[(PLAIN, Key::F2)]),
            ("Bypass", Graph(Action::Bypass), &[(PLAIN, Key::M)]),
            ("Thumbnail", Graph(Action::Thumbnail), &[(PLAIN, Key::T)]),
            ("Show on the model", Graph(Action::ShowOnModel), &[(PLAIN, Key::V)]),
            ("Comment frame", Graph(Action::Comment), &[(PLAIN, Key::C), (COMMAND, Key::J)]),
        ],
        &[
            ("Group", Graph(Action::Group), &[(COMMAND, Key::G)]),
            ("Ungroup", Graph(Action::Ungroup), &[(COMMAND_SHIFT, Key::G), (COMMAND.plus(ALT), Key::G)]),
            ("Open the group or code", Graph(Action::Open), &[(PLAIN, Key::Enter)]),
            ("Leave the group", Command::Leave, &[(SHIFT, Key::Enter)]),
            ("Save the group to the library…", Command::SaveGroup, &[]),
        ],
        &[
            ("Tidy the graph", Graph(Action::Tidy), &[(PLAIN, Key::L)]),
            ("Align left", Graph(Action::Align(0, Align::Min)), &[(ALT, Key::ArrowLeft)]),
            ("Align right", Graph(Action::Align(0, Align::Max)), &[(ALT, Key::ArrowRight)]),
            ("Align top", Graph(Action::Align(1, Align::Min)), &[(ALT, Key::ArrowUp)]),
            ("Align bottom", Graph(Action::Align(1, Align::Max)), &[(ALT, Key::ArrowDown)]),
        ],
    ],
);
const VIEW: Menu = (
    "View",
    &[
        &[
            ("Frame the selection", Graph(Action::FrameSelection), &[(PLAIN, Key::F)]),
            ("Frame the whole graph", Graph(Action::FrameAll), &[(PLAIN, Key::Home)]),
            ("Frame the models", Command::FrameModels, &[(SHIFT, Key::F)]),
            ("Large viewport", Command::ToggleLargeViewport, &[(COMMAND, Key::Space)]),
        ],
        &[
            ("Pixel probe", Command::ToggleProbe, &[(PLAIN, Key::P)]),
            ("Pin this version to compare", Command::PinVersion, &[(COMMAND, Key::K)]),
            ("Compare with a picture…", Command::Browse(Purpose::Picture { compares: true }), &[]),
            ("Stop comparing", Command::StopComparing, &[(COMMAND_SHIFT, Key::K)]),
        ],
        &[
            ("Light sweep", Command::TogglePane(Pane::Sweep), &[(COMMAND, Key::L)]),
            ("Generated WGSL", Command::TogglePane(Pane::Wgsl), &[(COMMAND, Key::U)]),
            ("Code node", Command::TogglePane(Pane::Code), &[]),
            ("Ramp from a picture", Command::TogglePane(Pane::Picture), &[]),
            ("Reset the panels", Command::ResetPanels, &[]),
        ],
    ],
);
const PUPPET: Menu = (
    "Puppet",
    &[&[
        ("Puppet workspace", Command::TogglePane(Pane::Puppet), &[]),
        ("New puppet…", Command::Browse(Purpose::NewPuppet), &[]),
        ("Import SVG views…", Command::Browse(Purpose::SvgViews), &[]),
        ("Save the puppet as…", Command::SavePuppetAs, &[]),
    ]],
);
pub const MENUS: [Menu; 5] = [FILE, EDIT, NODE, PUPPET, VIEW];

pub fn items(menus: &[Menu]) -> impl Iterator<Item = &'static Item> {
    menus.iter().flat_map(|(_, sections)| sections.iter().copied().flatten())
}
