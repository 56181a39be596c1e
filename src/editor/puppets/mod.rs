//! The puppet workspace: a board to shape strokes on, their settings, and bones to drag in the viewport.

mod board;
mod documents;
mod grip;
mod lists;
mod open;
mod rigging;
mod settings;
mod turning;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Frame, ScrollArea, SidePanel, Ui};
use indexmap::IndexMap;

pub use open::{OpenPuppet, RescuedPuppet};
pub use rigging::Rigging;

use super::command::Command;
use super::dialogs::Purpose;
use super::{Editor, theme};
use crate::document::Name;
use crate::look::Preset;
use crate::puppet::{Figure, Puppet, Stance};
use crate::scene::{Bearing, Scene};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Picked {
    #[default]
    Nothing,
    Stroke(Name),
    Bone(Name),
    View(Name),
}

/// What the workspace and the viewport ask for.
#[derive(Clone, Debug)]
pub enum Change {
    Puppet(Box<Puppet>),
    Pick(Picked),
    /// A bone's angles in the pose that is shown. At rest, that starts a pose.
    Angles(Name, glam::Vec3),
    Stance(Stance),
}

#[derive(Default)]
pub struct Puppets {
    /// By how the scene names them. One with unsaved work stays when it leaves the scene.
    pub open: IndexMap<PathBuf, OpenPuppet>,
    pub picked: Picked,
    pub board: board::Board,
}

impl Puppets {
    pub fn unsaved(&self) -> impl Iterator<Item = (&PathBuf, &OpenPuppet)> {
        self.open.iter().filter(|(_, open)| open.history.has_unsaved_work())
    }
}

/// The puppet as the workspace's panels see it in one frame.
struct Bench<'a> {
    figure: &'a Arc<Figure>,
    /// The panels change this copy.
    draft: Puppet,
    picked: Picked,
    stance: Stance,
    /// Where the puppet is seen from.
    from: Bearing,
    presets: &'a [Preset],
    commands: &'a mut Vec<Command>,
}

impl Bench<'_> {
    /// The key view that is being looked from.
    fn view(&self) -> Option<Name> {
        self.figure.views.drawn_at(self.from).map(|view| self.figure.puppet.views.keys()[view].clone())
    }
}

impl Editor {
    /// The selected model if it is a puppet, or else the first that is.
    pub(super) fn current_puppet(&self) -> Option<(&Name, &OpenPuppet)> {
        let models = &self.scene.scene().models;
        let names = self.selection.model().into_iter().chain(models.keys());
        names
            .filter_map(|name| models.get_key_value(name))
            .find_map(|(name, placed)| Some((name, self.puppets.open.get(&placed.file)?)))
    }

    pub(super) fn show_puppet(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let Some((name, figure)) =
            self.current_puppet().map(|(name, open)| (name.clone(), open.figure().clone()))
        else {
            return nothing_open(ui, &mut self.commands);
        };
        let Some(placed) = scene.models.get(&name) else { return };
        let (orientation, stance) = (placed.orientation(), placed.pose.puppet.clone());
        let turned = |from: Bearing, by: glam::Quat| {
            if by.is_near_identity() {
                from
            } else {
                Bearing::of_axes(glam::Mat3::from_quat(by) * from.rotation())
            }
        };
        let own = turned(scene.camera.from, orientation.inverse());
        let from = Bearing { yaw: 180.0 - (180.0 - own.yaw).rem_euclid(360.0), ..own };
        let (picked, presets) = (self.puppets.picked.clone(), &self.browser.presets);
        let mut bench = Bench {
            figure: &figure,
            draft: figure.puppet.clone(),
            picked,
            stance: stance.clone(),
            from,
            presets,
            commands: &mut self.commands,
        };

        let side = Frame::none().fill(theme::PANEL).inner_margin(8.0);
        let scrolled = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
            _ = ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, contents)
        };
        SidePanel::left("puppet lists")
            .frame(side)
            .default_width(150.0)
            .show_inside(ui, |ui| scrolled(ui, &mut |ui| bench.lists(ui)));
        SidePanel::right("puppet settings").frame(side).default_width(270.0).show_inside(ui, |ui| {
            bench.turning(ui);
            scrolled(ui, &mut |ui| _ = ui.push_id(format!("{:?}", bench.picked), |ui| bench.settings(ui)));
        });
        Frame::none().inner_margin(6.0).show(ui, |ui| ui.horizontal_wrapped(|ui| bench.toolbar(ui)));
        self.puppets.board.show(ui, &mut bench);

        let Bench { draft, picked, stance: held, from: wanted, .. } = bench;
        if wanted != from {
            scene.camera.from = turned(wanted, orientation);
        }
        self.puppets.picked = picked;
        let changes = [
            (draft != figure.puppet).then(|| Change::Puppet(Box::new(draft))),
            (held != stance).then_some(Change::Stance(held)),
        ];
        self.commands.extend(changes.into_iter().flatten().map(Command::Puppet));
    }
}

fn nothing_open(ui: &mut Ui, commands: &mut Vec<Command>) {
    Frame::none().inner_margin(14.0).show(ui, |ui| {
        ui.label("A puppet is a flat drawing from a few sides, which turns and poses as if it were solid.");
        ui.horizontal_wrapped(|ui| {
            let builtin = crate::puppet::BUILTINS
                .map(|name| (format!("Open the {name}"), Command::OpenModel(name.into())));
            let own = [("Import SVG views…", Purpose::SvgViews), ("New puppet…", Purpose::NewPuppet)]
                .map(|(label, purpose)| (label.into(), Command::Browse(purpose)));
            commands.extend(
                builtin
                    .into_iter()
                    .chain(own)
                    .filter(|(label, _)| ui.button(label).clicked())
                    .map(|(_, command)| command),
            );
        });
    });
}
