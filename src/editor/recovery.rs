//! Keeps a copy of unsaved work, and offers it at the next start if the editor did not quit.
//!
//! Each editor has a folder of its own, with a lock that the system lets go of when the program ends.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use serde::{Deserialize, Serialize};

use super::Editor;
use super::open_look::{OpenLook, Rescued};
use super::open_scene::{OpenScene, RescuedScene};
use super::puppets::{OpenPuppet, RescuedPuppet};
use super::tabs::Tab;
use crate::document::{Problem, Source, save_atomically, unique_name};
use crate::library::Library;
use crate::look::{EXTENSION, GROUP_EXTENSION, Look, LookFile};
use crate::scene::{Scene, SceneFile, Slot};

/// The most work that a crash can cost.
const SECONDS: f64 = 1.0;
const WORK: &str = "work.json";
const SCENE: &str = "work.scene.ron";

#[derive(Serialize, Deserialize)]
struct Work {
    looks: Vec<Kept<String>>,
    puppets: Vec<RescuedPuppet>,
    scene: RescuedScene,
}

#[derive(Serialize, Deserialize)]
struct Kept<L> {
    rescued: Rescued,
    look: L,
    /// The materials whose own look it is.
    owners: Vec<Slot>,
}

struct Locked {
    folder: PathBuf,
    lock: File,
}

impl Locked {
    fn take(folder: PathBuf) -> std::io::Result<Self> {
        std::fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn remove(self) {
        // While the lock holds, so that no other editor offers it.
        _ = std::fs::remove_file(self.folder.join(WORK));
        drop(self.lock);
        _ = std::fs::remove_dir_all(self.folder);
    }
}

pub struct Recovery {
    root: Option<PathBuf>,
    own: Option<Locked>,
    /// What an earlier editor left, while the artist is being asked about it.
    offered: Option<(Locked, Work)>,
    /// Each unsaved document, with its last change, as the copy has them.
    kept: Vec<(PathBuf, u64)>,
    due: Option<f64>,
    writing: Option<JoinHandle<Result<(), Problem>>>,
}

impl Recovery {
    pub fn new(user_folder: Option<&Path>) -> Self {
        let root = user_folder.map(|folder| folder.join("recovery"));
        Self { root, own: None, offered: None, kept: Vec::new(), due: None, writing: None }
    }

    /// Removes the copy, once the work is saved or given up.
    pub fn clear(&mut self) {
        _ = self.writing.take().map(JoinHandle::join);
        self.own.take().into_iter().for_each(Locked::remove);
        (self.kept, self.due) = (Vec::new(), None);
    }

    pub fn discard_offer(&mut self) {
        self.offered.take().into_iter().for_each(|(locked, _)| locked.remove());
    }

    fn own_folder(&mut self) -> Result<PathBuf, Problem> {
        let root = self.root.as_ref().ok_or_else(|| Problem::new("this account has no home folder"))?;
        let take = || Locked::take(root.join(&*unique_name("editor", |name| root.join(name).exists())));
        let own = self
            .own
            .take()
            .map_or_else(take, Ok)
            .map_err(|error| Problem::new(error).in_file(root.display()))?;
        Ok(self.own.insert(own).folder.clone())
    }
}

/// So that what was due is there for the next editor.
impl Drop for Recovery {
    fn drop(&mut self) {
        _ = self.writing.take().map(JoinHandle::join);
    }
}

fn write(
    folder: &Path,
    looks: Vec<Kept<Look>>,
    puppets: Vec<RescuedPuppet>,
    (rescued, scene): (RescuedScene, Scene),
) -> Result<(), Problem> {
    let texts = looks.into_iter().map(|Kept { rescued, look, owners }| {
        Ok(Kept { rescued, look: look.loose_text(Library::builtin())?, owners })
    });
    let work = Work { looks: texts.collect::<Result<_, Problem>>()?, puppets, scene: rescued };
    save_atomically(&folder.join(SCENE), scene.loose_text()?.as_bytes())?;
    save_atomically(&folder.join(WORK), &serde_json::to_vec(&work).map_err(Problem::new)?)
}

impl Editor {
    pub(super) fn keep_unsaved_work(&mut self) {
        let looks = self.tabs.all.iter().map(|tab| &tab.open).filter(|open| open.has_unsaved_work());
        let scene = self
            .scene
            .has_unsaved_work()
            .then(|| (self.scene.scene().look.clone(), self.scene.history.last_change()));
        let puppets = self.puppets.open.iter().filter(|(_, open)| open.history.has_unsaved_work());
        let unsaved: Vec<_> = looks
            .map(|open| (open.reference.clone(), open.history().last_change()))
            .chain(scene)
            .chain(puppets.map(|(file, open)| (file.clone(), open.history.last_change())))
            .collect();
        let (recovery, now) = (&mut self.recovery, self.context.input(|input| input.time));
        if let Some(Ok(Err(problem))) =
            recovery.writing.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
        {
            self.status = format!("No copy of your unsaved work could be kept: {problem}");
        }
        if unsaved == recovery.kept || recovery.root.is_none() {
            return;
        } else if unsaved.is_empty() {
            return recovery.clear();
        }
        let wait = *recovery.due.get_or_insert(now + SECONDS) - now;
        if wait > 0.0 || recovery.writing.is_some() {
            return self.context.request_repaint_after_secs(wait.max(0.05) as f32);
        }
        (recovery.kept, recovery.due) = (unsaved, None);
        self.recovery.writing = Some(self.start_writing());
    }

