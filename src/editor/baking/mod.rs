//! The two bake windows, and what they ask of the editor.

mod face_map;
mod mask_list;
mod normals;
mod sweep_view;

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::Editor;
use super::dialogs::{Answer, Purpose};
use super::paths::is_image;
use super::selection::Selection;
use super::theme;
use crate::bake::FaceMap;
use crate::document::{Problem, has_ending};
use crate::scene::{Placed, Slot};
use face_map::FaceMapWindow;
use normals::NormalsWindow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bake {
    FaceMap,
    Normals,
}

/// A window that is closed keeps its settings.
#[derive(Default)]
pub struct Baking {
    open: Option<Bake>,
    face_map: FaceMapWindow,
    normals: NormalsWindow,
}

impl Baking {
    pub fn is_idle(&self) -> bool {
        (self.open != Some(Bake::FaceMap) || self.face_map.is_idle()) && self.normals.is_idle()
    }

    pub fn add_masks(&mut self, paths: &[PathBuf]) {
        self.face_map.add_masks(paths);
    }

    /// Takes out the dropped pictures and folders, while there is a window for them.
    pub fn take_dropped(&mut self, paths: &mut Vec<PathBuf>) {
        let are_masks = !paths.is_empty() && paths.iter().all(|path| path.is_dir() || is_image(path));
        if are_masks && self.open == Some(Bake::FaceMap) {
            self.add_masks(&std::mem::take(paths));
        }
    }
}

impl Editor {
    pub(super) fn open_bake(&mut self, bake: Bake) {
        self.baking.open = Some(bake);
        self.baking.normals.model = self.selection.model().cloned();
    }

    pub(super) fn show_baking(&mut self, context: &Context) {
        // A window would lie on top of the file dialog that it has asked for.
        if self.dialogs.is_open() {
            return;
        }
        match self.baking.normals.take_outcome() {
            Some(Ok(path)) => self.status = format!("Saved {}", path.display()),
            Some(Err(problem)) => self.dialogs.report("The model was not written", vec![problem]),
            None => {}
        }
        let (scene, cast) = (self.scene.scene(), &self.viewport.stage.cast);
        let mut is_open = true;
        let window = |title| {
            let corner = context.screen_rect().min + egui::vec2(190.0, 40.0);
            egui::Window::new(title).default_pos(corner).resizable(false).collapsible(false)
        };
        match self.baking.open {
            Some(Bake::FaceMap) => {
                let selected =
                    if let Selection::Material(slot) = &self.selection { Some(slot) } else { None };
                self.baking.face_map.follow(selected, scene, cast);
                window("Bake face map").open(&mut is_open).show(context, |ui| {
                    self.baking.face_map.show(ui, scene, cast, &mut self.commands);
                });
            }
            Some(Bake::Normals) => {
                window("Bake outline normals").open(&mut is_open).show(context, |ui| {
                    self.baking.normals.show(ui, scene, &mut self.commands);
                });
            }
            None => {}
        }
        self.baking.open.take_if(|_| !is_open);
    }

    /// What the file is called at first.
    pub(super) fn baked_file_name(&self, bake: Bake) -> String {
        match (bake, self.baking.normals.file(self.scene.scene())) {
            (Bake::Normals, Some(file)) => {
                let is_vrm = has_ending(file, ".vrm");
                format!("{}_outline.{}", Placed::name_for(file), if is_vrm { "vrm" } else { "glb" })
            }
            _ => format!("{}.png", FaceMap::SLOT),
        }
    }

    /// The file dialog has asked about replacing only the name as it was typed.
    pub(super) fn ask_to_save_bake(&mut self, bake: Bake, mut path: PathBuf) {
        if path.extension().is_none() {
            path.set_extension(Path::new(&self.baked_file_name(bake)).extension().unwrap_or_default());
            if path.exists() {
                let (purpose, shown) = (Purpose::Baked(bake), path.clone());
                let replace = Answer::Chosen(purpose.clone(), path);
                return self.dialogs.ask_to_replace(
                    &shown,
                    "exists already",
                    replace,
                    Answer::Elsewhere(purpose),
                );
            }
        }
        match bake {
            Bake::FaceMap => self.save_face_map(path),
            Bake::Normals => self.baking.normals.start(self.scene.scene(), path, &self.context),
        }
    }

    fn save_face_map(&mut self, path: PathBuf) {
        let Some(map) = self.baking.face_map.map() else { return };
        if let Err(problem) = map.save(&path) {
            return self.dialogs.report("The face map was not saved", vec![problem]);
        }
        let mut status = format!("Saved {}", path.display());
        if let Some(slot) = self.baking.face_map.wearer().cloned() {
            self.change_model(&slot.0, |placed| {
                placed
                    .change_finish(&slot.1, |finish| _ = finish.textures.insert(FaceMap::SLOT.into(), path));
            });
            status += &format!(", and made it the face map of {}", slot.1);
            if !self.reads_face_map(&slot) {
                status += ". Its look reads none yet: add a Face threshold node, or pick anime_face";
            } else if self.baking.face_map.sweep().degrees() < 180.0 {
                status += ". It needs a Face threshold node with Sweep at 90, as anime_face can have";
            }
        }
        self.status = status;
    }

    fn reads_face_map(&self, slot: &Slot) -> bool {
        let look = self.tabs.look_of(slot, self.scene.scene(), &self.viewport.stage.cast, &self.wardrobe);
        look.is_some_and(|look| {
            crate::compile::slots(look, self.library).into_iter().any(|slot| slot == FaceMap::SLOT)
        })
    }
}

fn messages(ui: &mut Ui, problems: &[Problem], color: egui::Color32, shorten: impl Fn(String) -> String) {
    for problem in problems {
        ui.colored_label(color, shorten(problem.to_string()));
    }
}

fn save_button(ui: &mut Ui, is_enabled: bool) -> bool {
    ui.add_enabled(is_enabled, egui::Button::new("Save to…").fill(theme::SLIDER)).clicked()
}
