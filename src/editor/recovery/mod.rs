//! Keeps a copy of unsaved work, and offers it at the next start if the editor did not quit.

mod copier;
mod folder;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Editor;
use super::dock::Pane;
use super::open_look::{OpenLook, Rescued};
use super::open_scene::{OpenScene, RescuedScene};
use super::puppets::{OpenPuppet, RescuedPuppet};
use super::tabs::Tab;
use crate::document::Problem;
use crate::library::Library;
use crate::look::{EXTENSION, GROUP_EXTENSION, LookFile};
use crate::scene::{self, Placed, SceneFile, Slot};
use copier::{Contents, Copier, Request};
use folder::Folder;

const MOST_MIB: u64 = 4_096;

/// One file, so that its parts are always from one moment.
#[derive(Serialize, Deserialize)]
struct Work {
    looks: Vec<KeptLook>,
    puppets: Vec<RescuedPuppet>,
    scene: RescuedScene,
    scene_text: String,
}

#[derive(Serialize, Deserialize)]
struct KeptLook {
    rescued: Rescued,
    text: String,
    /// The materials whose own look it is.
    owners: Vec<Slot>,
}

#[derive(Default)]
pub struct Recovery {
    /// `None` for an account with no folder.
    copier: Option<Copier>,
    /// What an earlier editor left, while the artist is being asked about it.
    offered: Option<(Folder, Work)>,
    /// Each unsaved document, with its last change, as the copier has them.
    kept: Option<Vec<(PathBuf, u64)>>,
}

impl Recovery {
    /// Finds the newest work that no running editor holds. Any other waits for a later start.
    pub fn new(user_folder: Option<&Path>, context: &egui::Context) -> Self {
        let Some(root) = user_folder.map(|folder| folder.join("recovery")) else { return Self::default() };
        let offered = Folder::abandoned_in(&root).into_iter().find_map(|folder| {
            let work = serde_json::from_slice(&folder.work().read_bytes(MOST_MIB).ok()?).ok()?;
            Some((folder, work))
        });
        Self { copier: Some(Copier::start(root, context)), offered, kept: None }
    }

    pub fn discard_offer(&mut self) {
        self.offered.take().into_iter().for_each(|(folder, _)| folder.remove());
    }

    pub fn failure(&mut self) -> Option<&Problem> {
        self.copier.as_mut()?.failure()
    }
}

impl Editor {
    /// Before the frame is drawn, which may never end.
    pub(super) fn keep_unsaved_work(&mut self) {
        let Some(copier) = &self.recovery.copier else { return };
        let unsaved = if self.has_quit { Vec::new() } else { self.unsaved_changes() };
        if self.recovery.kept.as_ref() != Some(&unsaved) {
            copier.request(if unsaved.is_empty() { Request::Remove } else { Request::Keep(self.work()) });
            self.recovery.kept = Some(unsaved);
        }
    }

    fn unsaved_looks(&self) -> impl Iterator<Item = &OpenLook> {
        self.tabs.all.iter().map(|tab| &tab.open).filter(|open| open.has_unsaved_work())
    }

    fn unsaved_changes(&self) -> Vec<(PathBuf, u64)> {
        let looks = self.unsaved_looks().map(|open| (open.reference.clone(), open.history().last_change()));
        let puppets = self.puppets.unsaved().map(|(file, open)| (file.clone(), open.history.last_change()));
        let scene = self
            .scene
            .has_unsaved_work()
            .then(|| (self.scene.scene().look.clone(), self.scene.history.last_change()));
        looks.chain(puppets).chain(scene).collect()
    }

    fn work(&self) -> Contents {
        let owners = |open: &OpenLook| if open.is_own() { self.wearers_of(open) } else { Vec::new() };
        let looks: Vec<_> = self.unsaved_looks().map(|open| (open.for_rescue(), owners(open))).collect();
        let puppets: Vec<_> = self.puppets.unsaved().map(|(file, open)| open.for_rescue(file)).collect();
        let (rescued_scene, scene) = self.scene.for_rescue();
        Box::new(move || {
            let looks = looks.iter().map(|((rescued, look), owners)| {
                let text = look.loose_text(Library::builtin())?;
                Ok(KeptLook { rescued: rescued.clone(), text, owners: owners.clone() })
            });
            let work = Work {
                looks: looks.collect::<Result<_, Problem>>()?,
                puppets: puppets.clone(),
                scene: rescued_scene.clone(),
                scene_text: scene.loose_text()?,
            };
            serde_json::to_vec(&work).map_err(Problem::new)
        })
    }

    pub(super) fn offer_recovery(&mut self) {
        let Some((_, work)) = &self.recovery.offered else { return };
        let looks = work.looks.iter().map(|kept| format!("“{}”", kept.rescued.title));
        let puppets = work.puppets.iter().map(|own| format!("“{}”", Placed::name_for(&own.file)));
        let scene = work.scene.is_unsaved.then(|| "the scene".into());
        self.dialogs.ask_to_recover(&looks.chain(puppets).chain(scene).collect::<Vec<_>>());
    }

    pub(super) fn recover(&mut self) {
        let Some((folder, work)) = self.recovery.offered.take() else { return };
        let mut problems = Vec::new();
        match SceneFile::parse(work.scene_text, folder.file(&format!("work{}", scene::EXTENSION))) {
            Ok(file) => self.replace_scene(OpenScene::rescued(work.scene, file.scene)),
            Err(problem) => problems.push(problem),
        }
        self.edit_look(&self.scene.scene().look.clone());
        self.dialogs.close();
        problems.extend(work.looks.into_iter().filter_map(|kept| self.recover_look(kept, &folder).err()));
        for rescued in work.puppets {
            let file = rescued.file.clone();
            match OpenPuppet::rescued(rescued) {
                Ok(open) => _ = self.puppets.open.insert(file, open),
                Err(problem) => problems.push(problem),
            }
            self.dock.reveal(Pane::Puppet);
        }
        self.read_library();
        self.recovery.kept = None;
        match &self.recovery.copier {
            Some(copier) if problems.is_empty() => copier.request(Request::Adopt(folder)),
            _ => self.dialogs.report("Not all work could be recovered", problems),
        }
    }

    fn recover_look(&mut self, kept: KeptLook, folder: &Folder) -> Result<(), Problem> {
        // The ending tells the reader which of the two it is.
        let ending = if kept.text.starts_with("Group") { GROUP_EXTENSION } else { EXTENSION };
        let file = LookFile::parse(&kept.text, folder.file(&format!("work{ending}")))?;
        let open = OpenLook::rescued(kept.rescued, file.look, &self.shelf);
        // It is no longer the model's own, so the materials have to name it.
        for (model, material) in kept.owners {
            self.change_model(&model, |placed| {
                placed.change_finish(&material, |finish| finish.look = Some(open.reference.clone()))
            });
        }
        match self.tabs.position(|other| open.source.as_ref().is_some_and(|own| other.holds(own))) {
            Some(index) => (self.tabs.all[index], self.tabs.index) = (Tab::new(open), index),
            None => self.add_tab(open),
        }
        self.share_draft();
        Ok(())
    }
}
