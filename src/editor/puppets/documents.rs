//! Keeps the open puppets, the scene's models and the files in step.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Change, OpenPuppet};
use crate::document::{Source, free_name, safe_stem};
use crate::editor::Editor;
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::dock::Pane;
use crate::editor::paths::file_name;
use crate::model::Model;
use crate::puppet::{EXTENSION, Puppet, Stance};
use crate::render::GpuModel;

impl Editor {
    /// Opens the puppets that have arrived, and gives each model its puppet as it is edited.
    pub(in crate::editor) fn catch_up_with_puppets(&mut self) {
        let (scene, stage) = (self.scene.scene(), &mut self.viewport.stage);
        self.puppets.open.retain(|file, open| {
            open.history.has_unsaved_work() || scene.models.values().any(|placed| placed.file == *file)
        });
        let mut has_changed = false;
        for (name, placed) in &scene.models {
            let Some(model) = stage.cast.model(name) else { continue };
            let Some(shown) = model.puppet.as_ref().filter(|_| crate::puppet::is_puppet(&placed.file)) else {
                continue;
            };
            let open = self.puppets.open.entry(placed.file.clone()).or_insert_with(|| {
                if !self.dock.is_large && scene.models.len() == 1 {
                    self.dock.reveal(Pane::Puppet);
                }
                self.swap.invalidate();
                let mut open = OpenPuppet::new(&placed.file, shown.clone());
                open.read_drawings();
                open
            });
            if !Arc::ptr_eq(shown, open.figure()) {
                if shown.paints != open.figure().paints
                    || !shown.puppet.poses.keys().eq(open.figure().puppet.poses.keys())
                {
                    self.swap.invalidate();
                }
                if let Ok(model) =
                    GpuModel::new(&self.gpu, Model::of_puppet(open.figure().clone(), &open.source), None)
                {
                    stage.insert(name.clone(), model);
                }
                has_changed = true;
            }
        }
        if has_changed {
            self.looks_drawn += 1;
            self.viewport.invalidate();
            self.context.request_repaint();
        }
    }

    pub(in crate::editor) fn change_puppet(&mut self, change: Change) {
        let Some(name) = self.current_puppet().map(|(name, _)| name.clone()) else { return };
        let placed = &self.scene.scene().models[&name];
        let (open, stance) = (&mut self.puppets.open[&placed.file], placed.pose.puppet.clone());
        let outcome = match change {
            Change::Puppet(puppet) => open.apply(*puppet),
            Change::Pick(picked) => return self.puppets.picked = picked,
            Change::Stance(stance) => return self.change_model(&name, |placed| placed.pose.puppet = stance),
            Change::Angles(bone, angles) => {
                let mut puppet = open.figure().puppet.clone();
                let pose = stance
                    .name
                    .clone()
                    .unwrap_or_else(|| free_name("pose", ' ', |name| puppet.poses.contains_key(name)));
                if !puppet.poses.contains_key(&pose) || stance.blend != 0.0 {
                    // The pose comes before the scene's use of it, so that no step of undo names one that is not there.
                    puppet.poses.entry(pose.clone()).or_default();
                    _ = open.apply(puppet);
                    open.history.end_gesture();
                    self.change_puppet(Change::Stance(Stance { name: Some(pose), blend: 0.0, ..stance }));
                    return self.change_puppet(Change::Angles(bone, angles));
                }
                puppet.poses[&pose].0.insert(bone, angles);
                open.apply(puppet)
            }
        };
        self.status = outcome.err().map(|problem| format!("Not changed: {problem}")).unwrap_or_default();
    }

    /// Takes in the puppets and the drawings that other programs have saved.
    pub(in crate::editor) fn take_changed_puppets(&mut self, changed: &[PathBuf]) {
        for open in self.puppets.open.values_mut() {
            if open.has_changed_on_disk() {
                self.status = match open.history.has_unsaved_work() {
                    true => {
                        format!("“{}” changed on disk. Saving asks before it replaces that.", open.title())
                    }
                    false => open.reload().map_or_else(
                        |problem| problem.to_string(),
                        |()| format!("“{}” changed on disk, and was reloaded.", open.title()),
                    ),
                };
            }
            let is_redrawn = open
                .figure()
                .puppet
                .views
                .values()
                .flat_map(|view| &view.drawing)
                .any(|drawing| changed.contains(drawing));
            if is_redrawn && open.read_drawings() {
                self.status = format!("“{}” has its new drawings. Undo takes that back.", open.title());
            }
        }
    }

    pub(in crate::editor) fn unsaved_puppet(&self) -> Option<PathBuf> {
        self.puppets.unsaved().find(|(file, _)| !self.given_up.contains(file)).map(|(file, _)| file.clone())
    }

    pub(in crate::editor) fn save_puppet(&mut self, file: PathBuf) {
        let Some(open) = self.puppets.open.get(&file) else { return };
        match open.source.clone() {
            Source::File(path) if open.has_changed_on_disk() => {
                self.ask_to_replace(path, "was changed by another program", Purpose::SavePuppet(file))
            }
            Source::File(path) => self.save_puppet_to(&file, &path),
            _ => self.browse(Purpose::SavePuppet(file)),
        }
    }

    pub(in crate::editor) fn save_puppet_to(&mut self, file: &Path, path: &Path) {
        let Some(open) = self.puppets.open.get_mut(file) else { return };
        if let Err(problem) = open.save(path) {
            return self.dialogs.report("The puppet was not saved", vec![problem]);
        }
        let open = self.puppets.open.shift_remove(file);
        self.puppets.open.extend(open.map(|open| (path.to_owned(), open)));
        self.scene.rename_model_file(file, path);
        self.saved(path);
    }

    pub(in crate::editor) fn start_puppet(&mut self, path: PathBuf) {
        match Puppet::new().save(&path) {
            Ok(()) => self.commands.push(Command::OpenModel(path)),
            Err(problem) => self.dialogs.report("The puppet was not made", vec![problem]),
        }
    }

    /// The puppet goes into the folder of its drawings. One that is there already is opened.
    pub(in crate::editor) fn import_views(&mut self, folder: &Path) {
        let path = folder.join(safe_stem(&file_name(folder), "puppet") + EXTENSION);
        let import = || {
            let mut puppet =
                if path.exists() { Puppet::load(&Source::File(path.clone()))? } else { Puppet::default() };
            puppet.import(folder).and_then(|_| puppet.save(&path))
        };
        match import() {
            Ok(()) => self.commands.push(Command::OpenModel(path)),
            Err(problem) => self.dialogs.report("The drawings were not imported", vec![problem]),
        }
    }
}