    fn start_writing(&mut self) -> JoinHandle<Result<(), Problem>> {
        let unsaved = self.tabs.all.iter().filter(|tab| tab.open.has_unsaved_work());
        let keep = |tab: &Tab| {
            let (rescued, look) = tab.open.for_rescue();
            Kept {
                rescued,
                look,
                owners: if tab.open.is_own() { self.wearers_of(&tab.open) } else { Vec::new() },
            }
        };
        let (looks, scene) = (unsaved.map(keep).collect(), self.scene.for_rescue());
        let puppets = self.puppets.open.iter().filter(|(_, open)| open.history.has_unsaved_work());
        let puppets = puppets.map(|(file, open)| open.for_rescue(file)).collect();
        let (folder, context) = (self.recovery.own_folder(), self.context.clone());
        std::thread::spawn(move || {
            write(&folder?, looks, puppets, scene).inspect_err(|_| context.request_repaint_after_secs(0.1))
        })
    }

    /// The newest that no running editor holds. Any others wait for a later start.
    pub(super) fn offer_recovery(&mut self) {
        let folders = self.recovery.root.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut files: Vec<Source> = folders
            .map(|entry| Source::File(entry.path().join(WORK)))
            .filter(|file| file.path().is_file())
            .collect();
        files.sort_by_key(|file| std::cmp::Reverse(file.modified()));
        self.recovery.offered = files.iter().find_map(|file| {
            let locked = Locked::take(file.path().parent()?.to_owned()).ok()?;
            Some((locked, serde_json::from_slice::<Work>(&file.read_bytes(4_096).ok()?).ok()?))
        });
        if let Some((_, work)) = &self.recovery.offered {
            let looks = work.looks.iter().map(|kept| format!("“{}”", kept.rescued.title));
            self.dialogs.ask_to_recover(
                &looks
                    .chain(
                        work.puppets
                            .iter()
                            .map(|own| format!("“{}”", crate::scene::Placed::name_for(&own.file))),
                    )
                    .chain(work.scene.is_unsaved.then(|| "the scene".into()))
                    .collect::<Vec<_>>(),
            );
        }
    }

    pub(super) fn recover(&mut self) {
        let Some((locked, work)) = self.recovery.offered.take() else { return };
        let mut problems = Vec::new();
        match SceneFile::load(&locked.folder.join(SCENE)) {
            Ok(file) => self.replace_scene(OpenScene::rescued(work.scene, file.scene)),
            Err(problem) => problems.push(problem),
        }
        self.edit_look(&self.scene.scene().look.clone());
        self.dialogs.close();
        for Kept { rescued, look, owners } in work.looks {
            // The ending tells the reader which of the two it is.
            let ending = if look.starts_with("Group") { GROUP_EXTENSION } else { EXTENSION };
            let file = LookFile::parse(&look, Source::File(locked.folder.join(format!("work{ending}"))));
            let Ok(file) = file.map_err(|problem| problems.push(problem)) else { continue };
            let open = OpenLook::rescued(rescued, file.look, &self.shelf);
            // It is no longer the model's own, so the materials have to name it.
            for (model, material) in owners {
                self.change_model(&model, |placed| {
                    placed.change_finish(&material, |finish| finish.look = Some(open.reference.clone()))
                });
            }
            match self.tabs.position(|other| open.source.as_ref().is_some_and(|own| other.holds(own))) {
                Some(index) => (self.tabs.all[index], self.tabs.index) = (Tab::new(open), index),
                None => self.add_tab(open),
            }
            self.share_draft();
        }
        for rescued in work.puppets {
            let file = rescued.file.clone();
            match OpenPuppet::rescued(rescued) {
                Ok(open) => _ = self.puppets.open.insert(file, open),
                Err(problem) => problems.push(problem),
            }
            self.dock.reveal(super::dock::Pane::Puppet);
        }
        self.read_library();
        problems.extend(self.start_writing().join().ok().and_then(Result::err));
        match problems.is_empty() {
            true => locked.remove(),
            false => self.dialogs.report("Not all work could be recovered", problems),
        }
    }
}
