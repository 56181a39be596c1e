//! An open look and its file: saving, taking in another program's changes, and coming back after a crash.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::OpenLook;
use crate::document::{Name, Problem, Source};
use crate::library::Library;
use crate::look::{Edit, Look, LookFile, Shelf};

/// All that it takes to open unsaved work again, apart from the look itself.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rescued {
    pub title: String,
    reference: PathBuf,
    path: Option<PathBuf>,
    modified: Option<SystemTime>,
    is_packed: bool,
    /// The material whose own look it is.
    pub material: Option<Name>,
}

impl OpenLook {
    /// Whether another program has written the file since we last did.
    pub fn has_changed_on_disk(&self) -> bool {
        self.source.as_ref().and_then(Source::modified).is_some_and(|now| Some(now) != self.modified)
    }

    pub fn save(&mut self, path: &Path, shelf: &Shelf) -> Result<(), Problem> {
        let (source, is_same_file) = (Source::File(path.to_owned()), self.path() == Some(path));
        let is_on_disk = is_same_file && source.modified() == self.modified && !self.has_unsaved_work();
        if is_on_disk && (self.saved.layout == self.look.layout || self.look.parent.is_some()) {
            return Ok(());
        }
        let mut look = self.look.clone();
        look.forget_names_not_in(&self.saved);
        look.change_own_graphs(|graph| graph.order = graph.order.settled(&graph.nodes));
        shelf.prepare_for(&mut look, path);
        look.save(path, Library::builtin())?;
        // From now on it reads the copies of the model's images, which the artist can paint on.
        if self.is_own() {
            *self = Self::load(source, shelf)?;
            return Ok(());
        }
        (self.saved, self.look, self.modified, self.conflict) = (look.clone(), look, source.modified(), None);
        (self.source, self.reference) = (Some(source), path.to_owned());
        self.history.mark_saved();
        self.relink(shelf);
        Ok(())
    }

    /// Takes in the file's newer contents as a step of undo, and returns what to tell the artist. Unsaved work is
    /// merged with them if `keeps_edits`. Where that cannot be done, nothing changes but [`Self::conflict`].
    pub fn reload(&mut self, keeps_edits: bool, shelf: &Shelf) -> Option<String> {
        let source = self.source.clone()?;
        let (modified, has_edits) = (source.modified(), keeps_edits && self.has_unsaved_work());
        let join = |LookFile { look: mut theirs, .. }| {
            shelf.link(&mut theirs, Some(&source));
            let [ours, base, spelled] =
                [&self.look, &self.saved, &theirs].map(|look| look.with_defaults(Library::builtin()));
            let merged = if has_edits { ours.merge(&base, &spelled) } else { Ok(theirs.clone()) };
            let merged = merged.map_err(|parts| format!("You both changed {}.", parts.join(", ")))?;
            Ok((Look { order: theirs.order.clone(), ..merged }, theirs))
        };
        let read = LookFile::read(source.clone()).map_err(|problem| format!("It cannot be read: {problem}"));
        let (merged, theirs) = read.and_then(join).map_err(|reason| self.conflict = Some(reason)).ok()?;
        self.history.end_gesture();
        self.history.apply(&mut self.look, vec![Edit::Whole(Box::new(merged))]);
        self.history.mark_saved();
        if has_edits {
            self.history.mark_unsaved();
        }
        (self.saved, self.modified, self.conflict) = (theirs, modified, None);
        self.relink(shelf);
        let outcome = if has_edits { "was merged with your edits" } else { "was reloaded" };
        Some(format!("“{}” changed on disk, and {outcome}. Undo takes that back.", self.title()))
    }

    pub fn for_rescue(&self) -> (Rescued, Look) {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let rescued = Rescued {
            title: self.title(),
            reference: self.path().map_or_else(|| self.reference.clone(), absolute),
            path: self.path().map(absolute),
            modified: self.modified,
            is_packed: self.look.is_packed,
            material: self.own.as_ref().map(|(material, _)| material.clone()),
        };
        (rescued, self.look.clone())
    }

    pub fn rescued(rescued: Rescued, look: Look, shelf: &Shelf) -> Self {
        let Rescued { reference, path, modified, is_packed, .. } = rescued;
        let source = path.map(Source::File).or_else(|| shelf.presets().find(&reference).ok());
        let mut open = Self { reference, modified, ..Self::new(Look { is_packed, ..look }, source, shelf) };
        open.history.mark_unsaved();
        if open.has_changed_on_disk() {
            open.conflict = Some("That was after this work was last kept.".into());
        }
        // With the wrong starting point, a later merge would take the recovered edits back.
        let on_disk = open
            .source
            .clone()
            .filter(|_| open.conflict.is_none())
            .and_then(|source| shelf.load(source).ok());
        open.saved = on_disk.map(|file| file.look).unwrap_or_default();
        open.relink(shelf);
        open
    }
}
